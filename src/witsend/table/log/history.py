"""Reading the log as it now stands, with what was undone set aside and what was amended in its amended form."""

from collections.abc import Iterator

from msgspec import Struct

from witsend.core.errors import CampaignFileError
from witsend.core.names import folded
from witsend.store import PastRow, Transaction
from witsend.table.commands.party import Remove
from witsend.table.log.entries import Action, Entry, Redo, Undo, read_entry
from witsend.table.log.revisions import read_revision
from witsend.table.state.documents import Documents, folder_of
from witsend.table.state.results import Result


class Past(Struct, frozen=True):
    entry: Entry
    action: Action
    """The entry's action as last amended."""
    stands: bool = True
    """False for an undone action, and for an undo or redo itself."""
    gathered: tuple[Result, ...] = ()
    """Its results together with those of its answers, where these are told as one."""

    @property
    def results(self) -> tuple[Result, ...]:
        return self.gathered or self.action.results


def newest_first(transaction: Transaction, as_of: int | None = None) -> Iterator[Past]:
    """With `as_of`, the log as it read when that entry was the latest."""
    return map(_past, transaction.newest_first(as_of))


def past_at(transaction: Transaction, entry_id: int, as_of: int | None = None) -> Past | None:
    """One entry as it read when `as_of` was the latest, or None if it had not been written yet."""
    row = transaction.past_row(entry_id, as_of)
    return _past(row) if row else None


def touched_since(transaction: Transaction, after: int) -> list[int]:
    """The entries after this one, and the older ones that they take back, put back or amend, in order."""
    return sorted({*transaction.touched_since(after), *range(after + 1, transaction.last_id() + 1)})


def last_change(transaction: Transaction, key: str, before: int) -> Action | None:
    """The latest standing action before an entry that changed this document."""
    while found := transaction.last_about(key, before):
        past = past_at(transaction, found)
        if past and past.stands and any(change.key == key for change in past.action.changes):
            return past.action
        before = found
    return None


def departed(transaction: Transaction, documents: Documents) -> list[str]:
    """The names under which characters were removed, and which nobody has now."""
    end = transaction.last_id() + 1
    gone = (key for key in transaction.subjects_between(0, end) if folder_of(key) == "profile" and key not in documents)
    last = (last_change(transaction, key, end) for key in gone)
    return sorted((action.command.name for action in last if action and isinstance(action.command, Remove)), key=folded)


def entry_at(transaction: Transaction, entry_id: int) -> Entry:
    """As it was written."""
    row = transaction.row(entry_id)
    if row is None:
        raise CampaignFileError(f"The campaign is damaged: entry {entry_id} is missing from its log.")
    return read_entry(row.entry)


def _past(row: PastRow) -> Past:
    entry = read_entry(row.entry)
    action = read_revision(row.revision).applied_to(entry.action) if row.revision else entry.action
    return Past(entry, action, not (row.undone or isinstance(action.command, Undo | Redo)))
