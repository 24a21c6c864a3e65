"""Taking back the last action, and putting it back."""

from witsend.core.errors import Refused
from witsend.store import Transaction
from witsend.table.commands.setup import Create
from witsend.table.log.entries import Action, NewEntry, Redo, Undo
from witsend.table.log.history import entry_at
from witsend.table.state.documents import Change


def undo(transaction: Transaction) -> NewEntry:
    """An answer is an action of its own, so a mistyped die is taken back without those typed before it."""
    latest = transaction.last_id()
    entry = entry_at(transaction, transaction.heads_after(latest).last_action)
    if isinstance(entry.action.command, Create):
        raise Refused("There is nothing to undo.")
    command = Undo(entries=(entry.action.id,), of=_named(entry.action), done_by=entry.author)
    return NewEntry(Action(latest + 1, command, changes=_reversed(entry.action)))


def redo(transaction: Transaction) -> NewEntry:
    latest = transaction.last_id()
    undo_id = transaction.heads_after(latest).last_undo
    undone = entry_at(transaction, undo_id).action if undo_id else None
    if not undone or not isinstance(undone.command, Undo):
        raise Refused("There is nothing to redo. Redo only follows an undo, before anything else is done.")
    command = Redo(entries=undone.command.entries, of=undone.command.of)
    return NewEntry(Action(latest + 1, command, changes=_reversed(undone)))


def _reversed(action: Action) -> tuple[Change, ...]:
    return tuple(change.reversed() for change in action.changes)


def _named(action: Action) -> str:
    title = action.command.title
    names = ", ".join(dict.fromkeys(result.character for result in action.results))
    events = ", ".join(dict.fromkeys(result.title for result in action.results if result.origin not in (0, action.id)))
    title = f"{title} to {events}" if events else title
    return f"{title} ({names})" if names and names not in title else title
