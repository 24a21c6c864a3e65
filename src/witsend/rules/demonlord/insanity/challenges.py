"""The Will challenge (D1), and all that helps or hinders it (D2, D12, D13)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from witsend.core.dice import D20, Dice
from witsend.core.events import Event
from witsend.core.facts import Checked, Modifier, Target
from witsend.core.fields import About
from witsend.core.game_time import MINUTE
from witsend.core.steps import Chance, Outcome, Step, Steps
from witsend.rules.demonlord.character.mind import Mind
from witsend.rules.demonlord.character.sheet import Turn
from witsend.rules.demonlord.character.tables import CONFIDENCE, HOPE_AND_DESPAIR

SUCCESS = Target("target", 10)
MAX_BOONS = 20


class Circumstances(Struct, frozen=True, omit_defaults=True):
    """What the GM says of a character for one event, beyond what their mind holds."""

    boons: int = 0
    banes: int = 0
    conditions: tuple[str, ...] = ()
    in_sight: bool = False

    def is_under(self, mind: Mind, condition: str) -> bool:
        """Whether the character is under a condition, for either reason."""
        return condition in self.conditions or mind.is_under(condition)


class ChallengeEvent(Event, frozen=True, kw_only=True):
    """An event that can call for Will challenges. These fields hold for all of them."""

    boons: Annotated[int, About("Boons from talents, spells or the situation", 0, MAX_BOONS, common=True)] = 0
    banes: Annotated[int, About("Banes from talents, spells or the situation", 0, MAX_BOONS, common=True)] = 0
    frightened: Annotated[bool, About("Frightened by something that is not tracked here: 1 bane")] = False
    in_sight: Annotated[bool, About("What frightens them is in sight: 3 banes with the option Sight banes")] = False
    impaired: Annotated[bool, About("Impaired: 1 bane")] = False
    fatigued: Annotated[bool, About("Fatigued: 1 bane")] = False
    stunned: Annotated[bool, About("Stunned: the challenge fails without dice")] = False
    defenseless: Annotated[bool, About("Defenseless: the challenge fails without dice")] = False

    @property
    def circumstances(self) -> Circumstances:
        flags = ("frightened", "impaired", "fatigued", "stunned", "defenseless")
        return Circumstances(
            self.boons, self.banes, tuple(flag for flag in flags if getattr(self, flag)), self.in_sight
        )


class WillRoll(Chance, frozen=True):
    """A d20 and the Will modifier, with the highest d6 of the boons or banes that do not cancel (D1)."""

    for_rule: str
    aim: str
    """Words that can follow 'Will challenge'."""
    success: Steps = ()
    failure: Steps = ()
    on_twenty: Steps = ()
    """On a total of 20 or more, besides `success`."""
    on_zero: Steps = ()
    """On a total of 0 or less, before `failure`."""

    # Filled in by `challenge`, which sees the mind.
    boons: tuple[Modifier, ...] = ()
    falters: bool = False

    def resolve(self, turn: Turn) -> Steps:
        net = sum(boon.amount for boon in self.boons)
        result = turn.roll_several(lambda: self._rolled(turn, net), turn.sheet.will_modifier, net)
        if self.boons and not net:
            turn.note("D1", lambda: f"Boons and banes cancel out ({_reasons(self.boons)}).")
        if result in ("twenty", "success"):
            return self.success + (self.on_twenty if result == "twenty" else ())
        return self.failed(self.on_zero if result == "zero" else ())

    def _rolled(self, turn: Turn, net: int) -> Literal["twenty", "success", "failure", "zero"]:
        purpose = f"Will challenge {self.aim}"
        total = turn.roll(purpose, D20, SUCCESS)
        adds = [Modifier(turn.sheet.will_modifier, f"from Will {turn.sheet.will}")] if turn.sheet.will_modifier else []
        if net:
            highest = turn.roll(f"Boons or banes {self.aim}", Dice(abs(net), 6, highest=True))
            adds.append(Modifier(highest if net > 0 else -highest, _source_of(net, self.boons)))
        total += sum(add.amount for add in adds)
        succeeded, margin = total >= SUCCESS.base, abs(total - SUCCESS.base)
        critical = total >= 20 and bool(self.on_twenty)
        turn.tell(Checked(self.for_rule, purpose, SUCCESS, succeeded, margin, critical, tuple(adds)))
        if succeeded:
            return "twenty" if total >= 20 else "success"
        return "zero" if total <= 0 else "failure"

    def failed(self, first: Steps = ()) -> Steps:
        return ((Falter(),) if self.falters else ()) + first + self.failure


def challenge(
    turn: Turn, mind: Mind, circumstances: Circumstances, roll: WillRoll, *boons: Modifier, healing: bool = False
) -> Outcome[Mind]:
    """Call for a Will challenge. A bane is a negative boon. Shattered Intellect spares a `healing` roll (D13)."""
    effects = mind.madnesses.challenge_effects()
    roll = replace(roll, falters=effects.falters)
    if helpless := _helplessness(mind, circumstances, healing):
        turn.note("D2", f"They are {helpless}, so the Will challenge {roll.aim} fails without a roll.")
        return Outcome(mind, roll.failed())
    counted = tuple(
        boon for boon in (*boons, *_standing_boons(turn, mind, circumstances), *effects.boons) if boon.amount
    )
    return Outcome(mind, (replace(roll, boons=counted),))


def could_only_fail(turn: Turn, mind: Mind, circumstances: Circumstances, aim: str, healing: bool = False) -> bool:
    """Whether an optional challenge is left out, since it would fail without a roll (D2). If so, that is told."""
    if helpless := _helplessness(mind, circumstances, healing):
        turn.note("D2", f"They are {helpless}, so they make no attempt {aim}.")
    return bool(helpless)


def _helplessness(mind: Mind, circumstances: Circumstances, healing: bool) -> str:
    """The condition that makes a challenge fail without a roll, or ''."""
    for condition in ("stunned", "defenseless"):
        if circumstances.is_under(mind, condition):
            return condition
    return "defenseless" if mind.madnesses.challenge_effects().shattered and not healing else ""


def _standing_boons(turn: Turn, mind: Mind, circumstances: Circumstances) -> Iterator[Modifier]:
    yield Modifier(circumstances.boons, "situation")
    yield Modifier(-circumstances.banes, "situation")
    if circumstances.is_under(mind, "frightened"):
        in_sight = turn.options.sight_banes and circumstances.in_sight
        yield (Modifier(-3, "frightened with the source in sight") if in_sight else Modifier(-1, "frightened"))
    for condition in ("impaired", "fatigued"):
        if circumstances.is_under(mind, condition):
            yield Modifier(-1, condition)
    if mind.episode:
        yield Modifier(mind.episode.kind.boons, mind.episode.name)


class Falter(Step, frozen=True):
    """What any failure does to Staggering Confidence and to Hope and Despair (D13)."""

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if confidence := mind.suffers(CONFIDENCE):
            turn.note("D13", f"{confidence.name}: the failure dazes them for a minute.")
            mind = mind.put_under("dazed", MINUTE)
        if moods := mind.suffers(HOPE_AND_DESPAIR):
            change = "hope to despair" if moods.hopeful else "despair to hope"
            turn.note("D13", f"{moods.name}: the failure turns {change}.")
            mind = mind.changing(moods, hopeful=not moods.hopeful)
        return Outcome(mind)


@lru_cache(maxsize=256)  # the odds run a challenge again for each total of its dice
def _source_of(net: int, boons: tuple[Modifier, ...]) -> str:
    return f"from {abs(net)} {'boon' if net > 0 else 'bane'}{'s' if abs(net) > 1 else ''} ({_reasons(boons)})"


def _reasons(boons: tuple[Modifier, ...]) -> str:
    return boons[0].reason if len(boons) == 1 else ", ".join(f"{boon.amount:+} {boon.reason}" for boon in boons)
