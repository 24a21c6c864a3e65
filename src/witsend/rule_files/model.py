"""What a rule file says, once it has been read and checked."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from witsend.core.actions.model import Actions, Threshold
from witsend.core.fields import Field
from witsend.core.roll_tables import RollTable


class Counter(Struct, frozen=True):
    """`start`, `low` and `high` are expressions."""

    field: Field
    start: str
    low: str | None
    high: str | None
    worse: Literal["high", "low"] | None
    each: str = ""
    """For a group: the list on the sheet that has a name for each member."""


class State(Struct, frozen=True):
    """A band or a milestone."""

    when: str | None
    """None for a milestone that only `reach` reaches."""
    help: str


class EventRules(Struct, frozen=True):
    help: str
    fields: Mapping[str, Field]
    every: str
    do: Actions = ()


class RuleFile(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    game: str
    source: str
    round_length: int
    sheet: Mapping[str, Field]
    counters: Mapping[str, Counter]
    former_names: Mapping[str, str]
    """For the fields and counters that give one under `was`."""
    bands: Mapping[str, State]
    milestones: Mapping[str, State]
    out_of_play: str | None
    events: Mapping[str, EventRules]
    thresholds: tuple[Threshold, ...]
    threshold_help: Mapping[str, str]
    tables: Mapping[str, RollTable]
    example: Mapping[str, Any] | None
    comparison: Mapping[str, Any] | None
