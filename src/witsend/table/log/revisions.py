"""An action as an amendment left it, stored as its differences from the action that was first written."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct, ValidationError, json

from witsend.table.log.entries import Action, AnyCommand, Spare
from witsend.table.state.documents import Change
from witsend.table.state.results import Result

Part = TypeVar("Part", Result, Change)


class Revision(Struct, frozen=True, omit_defaults=True):
    """A number among the results or changes stands for the original's at that place."""

    id: int
    command: AnyCommand | None = None
    results: tuple[Result | int, ...] = ()
    remarks: tuple[str, ...] = ()
    changes: tuple[Change | int, ...] = ()
    spare: tuple[Spare, ...] = ()
    struck: bool = False

    def applied_to(self, original: Action) -> Action:
        results, changes = _expanded(self.results, original.results), _expanded(self.changes, original.changes)
        command = self.command or original.command
        return Action(self.id, command, results, self.remarks, changes, self.spare, self.struck)


def revision_of(original: Action, revised: Action) -> Revision:
    command = None if revised.command == original.command else revised.command
    results, changes = _shortened(revised.results, original.results), _shortened(revised.changes, original.changes)
    return Revision(revised.id, command, results, revised.remarks, changes, revised.spare, revised.struck)


def read_revision(stored: bytes) -> Revision:
    return json.decode(stored, type=Revision)


def _shortened(parts: Sequence[Part], originals: Sequence[Part]) -> tuple[Part | int, ...]:
    return tuple(originals.index(part) if part in originals else part for part in parts)


def _expanded(parts: Sequence[Part | int], originals: Sequence[Part]) -> tuple[Part, ...]:
    if any(isinstance(part, int) and not 0 <= part < len(originals) for part in parts):
        raise ValidationError("An amendment refers to a part that its entry does not have")
    return tuple(originals[part] if isinstance(part, int) else part for part in parts)
