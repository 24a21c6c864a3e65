"""What a file turned out to hold, in the terms of one rule set."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from witsend.core.events import Event
from witsend.core.roll_tables import RollTable


class FoundCharacter(Struct, frozen=True):
    name: str
    sheet: Mapping[str, object]
    """Only the fields that the file speaks for."""
    counters: Mapping[str, int] = {}
    """Where a new character starts. One already in play keeps their own."""
    remarks: tuple[str, ...] = ()
    """What the GM should know: figures that disagree, things left out."""
    lacks: tuple[str, ...] = ()
    """Fields that the file would give if the character had them, such as a trait that is not in its list."""


class HorrorSettings(Struct, frozen=True):
    """How a saved horror is run at the table."""

    audience: Literal["table", "player", "gm"] = "table"
    choices: Mapping[str, str] = {}


class Contents(Struct, frozen=True):
    kind: str
    """For people: 'GCS character (version 5)'."""
    characters: tuple[FoundCharacter, ...] = ()
    horrors: Mapping[str, Event] = {}
    tables: tuple[RollTable, ...] = ()
    remarks: tuple[str, ...] = ()
    rule_file: str = ""
    """The text of a whole rule set, which a layer above reads."""
    horror_settings: Mapping[str, HorrorSettings] = {}
