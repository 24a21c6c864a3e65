"""A rule is a chain of small pure steps. Play can pause between any two, and the odds merge equal minds there."""

from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct, structs

from witsend.core.facts import Condition, Elapsed
from witsend.core.progress import OrdealProgress, Progress, tell_of_lost
from witsend.core.record import aged_conditions
from witsend.core.turn import Turn


class Mind(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """All that later rolls depend on, and no more: each distinct mind is one more state in a forecast.

    A counter is a field of the same name. Time is held as time left, never as a time on the clock.
    """

    remembers: ClassVar[tuple[str, ...]] = ()
    """Fields that name what happened, such as threats faced. They stay secret even when the numbers come out."""

    progress: tuple[Progress, ...] = ()
    """The periods under way (T4), sorted by name."""
    ordeals: tuple[OrdealProgress, ...] = ()
    """The ordeals under way, standing or not (T4, T5), oldest first."""
    modifying: tuple[Condition, ...] = ()
    """The conditions that have a modifier to rolls. Those that are only shown are in the record."""
    clipped: tuple[tuple[str, int, int], ...] = ()
    """Each counter that an edited sheet has no room for: its name, its value, and what that would have been."""

    def aged(self, seconds: int) -> Self:
        """This mind after the rule set's own timers have run down."""
        return self

    def progress_in(self, name: str) -> Progress:
        return next((part for part in self.progress if part.name == name), None) or Progress(name, 0)

    def with_progress(self, *parts: Progress) -> Self:
        """Each takes the place of the part of its name. One of no length at all is left out."""
        by_name = {part.name: part for part in (*self.progress, *parts)}
        progress = tuple(part for _, part in sorted(by_name.items()) if part.seconds or part.period)
        return structs.replace(self, progress=progress)

    def ordeal(self, name: str) -> OrdealProgress:
        return next((ordeal for ordeal in self.ordeals if ordeal.name == name), None) or OrdealProgress(name)

    def with_ordeal(self, ordeal: OrdealProgress) -> Self:
        """It takes the place of the one of its name, and is left out if it has no progress and does not stand."""
        by_name = {held.name: held for held in (*self.ordeals, ordeal)}
        return structs.replace(self, ordeals=tuple(held for held in by_name.values() if held.seconds or held.standing))


MindT = TypeVar("MindT", bound=Mind)


class Outcome(Struct, Generic[MindT], frozen=True, gc=False):
    mind: MindT
    then: "Steps" = ()
    """What follows, in order and before anything that was already waiting."""


class Step(Struct, frozen=True):
    """A roll or two, or one change of mind. A paused step is stored, under the kebab-case name of its class."""

    rule: ClassVar[str] = ""
    """The rule that any change of a counter in this step is put down to."""

    def run(self, turn: Any, mind: Any) -> Outcome[Any]:
        raise NotImplementedError


Steps = tuple[Step, ...]


class Chance(Step, frozen=True):
    """A step that never sees the mind, so the odds work out its branches once for all minds."""

    def resolve(self, turn: Any) -> Steps:
        raise NotImplementedError

    def run(self, turn: Any, mind: MindT) -> Outcome[MindT]:
        return Outcome(mind, self.resolve(turn))


class Repeat(Chance, frozen=True):
    """The same steps several times. The count is kept here so that the odds can reuse the steps' own rows."""

    steps: Steps
    times: int

    def resolve(self, turn: Turn[Any, Any]) -> Steps:
        if self.times > 1:
            return (*self.steps, Repeat(self.steps, self.times - 1))
        return self.steps if self.times == 1 else ()


class Elapse(Step, frozen=True):
    """Time passes: timed conditions run out (T2), and standing ordeals make their rolls (T5).

    A roll that falls due at the very end is left to the next Elapse, so that all else due then comes first.
    """

    seconds: int
    during: str = ""
    """The ordeal whose own event passes this time, and so counts it."""

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        ordeal, due_in = next_ordeal_roll(mind, self.during)
        if ordeal is None or due_in >= max(1, self.seconds):
            return Outcome(time_passes(turn, mind, self.seconds, self.during))
        mind = time_passes(turn, mind, due_in, self.during).with_ordeal(structs.replace(ordeal, seconds=0))
        event = ordeal.event(turn)
        rolls = () if event.spares(turn, mind) else event.rolls()
        return Outcome(mind, (*rolls, Elapse(self.seconds - due_in, self.during)))


def next_ordeal_roll(mind: Mind, apart_from: str = "") -> tuple[OrdealProgress | None, int]:
    """The standing ordeal whose roll comes next, if any stands, and the seconds until then."""
    first, soonest = None, 0
    for ordeal in mind.ordeals:
        if ordeal.standing and ordeal.name != apart_from:
            due_in = ordeal.standing.period - ordeal.seconds
            if first is None or due_in < soonest:
                first, soonest = ordeal, due_in
    return first, soonest


def time_passes(turn: Turn[Any, Any], mind: MindT, seconds: int, during: str = "") -> MindT:
    """For a step that passes time itself. It must stop at `next_ordeal_roll`, and follow that with an Elapse."""
    if not seconds:
        return mind
    turn.tell(Elapsed(seconds))
    mind = mind.aged(seconds)
    if mind.modifying:
        mind = structs.replace(mind, modifying=aged_conditions(mind.modifying, seconds))
    if not mind.ordeals:
        return mind
    later = {ordeal: ordeal if ordeal.name == during else ordeal.after(seconds) for ordeal in mind.ordeals}
    tell_of_lost(turn, (ordeal for ordeal, left in later.items() if left is None))
    return structs.replace(mind, ordeals=tuple(filter(None, later.values())))
