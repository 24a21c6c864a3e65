"""Appending an entry to the log, together with all that the file derives from it."""

from collections.abc import Iterable

from msgspec import json

from witsend.store import Heads, LogRow, Transaction
from witsend.table.log.entries import Action, Entry, Redo, Undo, read_entry
from witsend.table.log.history import entry_at
from witsend.table.log.revisions import read_revision, revision_of
from witsend.table.log.subjects import subjects_of
from witsend.table.state.documents import written_by


def append(
    transaction: Transaction, entry: Entry, revised: Iterable[Action] = (), request_id: str | None = None
) -> None:
    """`revised` are the earlier actions as this entry's amendment leaves them."""
    action, command = entry.action, entry.action.command
    # Keys keep their order, since a replay has to take names and fields in the order that they were given.
    stored = json.encode(entry)
    read_entry(stored)  # constructors check no types, and a caller's slip must not make the log unreadable
    transaction.append(LogRow(action.id, request_id, _heads_after(transaction, action), stored))
    transaction.put(written_by(action.changes))
    transaction.index(action.id, subjects_of(action))
    for moved in command.entries if isinstance(command, Undo | Redo) else ():
        transaction.mark_undone(moved, action.id, undone=isinstance(command, Undo))
    for earlier in revised:
        revision = json.encode(revision_of(entry_at(transaction, earlier.id).action, earlier))
        read_revision(revision)
        transaction.add_revision(earlier.id, action.id, revision)
        transaction.index(earlier.id, subjects_of(earlier))


def _heads_after(transaction: Transaction, action: Action) -> Heads:
    command = action.command
    if isinstance(command, Undo):
        return Heads(transaction.heads_after(command.entries[0] - 1).last_action, last_undo=action.id)
    if isinstance(command, Redo):
        undo = transaction.heads_after(action.id - 1).last_undo
        return Heads(command.entries[-1], transaction.heads_after(undo - 1).last_undo)
    return Heads(action.id)
