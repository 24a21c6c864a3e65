"""Events: the steps that a GM can ask for, and how they pass time (T2, T4)."""

from typing import Annotated, Any, ClassVar

from msgspec import json, structs

from witsend.core.fields import About, Declared, given_values
from witsend.core.names import public_name
from witsend.core.steps import Elapse, MindT, Outcome, Repeat, Step, Steps
from witsend.core.turn import Turn

# Commands and scenario files use these words themselves, so no event may have a field of the same name.
RESERVED_FIELDS = frozenset(
    "who when chance label repeat steps do use for dice seed secret note choose json campaign ask private help".split()  # noqa: SIM905
)


class Event(Step, Declared, frozen=True, kw_only=True, cache_hash=True):
    """The first step of a chain. Its class name is its public name, and its docstring is its help."""

    common: ClassVar[bool] = False
    """Wanted in most game nights, so front ends keep it at hand."""
    takes_time: ClassVar[bool] = False
    """Starts at its characters' own time rather than at the campaign clock (T3)."""

    def time_taken(self, turn: Any, mind: Any) -> int:
        """The seconds that someone who sits this event out has to wait. The event passes its own time as it runs."""
        return 0

    def streak(self) -> str:
        """Back-to-back events add up if this is the same and not empty (T4)."""
        return ""

    def chain(self) -> Steps:
        return (Begin(self.streak()), self)


class Span(Event, frozen=True, kw_only=True):
    """An event that lasts as long as the GM says."""

    takes_time = True
    leaves_streak_alone: ClassVar[tuple[str, ...]] = ("duration",)

    duration: Annotated[str, About("How long, such as 30m, 8h or 3 days", kind="duration", common=True)]

    def time_taken(self, turn: Turn[Any, Any], mind: Any) -> int:
        return turn.seconds(self.duration)

    def streak(self) -> str:
        settings = {name: value for name, value in given_values(self).items() if name not in self.leaves_streak_alone}
        return public_name(type(self)) + json.encode(settings, order="sorted").decode()

    def each_period(self, turn: Turn[Any, Any], mind: MindT, period: int, *steps: Step) -> Outcome[MindT]:
        """Pass the time, with `steps` at the end of each whole period, and carry what is left over (T4)."""
        seconds = turn.seconds(self.duration)
        # The period can have shrunk since the leftover was carried, if the GM changed the sheet.
        carried = min(mind.leftover[0], period - 1) if mind.leftover else 0
        periods, leftover = divmod(carried + seconds, period)
        mind = structs.replace(mind, leftover=(leftover,) if leftover else ())
        if not periods:
            return Outcome(mind, (Elapse(seconds),))
        later = Repeat((Elapse(period), *steps), periods - 1)
        return Outcome(mind, (Elapse(period - carried), *steps, later, Elapse(leftover)))


class Wait(Span, frozen=True, kw_only=True):
    """Let time pass, with no recovery."""

    rule = "T2"
    common = True

    def streak(self) -> str:
        return ""

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        return Outcome(mind, (Elapse(turn.seconds(self.duration)),))


class Begin(Step, frozen=True):
    """Any event but another of the same kind and settings drops the leftover (T4)."""

    streak: str

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        if mind.streak == self.streak and (self.streak or not mind.leftover):
            return Outcome(mind)
        return Outcome(structs.replace(mind, streak=self.streak, leftover=()))
