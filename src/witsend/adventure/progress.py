"""How far an adventure has been played, and what is left of it.

There is no cursor. What was played and decided is kept under the keys of the steps, so the adventure can be edited
part-way, and a played step stays played wherever it is moved.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Literal, TypeVar

from msgspec import Struct, structs

from witsend.adventure.model import AdventureStep, Pick, as_written

T = TypeVar("T")


class NewMilestone(Struct, frozen=True):
    name: str
    milestone: str
    round: int
    """Of reactions: 0 if a step brought it about, 1 if a reaction to that did, and so on."""


class Progress(Struct, kw_only=True, omit_defaults=True):
    played: dict[str, int] = {}
    """How often each event was played or skipped."""
    # Each list has one outcome for every time that its step came up.
    happened: dict[str, list[bool]] = {}
    """Whether a step's `chance` and `if` passed."""
    ways: dict[str, list[str]] = {}
    """The key of the way that a `one_of` took."""
    times: dict[str, list[int]] = {}
    """What the dice of a `repeat` came to."""
    picked: dict[str, list[list[str]]] = {}
    """Whom a group's `who` picked."""

    reached: dict[str, list[str]] = {}
    """The milestones that each character began at or has reached since."""
    new: list[NewMilestone] = []
    """Those first reached since the last step began, which set off reactions."""
    reacted: list[tuple[str, str]] = []
    """Of those reactions, the ones that were played or skipped: the event's key, and who set it off."""
    round: int = 0
    retreat: Literal["", "taken", "declined"] = ""

    moves: int = 0
    """How many things have been played, skipped or decided, in all runs."""
    last_entry: int = 0
    """The latest entry of the log that played or edited the adventure."""

    @property
    def has_begun(self) -> bool:
        return bool(self.keys_reached or self.retreat)

    @property
    def keys_reached(self) -> set[str]:
        """The steps that the story has come to, whatever became of them."""
        return {*self.played, *self.happened, *self.ways, *self.times, *self.picked, *chain(*self.ways.values())}


def remaining_steps(steps: Iterable[AdventureStep], progress: Progress) -> tuple[AdventureStep, ...]:
    """The steps with what is over left out and what is decided written in. They keep their keys.

    A repeat that is half way through a round becomes two steps: the rest of that round, and the later rounds.
    """
    return tuple(_Retracing(progress).left_of(steps))


def asks_anything(step: AdventureStep) -> bool:
    """Whether it needs anything of the GM. An empty group does only if it is a fork in the story."""
    forks = step.chance is not None or step.test or step.one_of
    return step.repeat != 0 and bool(step.is_event or forks or any(map(asks_anything, step.steps)))


def repeating_keys(steps: Iterable[AdventureStep]) -> set[str]:
    """The steps that can come up more than once."""
    written = list(as_written(steps))
    twice = {key for key, times in Counter(step.key for step in written).items() if times > 1}
    return twice | {step.key for step in as_written(one for one in written if one.repeat != 1)}


class _Retracing:
    """Follows the story from its start, and uses up the record of play as it goes."""

    def __init__(self, progress: Progress) -> None:
        self._played = Counter(progress.played)
        self._happened = _queues(progress.happened)
        self._ways = _queues(progress.ways)
        self._times = _queues(progress.times)
        self._picked = _queues(progress.picked)

    def left_of(self, steps: Iterable[AdventureStep]) -> Iterator[AdventureStep]:
        for step in steps:
            times = step.repeat if isinstance(step.repeat, int) else _take(self._times, step)
            if times is None:
                yield from filter(asks_anything, [step])
                continue
            while times and self._has_record([step]):
                yield from self._left_of_one_time(structs.replace(step, repeat=1))
                times -= 1
            yield from filter(asks_anything, [structs.replace(step, repeat=times)])

    def _left_of_one_time(self, step: AdventureStep) -> Iterator[AdventureStep]:
        if step.chance is not None or step.test:
            happened = _take(self._happened, step)
            # A chance that was added to a step after it was played has no outcome on record.
            if happened is None and not self._has_record([structs.replace(step, otherwise=())]):
                yield step
                return
            if happened is False:
                yield from self.left_of(step.otherwise)
                return
            step = structs.replace(step, chance=None, test=None, otherwise=())
        if step.is_event:
            if self._played[step.key]:
                self._played[step.key] -= 1
            else:
                yield step
            return
        if isinstance(step.who, Pick) and (names := _take(self._picked, step)):
            step = structs.replace(step, who=tuple(names))
        if step.one_of:
            if (key := _take(self._ways, step)) is None:
                yield step
                return
            taken = tuple(structs.replace(way, chance=None) for way in step.one_of if way.key == key)
            step = structs.replace(step, one_of=(), steps=taken)
        if left := tuple(self.left_of(step.steps)):
            yield structs.replace(step, steps=left)

    def _has_record(self, steps: Iterable[AdventureStep]) -> bool:
        records = (self._played, self._happened, self._ways, self._times, self._picked)
        return any(record.get(step.key) for step in as_written(steps) for record in records)


def _queues(outcomes: Mapping[str, list[T]]) -> dict[str, deque[T]]:
    return {key: deque(each) for key, each in outcomes.items()}


def _take(queues: Mapping[str, deque[T]], step: AdventureStep) -> T | None:
    return queue.popleft() if (queue := queues.get(step.key)) else None
