"""What a character can do for themselves between rests: take a quirk (D8) or suppress a madness (D14)."""

from typing import Annotated

from msgspec.structs import replace

from witsend.core.dice import D6
from witsend.core.events import Event
from witsend.core.facts import Condition, Modifier
from witsend.core.fields import About
from witsend.core.game_time import format_duration
from witsend.core.names import tidy_name
from witsend.core.steps import Outcome, Step
from witsend.rules.demonlord.character.mind import Mind
from witsend.rules.demonlord.character.sheet import Turn
from witsend.rules.demonlord.insanity.challenges import ChallengeEvent, WillRoll, challenge, could_only_fail
from witsend.rules.demonlord.insanity.long_term import held_madness
from witsend.rules.demonlord.insanity.relief import relief_by_will

# For each stage that can be suppressed: the banes, and what the d6 counts.
SUPPRESSION = {1: (0, "hours"), 2: (1, "minutes"), 3: (1, "rounds")}


class Quirk(Event, frozen=True, kw_only=True):
    """Take a lasting quirk to remove 1d6 + the Will modifier Insanity, at most once between rests."""

    rule = "D8"

    called: Annotated[str, About("What the quirk is; the GM can also name it later", common=True)] = ""

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if mind.took_quirk:
            turn.refuse("They have taken a quirk since their last rest. They must rest before taking another.")
            return Outcome(mind)
        called = self.called and tidy_name("quirk", self.called)
        effect = "A habit or oddity that helps them cope."
        turn.afflict("D8", Condition("Quirk", effect, source="quirk", lasting=True, called=called))
        return Outcome(replace(mind, took_quirk=True), (relief_by_will(turn, "D8"),))


class Suppress(ChallengeEvent, frozen=True, kw_only=True):
    """Hold a long-term madness at bay for a time. It takes an action and a Will challenge."""

    rule = "D14"

    madness: Annotated[str, About("Its name or its number on the table, if they have several", common=True)] = ""

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if not (held := held_madness(turn, mind, self.madness)):
            return Outcome(mind)
        if held.stage not in SUPPRESSION:
            turn.refuse(f"{held.name} is at stage {held.stage}, and cannot be suppressed until it eases.")
        elif held.barred:
            turn.refuse(f"They have failed to suppress {held.name}, and must rest before trying again.")
        elif mind.is_under("dazed"):
            turn.refuse("Suppressing a madness takes an action, and they are dazed. Wait until that ends.")
        elif not could_only_fail(turn, mind, self.circumstances, f"to suppress {held.name}"):
            banes, unit = SUPPRESSION[held.stage]
            roll = WillRoll("D14", f"to suppress {held.name}", (HoldOff(held.name, unit),), (GiveIn(held.name),))
            return challenge(turn, mind, self.circumstances, roll, Modifier(-banes, f"stage {held.stage}"))
        return Outcome(mind)


class HoldOff(Step, frozen=True):
    madness: str
    unit: str

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if not (held := mind.madnesses.named(self.madness)):
            return Outcome(mind)
        seconds = turn.seconds(f"{turn.roll(f'{self.unit.capitalize()} free of it', D6)} {self.unit}")
        seconds = max(seconds, held.suppressed)
        turn.note("D14", f"They are free of {held.name} for {format_duration(seconds)}.")
        return Outcome(mind.changing(held, suppressed=seconds))


class GiveIn(Step, frozen=True):
    madness: str

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        turn.note("D14", f"They cannot try to suppress {self.madness} again until they have rested.")
        held = mind.madnesses.named(self.madness)
        return Outcome(mind.changing(held, barred=True) if held else mind)
