"""Events: the steps that a GM can ask for, and how they pass time (T2, T4)."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, ClassVar

from msgspec import structs

from witsend.core.edits import still_clipped
from witsend.core.fields import About, Declared
from witsend.core.game_time import DAY, HOUR
from witsend.core.names import public_name
from witsend.core.progress import Progress, StandingOrdeal, tell_of_lost
from witsend.core.steps import Elapse, MindT, Outcome, Repeat, Step, Steps
from witsend.core.turn import Turn

# Commands and scenario files use these words themselves, so no event may have a field of the same name.
RESERVED_FIELDS = frozenset(
    {"who", "when", "chance", "chance_each", "label", "repeat", "steps", "do", "use", "for", "if", "else", "one_of"}
    | {"begin", "end", "dice", "seed", "secret", "note", "choose", "json", "campaign", "ask", "private", "help"}
)


class Event(Step, Declared, frozen=True, kw_only=True, cache_hash=True):
    """The first step of a chain. Its class name is its public name, and its docstring is its help."""

    common: ClassVar[bool] = False
    """Wanted in most game nights, so front ends keep it at hand."""
    group: ClassVar[str] = ""
    """What kind of event it is, such as recovery, for front ends that list many. Frights, harm and time have none."""
    takes_time: ClassVar[bool] = False
    """Starts at its characters' own time rather than at the campaign clock (T3)."""
    keeps_progress: ClassVar[tuple[str, ...]] = ()
    """The names of the progress that it does not interrupt (T4)."""

    def time_taken(self, turn: Any, mind: Any) -> int:
        """The seconds that someone who sits this event out has to wait. The event passes its own time as it runs."""
        return 0

    def keeps(self, turn: Turn[Any, Any], progress: Progress) -> bool:
        return progress.name in self.keeps_progress

    def may_pass_on(self) -> bool:
        """Whether it can touch another character."""
        return False

    def chain(self) -> Steps:
        """The steps that put a character through this event."""
        return (Start((self,)),)


class Start(Step, frozen=True):
    """An event drops the progress that it interrupts (T4), and is followed by any roll due as it ends (T5)."""

    event: Steps
    """Always one. A field of this type is stored with the name of its class."""

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        (event,) = self.event
        assert isinstance(event, Event)
        if lost := [part for part in mind.progress if not event.keeps(turn, part)]:
            tell_of_lost(turn, lost)
            mind = structs.replace(mind, progress=tuple(part for part in mind.progress if part not in lost))
        if mind.clipped:
            mind = structs.replace(mind, clipped=still_clipped(mind))
        if any(ordeal.standing for ordeal in mind.ordeals):
            return Outcome(_with_current_periods(turn, mind), (event, Elapse(0)))
        return Outcome(mind, self.event)


def _with_current_periods(turn: Turn[Any, Any], mind: MindT) -> MindT:
    """The period of a standing ordeal can depend on a sheet that has been edited since it began."""
    for ordeal in mind.ordeals:
        if ordeal.standing and (period := ordeal.event(turn).period(turn, mind)) != ordeal.standing.period:
            standing = StandingOrdeal(period, ordeal.standing.settings)
            mind = mind.with_ordeal(structs.replace(ordeal, seconds=min(ordeal.seconds, period - 1), standing=standing))
    return mind


class Span(Event, frozen=True, kw_only=True):
    """An event that lasts as long as the GM says."""

    takes_time = True
    outlasts_waits: ClassVar[bool] = False
    """Waits of up to an hour keep its progress, which otherwise adds up only back to back (T4)."""
    restful: ClassVar[bool] = False
    """How someone who is behind the clock is rested up to it (T6)."""

    duration: Annotated[str, About("How long, such as 30m, 8h or 3 days", kind="duration", common=True)]

    def time_taken(self, turn: Turn[Any, Any], mind: Any) -> int:
        return turn.seconds(self.duration)

    def keeps(self, turn: Turn[Any, Any], progress: Progress) -> bool:
        return progress.name == public_name(type(self)) or super().keeps(turn, progress)

    def each_period(self, turn: Turn[Any, Any], mind: MindT, period: int, *steps: Step) -> Outcome[MindT]:
        """Pass the time, with `steps` at the end of each whole period, and keep what is left over (T4)."""
        name = public_name(type(self))
        then, left_over = in_periods(turn.seconds(self.duration), mind.progress_in(name).seconds, period, steps)
        return Outcome(mind.with_progress(Progress(name, left_over, outlasts_waits=self.outlasts_waits)), then)


def in_periods(
    seconds: int, so_far: int, period: int, steps: Steps, passing: Callable[[int], Step] = Elapse
) -> tuple[Steps, int]:
    """The `passing` of `seconds`, with `steps` after each whole period, and how far into the next one it ends."""
    so_far = min(so_far, period - 1)  # an edit can have shortened the period
    periods, left_over = divmod(so_far + seconds, period)
    if not periods:
        return (passing(seconds),), left_over
    later = Repeat((passing(period), *steps), periods - 1)
    return (passing(period - so_far), *steps, later, passing(left_over)), left_over


class QuietDays(Span, frozen=True, kw_only=True):
    """Days off, in a game whose rest has a fixed length. It remembers the time of day, so that parts add up (T4)."""

    restful = True

    def time_of_day(self, turn: Turn[Any, Any], mind: MindT) -> tuple[int, MindT]:
        """The seconds into the day at which it starts, and the mind with those at which it ends."""
        name = public_name(type(self))
        starts = mind.progress_in(name).seconds
        return starts, mind.with_progress(
            Progress(name, (starts + turn.seconds(self.duration)) % DAY, outlasts_waits=True)
        )

    def each_morning(
        self, turn: Turn[Any, Any], mind: MindT, night: int, wake: Step, passing: Callable[[int], Step] = Elapse
    ) -> Outcome[MindT]:
        """Pass the time. Each day begins with a night of this length, which `wake` follows."""
        starts, mind = self.time_of_day(turn, mind)
        return Outcome(mind, in_periods(turn.seconds(self.duration), (starts - night) % DAY, DAY, (wake,), passing)[0])


class Wait(Span, frozen=True, kw_only=True):
    """Let time pass, with no recovery."""

    rule = "T2"
    common = True

    def keeps(self, turn: Turn[Any, Any], progress: Progress) -> bool:
        return turn.seconds(self.duration) <= (HOUR if progress.outlasts_waits else 0)

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        return Outcome(mind, (Elapse(turn.seconds(self.duration)),))


def resting_event(events: Iterable[type[Event]]) -> type[Span]:
    """The one of a set's events that rests a character up to the clock (T6), or its wait if it has no such event."""
    spans = [event for event in events if issubclass(event, Span)]
    return next((span for span in spans if span.restful), None) or next(s for s in spans if issubclass(s, Wait))
