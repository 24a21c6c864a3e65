"""The tree of an adventure. It is plain data, which a campaign stores as it is."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct, field

from witsend.core.dice import parse_dice
from witsend.core.errors import OutOfDate
from witsend.core.game_time import MINUTE, parse_duration

DEFAULT_GAP = 10 * MINUTE
MAX_STEPS = 10_000
"""With repeats written out, on all ways together."""
MAX_REACTIONS = 20
MAX_DEPTH = 20
"""Of steps within steps."""

ANYONE, EVERYONE, NOBODY = "anyone", "everyone", "nobody"


def new_key() -> str:
    return os.urandom(6).hex()


class Pick(Struct, frozen=True, omit_defaults=True):
    """A `who` that is settled as the step begins, among those in play."""

    how: Literal["random", "lowest", "highest"]
    count: int = 1
    counter: str = ""
    """The one that is lowest or highest."""

    def __str__(self) -> str:
        return f"{self.count} at random" if self.how == "random" else f"whoever has the {self.how} {self.counter}"


class PartyTest(Struct, frozen=True, omit_defaults=True):
    """Whether enough of the party have reached a milestone."""

    reached: str
    by: str | int = ANYONE
    """`anyone`, `everyone`, `nobody`, at least so many, or a name."""

    def __str__(self) -> str:
        who = f"at least {self.by}" if isinstance(self.by, int) else self.by
        has = "have" if isinstance(self.by, int) and self.by > 1 else "has"
        return f"{who} {has} reached {self.reached.replace('_', ' ')}"

    def counts(self, name: str) -> bool:
        """Whether the test looks at this character."""
        return isinstance(self.by, int) or self.by in (ANYONE, EVERYONE, NOBODY, name)

    def passing(self, party_size: int) -> range:
        """How many of those whom it looks at must have reached the milestone."""
        if self.by == NOBODY:
            return range(1)
        fewest = self.by if isinstance(self.by, int) else party_size if self.by == EVERYONE else 1
        return range(fewest, party_size + 1)

    def holds(self, reached: Mapping[str, Collection[str]]) -> bool:
        """`reached` has the milestones of everyone in the party, by name."""
        count = sum(self.reached in theirs for name, theirs in reached.items() if self.counts(name))
        return count in self.passing(len(reached))


class AdventureStep(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An event (`do`, `use`, `begin` or `end`), a choice of ways (`one_of`), or else a group of `steps`.

    On each of its `repeat` times, `chance` and `test` are tried first. If both pass, `who` is settled and the step
    happens. If not, the steps of `otherwise` happen, for those whom the enclosing group names.
    """

    key: str = field(default_factory=new_key)
    """Stays the same through edits, so that an adventure can be rewritten while it is being played."""
    label: str = ""
    do: str = ""
    use: str = ""
    """A saved horror, whose fields give way to the step's."""
    begin: str = ""
    end: str = ""
    fields: dict[str, Any] = {}
    exceptions: dict[str, dict[str, Any]] = {}
    """Fields that differ for one character, by name. With `do` among them, they are another event altogether."""
    who: tuple[str, ...] | Pick = ()
    """Names, or `all`. Empty for those of the enclosing group, or else everyone."""
    when: dict[str, str] = {}
    """Tests of each character's own counters, as typed."""
    chance: float | None = None
    """One roll for the party. On a way of a `one_of` it is that way's share instead."""
    chance_each: float = 1.0
    test: PartyTest | None = None
    repeat: int | str = 1
    """A number, or dice."""
    steps: "tuple[AdventureStep, ...]" = ()
    one_of: "tuple[AdventureStep, ...]" = ()
    otherwise: "tuple[AdventureStep, ...]" = ()

    @property
    def is_event(self) -> bool:
        return bool(self.do or self.use or self.begin or self.end)

    @property
    def event_name(self) -> str:
        """Such as `fear` or `begin-strain`. Empty for a saved horror, and for a step with no event."""
        return f"begin-{self.begin}" if self.begin else f"end-{self.end}" if self.end else self.do

    @property
    def is_group(self) -> bool:
        return not (self.is_event or self.one_of)

    @property
    def children(self) -> "tuple[AdventureStep, ...]":
        return (*self.steps, *self.one_of, *self.otherwise)

    def __str__(self) -> str:
        kind = "one of several ways" if self.one_of else "a group"
        return self.label or self.use or self.event_name.replace("-", " ") or kind


class Reaction(Struct, frozen=True):
    """When a character first reaches the milestone, everyone else in play takes the event."""

    reached: str
    others: AdventureStep


class Adventure(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: str = field(default_factory=new_key)
    title: str
    steps: tuple[AdventureStep, ...] = ()
    choices: dict[str, str] = {}
    gap: str = ""
    """The waiting after each step, as typed. Empty for the usual."""
    stop_at: str = ""
    """A character who has reached this milestone takes no further part."""
    end_when: PartyTest | None = None
    reactions: tuple[Reaction, ...] = ()

    def gap_in_seconds(self, round_length: int) -> int:
        return parse_duration(self.gap, round_length) if self.gap else DEFAULT_GAP

    def step(self, key: str) -> AdventureStep:
        for step in self.every_step():
            if step.key == key:
                return step
        raise OutOfDate("That step is no longer in the adventure.")

    def every_step(self) -> Iterator[AdventureStep]:
        """As written, and then the events of the reactions."""
        return as_written((*self.steps, *(reaction.others for reaction in self.reactions)))


def as_written(steps: Iterable[AdventureStep]) -> Iterator[AdventureStep]:
    """Each step once, and before the steps within it."""
    for step in steps:
        yield step
        yield from as_written(step.children)


def depth_of(steps: Iterable[AdventureStep]) -> int:
    return max((1 + depth_of(step.children) for step in steps if step.children or step.is_group), default=0)


def length_of(steps: Iterable[AdventureStep]) -> int:
    """The number of steps with repeats written out, and dice at their most. An empty group counts as one."""
    return sum(
        max(0, parse_dice(step.repeat).most) * max(1, step.is_event + length_of(step.children)) for step in steps
    )
