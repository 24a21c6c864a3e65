"""The conditions that the rows of the fright table are made of (G9)."""

from msgspec import Struct

from witsend.core.actions.lengths import parse_lasts
from witsend.core.facts import Condition
from witsend.core.game_time import HOUR
from witsend.rules.fearfulness.character import FearTurn
from witsend.rules.gurps.conditions import EFFECTS

SOURCE = "fright"


class Effect(Struct, frozen=True):
    """A condition that holds until the GM ends it."""

    name: str
    effect: str

    def inflict(self, turn: FearTurn) -> None:
        turn.afflict("G9", Condition(self.name, self.effect, source=SOURCE))


class Timed(Effect, frozen=True):
    lasts: str

    def seconds(self, turn: FearTurn) -> int:
        length = parse_lasts(self.lasts)
        assert length
        return length.roll(turn, f"Time {self.name}")

    def aftermath(self, seconds: int) -> int:
        """For how long a -2 follows."""
        return 0

    def inflict(self, turn: FearTurn) -> None:
        seconds = self.seconds(turn)
        turn.afflict("G9", Condition(self.name, self.effect, seconds, SOURCE))
        if aftermath := self.aftermath(seconds):
            turn.afflict("G9", Condition("drained", "-2 to all rolls after coming round", seconds + aftermath, SOURCE))


class Retching(Timed, frozen=True):
    def seconds(self, turn: FearTurn) -> int:
        return max(1, super().seconds(turn) - turn.sheet.ht)


class LightComa(Timed, frozen=True):
    def aftermath(self, seconds: int) -> int:
        return 6 * HOUR


class Catatonia(Timed, frozen=True):
    def aftermath(self, seconds: int) -> int:
        return seconds


class Lasting(Effect, frozen=True):
    def inflict(self, turn: FearTurn) -> None:
        turn.afflict("G9", Condition(self.name, self.effect, source=SOURCE, lasting=True))


def stun(lasts: str) -> Timed:
    return Timed("stunned", EFFECTS["stunned"], lasts)


def faint(lasts: str) -> Timed:
    return Timed("unconscious", EFFECTS["unconscious"], lasts)


def delusion(points: int) -> Lasting:
    return Lasting("delusion", f"worth -{points} points")


def phobia(points: int) -> Lasting:
    return Lasting("phobia", f"worth -{points} points, or another mental disadvantage of that value")


def bodily_change(points: int) -> Lasting:
    return Lasting("bodily change", f"physical disadvantages worth -{points} points")


QUIRK = Lasting("quirk", "worth -1 point")
WORSE_CONTROL = Lasting("weakened self-control", "a related self-control number is a step worse, or else a -10 phobia")
LOST_IQ = Lasting("dulled mind", "-1 IQ, for the GM to set on the sheet")
RETCHING = Retching("retching", "doubled over and being sick", "25 s")
LIGHT_COMA = LightComa("unconscious", EFFECTS["unconscious"], "30 min")
CATATONIA = Catatonia("catatonic", "no actions, and no response to anything", "1d days")
SEIZURE = Timed("in a seizure", "on the ground, with no actions", "1d min")
PANIC = Timed("panicking", "can do nothing useful", "1d min")
TOTAL_PANIC = Effect("in total panic", "the GM says what happens, until a Will roll ends it")
