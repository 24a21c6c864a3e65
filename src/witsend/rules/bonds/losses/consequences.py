"""Taking a loss, and what follows in order: insanity, a disorder and adapting (B6, B8-B10, B14, B17)."""

from msgspec.structs import replace

from witsend.core.dice import D6
from witsend.core.facts import Condition, Noted
from witsend.core.house_numbers import is_house_rule, note_house_rule
from witsend.core.steps import Chance, Step, Steps
from witsend.rules.bonds.character.mind import (
    ADAPTABLE,
    DISORDER,
    Mind,
    Outcome,
    Source,
    is_adapted,
    listed_disorders,
    most_san,
    power,
    unnatural_skill,
)
from witsend.rules.bonds.character.sheet import Options, Turn
from witsend.rules.bonds.losses.paying import with_bonds_lowered
from witsend.rules.bonds.losses.repressing import Overcome

_TEMPORARY_INSANITY = Condition(
    "temporary insanity",
    "they flee, struggle or submit, as player and GM agree, until the GM ends it",
    source="insanity",
)
_NEW_DISORDER = Condition("disorder", "a lasting trouble that stress can set off", source=DISORDER, lasting=True)
_SETS_OFF_DISORDERS = 2
_BOOK = Options()


class LoseSan(Step, frozen=True):
    rule = "B3"

    amount: int
    source: Source

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        cause = "the unnatural" if self.source == "unnatural" else self.source
        turn.note("B3", f"They lose {self.amount or 'no'} SAN to {cause}.")
        if not self.amount:
            return Outcome(mind)
        mind = with_san_lowered(turn, mind, self.amount)
        if mind.san <= 0:
            return Outcome(mind)
        if self.amount >= _SETS_OFF_DISORDERS:
            _remind_of_disorders(turn, mind)
        if is_house_rule(turn, "temporary_at") and self.amount >= min(turn.options.temporary_at, _BOOK.temporary_at):
            note_house_rule(turn, "B6", "temporary_at")
        if self.amount < turn.options.temporary_at:
            return Outcome(mind, (Aftermath(self.source, insane=False),))
        insanity = Overcome("B6", _TEMPORARY_INSANITY, "temporary")
        return Outcome(replace(mind, restless=True), (insanity, Aftermath(self.source, insane=True)))


def with_san_lowered(turn: Turn, mind: Mind, points: int) -> Mind:
    if mind.san > points:
        return replace(mind, san=mind.san - points)
    turn.note("B9", "With no SAN left, they are lost for good.")
    return replace(mind, san=0)


def _remind_of_disorders(turn: Turn, mind: Mind) -> None:
    reminder = "A loss like this can set off"
    if listed := listed_disorders(turn.sheet, mind):
        turn.remind_gm("B14", f"{reminder}: {', '.join(listed)}.")
    turn.tell(Noted("B14", reminder, gm_only=True, lists=DISORDER))


def with_disorder(turn: Turn, mind: Mind) -> Mind:
    """For a loss that has left SAN at or below the Breaking Point (B8)."""
    turn.note("B8", "They have reached their Breaking Point, and it moves to SAN less POW.")
    turn.afflict("B8", _NEW_DISORDER)
    turn.reach("disorder")
    return replace(mind, breaking_point=max(0, mind.san - power(turn.sheet, mind)), restless=True)


class Aftermath(Step, frozen=True):
    rule = "B8"

    source: Source
    insane: bool
    """The loss was large enough for temporary insanity, whether or not that was repressed."""

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        shattering = self.insane
        if mind.san <= mind.breaking_point:
            mind, shattering = with_disorder(turn, mind), True
        if self.source in ADAPTABLE:
            return Outcome(mind, (Mark(self.source, clears=shattering),))
        return Outcome(mind, (Insight(),) if shattering and turn.options.insight else ())


class Mark(Step, frozen=True):
    rule = "B10"

    source: Source
    clears: bool

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if is_adapted(turn.sheet, mind, self.source):
            return Outcome(mind)
        if self.clears:
            return Outcome(mind.with_marks(self.source, 0))
        marks, needed = mind.marks(self.source) + 1, turn.options.marks_to_adapt
        if is_house_rule(turn, "marks_to_adapt") and marks >= min(needed, _BOOK.marks_to_adapt):
            note_house_rule(turn, "B10", "marks_to_adapt")
        return Outcome(mind.with_marks(self.source, marks), (AdaptationRoll(self.source),) if marks >= needed else ())


class AdaptationRoll(Chance, frozen=True):
    source: Source

    def resolve(self, turn: Turn) -> Steps:
        stat = "CHA" if self.source == "violence" else "POW"
        return (Adapt(self.source, turn.roll(f"{stat} lost in adapting", D6)),)


class Adapt(Step, frozen=True):
    rule = "B10"

    source: Source
    points: int

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if self.source == "violence":
            turn.note("B10", f"They adapt to violence, which takes {self.points} off CHA and off every Bond.")
            return Outcome(with_bonds_lowered(turn, replace(mind, cha_lost=self.points), self.points))
        turn.note("B10", f"They adapt to helplessness, which takes {self.points} off POW.")
        mind = replace(mind, pow_lost=self.points)
        return Outcome(replace(mind, wp=min(mind.wp, power(turn.sheet, mind))))


class Insight(Step, frozen=True):
    rule = "B17"

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        points = 1 if unnatural_skill(turn.sheet, mind) > 0 else 5
        turn.note("B17", f"They understand more than they did: +{points} to the Unnatural skill.")
        mind = replace(mind, unnatural_gained=mind.unnatural_gained + points)
        return Outcome(replace(mind, san=min(mind.san, most_san(turn.sheet, mind))))
