"""Running a program on many possible parties at once. The exact odds and the simulation differ in what those are."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence, Sized
from typing import Generic, TypeVar

from msgspec import Struct

from witsend.adventure.model import PartyTest, Pick
from witsend.odds.story.program import (
    Changes,
    Choose,
    Instruction,
    Leave,
    Mark,
    Play,
    Program,
    React,
    Roll,
    StepDone,
    Test,
)
from witsend.odds.story.story import Character

RowsT = TypeVar("RowsT", bound=Sized)

_WHOLE = slice(None)


class Variation(Struct, frozen=True):
    """One of several stories that run side by side on one program."""

    party: tuple[Character, ...]
    changes: Changes = {}
    """The first variation has none, since a simulation follows the others only where they differ from it."""


class Parties(ABC, Generic[RowsT]):
    """A set of rows, each a way that the party might be in one variation."""

    def __init__(self, program: Program, variations: Sequence[Variation]) -> None:
        self.program = program
        self.variations = variations
        self.place = 0
        """Of the instruction that is being carried out."""

    @abstractmethod
    def start(self) -> RowsT: ...

    @abstractmethod
    def join(self, several: Sequence[RowsT]) -> RowsT: ...

    @abstractmethod
    def separate(self, rows: RowsT, variations: Sequence[int]) -> tuple[RowsT, list[RowsT]]:
        """The rows of all other variations, and those of each of these."""

    @abstractmethod
    def play(self, rows: RowsT, play: Play) -> RowsT: ...

    @abstractmethod
    def choose(self, rows: RowsT, pick: Pick, register: int) -> RowsT: ...

    @abstractmethod
    def roll(self, rows: RowsT, chances: Sequence[float]) -> list[RowsT]:
        """The rows that go each way."""

    @abstractmethod
    def test(self, rows: RowsT, test: PartyTest) -> tuple[RowsT, RowsT]:
        """The rows that pass, and those that fail."""

    @abstractmethod
    def mark(self, rows: RowsT, branch: int) -> RowsT: ...

    @abstractmethod
    def react(self, rows: RowsT) -> RowsT: ...

    def catch_up(self) -> None:
        """Called once all variations have been given an instruction, for work that is quicker done together."""
        return

    def tidy(self, rows: RowsT) -> RowsT:
        """Called after each step, for work that is not needed after every instruction."""
        return rows

    def walk(self, places: slice = _WHOLE) -> Iterator[list[RowsT]]:
        """All rows, wherever in the story they are: at the start, after each step, and at the end.

        `places` can be a part of the program that nothing jumps into or out of.
        """
        first, end, _ = places.indices(len(self.program.instructions))
        changes: dict[int, dict[int, Instruction | None]] = defaultdict(dict)
        for number, variation in enumerate(self.variations):
            for place, changed in variation.changes.items():
                changes[place][number] = changed
        waiting: dict[int, list[RowsT]] = defaultdict(list, {first: [self.start()]})
        yield waiting[first]
        for place, usual in enumerate(self.program.instructions[places], first):
            self.place = place
            rows, changed_here = self.join(waiting.pop(place, [])), changes.get(place, {})
            rows, apart = self.separate(rows, list(changed_here)) if changed_here else (rows, [])
            for instruction, some in zip((usual, *changed_here.values()), (rows, *apart), strict=True):
                for target, part in self._carry_out(instruction, some) if len(some) else ():
                    if len(part):
                        waiting[target].append(part)
            self.catch_up()
            if isinstance(usual, StepDone):
                yield [rows for several in waiting.values() for rows in several]
        yield waiting[end]

    def _carry_out(self, instruction: Instruction | None, rows: RowsT) -> list[tuple[int, RowsT]]:
        """The resulting rows, each lot with the place where it goes on."""
        after = self.place + 1
        match instruction:
            case Roll(chances, targets):
                return list(zip(targets, self.roll(rows, chances) if len(chances) > 1 else [rows], strict=True))
            case Test(test, target):
                return list(zip((after, target), self.test(rows, test), strict=True))
            case Leave(test, target):
                return list(zip((target, after), self.test(rows, test), strict=True))
            case Play():
                rows = self.play(rows, instruction)
            case Choose(pick, register):
                rows = self.choose(rows, pick, register)
            case Mark(branch):
                rows = self.mark(rows, branch)
            case React():
                rows = self.react(rows)
            case StepDone():
                rows = self.tidy(rows)
        return [(after, rows)]
