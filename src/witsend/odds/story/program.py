"""An adventure as a flat list of instructions. Repeats are written out, so every jump goes forwards."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct

from witsend.adventure.model import AdventureStep, PartyTest, Pick, Reaction
from witsend.odds.story.moves import Move

MOST_WAYS = 1_000
"""A story that goes no more ways on its own dice is worked out exactly, even if a simulation would be quicker."""


class Play(Struct, frozen=True):
    """An event or a gap. Each tuple has a move for each seat in the party."""

    moves: tuple[Move, ...]
    if_not_picked: tuple[Move, ...] = ()
    pick: int | None = None
    """The register of the Choose that says who takes part."""
    number: int = 0
    """Of the step that it belongs to."""


class Choose(Struct, frozen=True):
    pick: Pick
    register: int
    """Where the choice is kept. A pick inside a picked group has the next one."""


class Roll(Struct):
    """One roll for the party. With a single way it is a plain jump."""

    chances: tuple[float, ...]
    targets: list[int]


class Test(Struct):
    """Those parties that pass go on to the next instruction."""

    test: PartyTest
    target: int = 0
    """Where the others go."""


class Mark(Struct, frozen=True):
    """Note that a branch has been taken."""

    branch: int


class React(Struct, frozen=True):
    """Play the reactions to the milestones that have been reached since the last time."""


class Leave(Struct):
    """Those parties that pass the test go to the end of the adventure."""

    test: PartyTest
    target: int = 0


class StepDone(Struct, frozen=True):
    """The point at which a step's figures are read off."""


Instruction = Play | Choose | Roll | Test | Mark | React | Leave | StepDone


class Program(Struct, frozen=True, kw_only=True):
    instructions: Sequence[Instruction]
    names: tuple[str, ...]
    """Of the party, by seat."""
    steps: Sequence[AdventureStep]
    """The event of each step with repeats written out, on every way. Each has `do`, and its group's label."""
    branches: Sequence[tuple[AdventureStep, bool]]
    """What a Mark can note: that a step with a chance or a test, or a way, has happened (True) or has failed."""
    reactions: Sequence[tuple[Reaction, Play]]
    """In each Play, `if_not_picked` is for whoever set it off."""
    stop_at: str
    may_pass_on: bool
    """Whether some rule may touch another character."""

    @property
    def optional_steps(self) -> list[AdventureStep]:
        return [step for step, happened in self.branches if happened]

    @property
    def ways(self) -> float:
        """How many ways the story's own dice can go. Infinite if it looks at how the party is doing."""
        return self.ways_by_place[0]

    @property
    def ways_by_place(self) -> list[float]:
        """The same, from each place on."""
        ways = [1.0] * (len(self.instructions) + 1)
        for place, instruction in reversed(list(enumerate(self.instructions))):
            match instruction:
                case Roll(chances, targets):
                    ways[place] = sum(ways[target] for chance, target in zip(chances, targets, strict=True) if chance)
                case Choose(Pick("random", count)):
                    ways[place] = ways[place + 1] * max(1, math.comb(len(self.names), count))
                case Choose() | Test() | React() | Leave():
                    return [math.inf] * len(ways)
                case _:
                    ways[place] = ways[place + 1]
        return ways

    @property
    def can_be_exact(self) -> bool:
        """Reactions and picks by a counter tie the characters together in too many ways."""
        picks = (one.pick for one in self.instructions if isinstance(one, Choose))
        return not self.reactions and all(pick.how == "random" for pick in picks)

    @property
    def milestones_read(self) -> set[str]:
        tests = (one.test.reached for one in self.instructions if isinstance(one, Test | Leave))
        return {*tests, *(reaction.reached for reaction, _ in self.reactions), self.stop_at} - {""}

    @property
    def characters_are_independent(self) -> bool:
        """Whether nothing that happens to one of them can change what happens to another."""
        joint = any(isinstance(one, Choose | Test | React | Leave) for one in self.instructions)
        return not (joint or self.may_pass_on)


Changes = Mapping[int, Instruction | None]
"""Instructions that take the place of a program's own, by place. None does nothing."""
