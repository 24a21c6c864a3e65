"""A rule is a chain of small pure steps. Play can pause between any two, and the odds merge equal minds there."""

from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from witsend.core.facts import Elapsed
from witsend.core.turn import Turn


class Mind(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """All that later rolls depend on, and no more: each distinct mind is one more state in a forecast.

    A counter is a field of the same name. Time is held as time left, never as a time on the clock.
    """

    streak: str = ""
    """The settings of the back-to-back events that are adding up (T4)."""
    leftover: tuple[int, ...] = ()
    """What those events carry from one to the next, such as the seconds into a period."""

    def aged(self, seconds: int) -> Self:
        """This mind after its timers have run down."""
        return self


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
    """Time passes, and timed conditions run out (T2)."""

    seconds: int

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        turn.tell(Elapsed(self.seconds))
        return Outcome(mind.aged(self.seconds))
