"""An adventure as a campaign keeps it. Its steps have keys, so it can be rewritten while it is being played."""

import secrets
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, field

from witsend.core.errors import OutOfDate

MAX_WRITTEN_STEPS = 300
"""Each edit puts the whole adventure in the log."""
MAX_DEPTH = 20
"""Of groups within groups."""


def new_key() -> str:
    return secrets.token_hex(6)


class AdventureStep(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """As in a scenario file: an event to `do`, a saved horror to `use`, or with neither a group of `steps`."""

    key: str = field(default_factory=new_key)
    do: str = ""
    use: str = ""
    label: str = ""
    fields: dict[str, Any] = {}
    who: tuple[str, ...] = ()
    """Empty for everyone."""
    exceptions: dict[str, dict[str, Any]] = {}
    when: dict[str, str] = {}
    chance: float = 1.0
    repeat: int = 1
    steps: "tuple[AdventureStep, ...]" = ()

    @property
    def is_group(self) -> bool:
        return not (self.do or self.use)

    def __str__(self) -> str:
        return self.label or self.use or self.do.replace("-", " ") or "a group"


class Adventure(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: str = field(default_factory=new_key)
    title: str
    steps: tuple[AdventureStep, ...] = ()
    choices: dict[str, str] = {}
    gap: str = ""
    stop_at: str = ""

    def step(self, key: str) -> AdventureStep:
        for step in as_written(self.steps):
            if step.key == key:
                return step
        raise OutOfDate("That step is no longer in the adventure.")


class Cue(Struct, frozen=True):
    """One playing of a step."""

    adventure: str
    step: str
    played: int
    """How often the step had been played before, so that a stale page cannot play it twice."""


def depth_of(steps: Iterable[AdventureStep]) -> int:
    return max((1 + depth_of(step.steps) for step in steps if step.is_group), default=0)


def as_written(steps: Iterable[AdventureStep]) -> Iterator[AdventureStep]:
    """Each once, and a group before its steps."""
    for step in steps:
        yield step
        yield from as_written(step.steps)
