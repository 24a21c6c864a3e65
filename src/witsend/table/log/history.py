"""Reading the log as it now stands, with what was undone set aside and what was amended in its amended form."""

from collections.abc import Iterator

from msgspec import Struct

from witsend.core.errors import CampaignFileError, Refused
from witsend.store import Heads, Transaction
from witsend.table.commands.setup import Create
from witsend.table.log.entries import Action, Amend, Entry, NewEntry, Redo, Undo, read_entry
from witsend.table.play.do import Resume
from witsend.table.state.documents import Change, changed, changes_between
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
    """With `as_of`, the log as it read at that revision."""
    revised: dict[int, Action] = {}
    next_standing = None
    for row in transaction.newest_first():
        if as_of is not None and row.id > as_of:
            continue
        next_standing = row.heads.last_action if next_standing is None else next_standing
        entry, stands = read_entry(row.entry), row.id == next_standing
        if stands:
            next_standing = None
            revised = {action.id: action for action in entry.revisions} | revised if entry.revisions else revised
        yield Past(entry, revised.get(row.id, entry.action), stands)


def past_at(transaction: Transaction, entry_id: int, as_of: int | None = None) -> Past | None:
    """One entry as it read when `as_of` was the latest, or None if it had not been written yet."""
    return next((past for past in newest_first(transaction, as_of) if past.action.id == entry_id), None)


def touched_since(transaction: Transaction, after: int) -> list[int]:
    """The entries after this one, and the older ones that they take back, put back or amend, in order."""
    touched: set[int] = set()
    for entry in (entry_at(transaction, later) for later in range(after + 1, transaction.last_id() + 1)):
        moved = entry.action.command.entries if isinstance(entry.action.command, Undo | Redo) else ()
        for one in (entry, *(entry_at(transaction, number) for number in moved)):
            touched |= {action.id for action in (one.action, *one.revisions)}
    return sorted(touched)


def actions_since(transaction: Transaction, entry_id: int) -> list[Action]:
    """The actions that led from just before an entry to the present, oldest first."""
    actions = []
    for past in newest_first(transaction):
        if past.action.id < entry_id:
            break
        if past.stands and not isinstance(past.action.command, Amend):
            actions.append(past.action)
    return actions[::-1]


def entry_at(transaction: Transaction, entry_id: int) -> Entry:
    row = transaction.row(entry_id)
    if row is None:
        raise CampaignFileError(f"The campaign is damaged: entry {entry_id} is missing from its log.")
    return read_entry(row.entry)


def last_whole_action(transaction: Transaction) -> list[Entry]:
    """What undo would take back: an event together with the answers that came straight after it, oldest first."""
    entries = [entry_at(transaction, transaction.heads_after(transaction.last_id()).last_action)]
    if isinstance(entries[0].action.command, Create):
        raise Refused("There is nothing to undo.")
    while isinstance(answer := entries[0].action.command, Resume):
        earlier = entry_at(transaction, transaction.heads_after(entries[0].action.id - 1).last_action)
        origins = (
            earlier.action.command.origins.values()
            if isinstance(earlier.action.command, Resume)
            else [earlier.action.id]
        )
        if set(origins) != set(answer.origins.values()):
            break
        entries.insert(0, earlier)
    return entries


def undo(transaction: Transaction, entry_id: int) -> NewEntry:
    entries = last_whole_action(transaction)
    actions = [entry.action for entry in entries]
    done_by = " and ".join(dict.fromkeys(entry.author for entry in entries))
    command = Undo(entries=tuple(action.id for action in actions), of=_named(actions[0]), done_by=done_by)
    heads = Heads(transaction.heads_after(actions[0].id - 1).last_action, last_undo=entry_id)
    return NewEntry(Action(entry_id, command, changes=_net(transaction, taken_back(actions))), heads=heads)


def redo(transaction: Transaction, entry_id: int) -> NewEntry:
    undo_id = transaction.heads_after(entry_id - 1).last_undo
    undone = entry_at(transaction, undo_id).action if undo_id else None
    if not undone or not isinstance(undone.command, Undo):
        raise Refused("There is nothing to redo. Redo only follows an undo, before anything else is done.")
    command = Redo(entries=undone.command.entries, of=undone.command.of)
    heads = Heads(command.entries[-1], transaction.heads_after(undo_id - 1).last_undo)
    return NewEntry(Action(entry_id, command, changes=_net(transaction, taken_back([undone]))), heads=heads)


def taken_back(actions: list[Action]) -> tuple[Change, ...]:
    return tuple(change.reversed() for action in reversed(actions) for change in action.changes)


def _net(transaction: Transaction, changes: tuple[Change, ...]) -> tuple[Change, ...]:
    documents = transaction.documents()
    return changes_between(documents, changed(documents, changes))


def _named(action: Action) -> str:
    names = ", ".join(dict.fromkeys(result.character for result in action.results))
    return f"{action.command.title} ({names})" if names and names not in action.command.title else action.command.title
