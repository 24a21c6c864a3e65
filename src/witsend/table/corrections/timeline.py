"""The actions that led to the present, looked up through the file's index so that no more is read than is needed."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from witsend.store import Transaction
from witsend.table.log.entries import Action, Amend
from witsend.table.log.history import last_change, past_at
from witsend.table.log.subjects import is_document
from witsend.table.state.documents import Documents, with_written, written_by

_ACTIONS_KEPT = 256


class Timeline:
    """Each action is as last amended. Those that were undone, and corrections themselves, are left out."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self.last_id = transaction.last_id()
        self.documents = transaction.documents()
        """The present state."""
        self.action = lru_cache(_ACTIONS_KEPT)(self._action)

    def about(self, subjects: Collection[str], after: int, before: int | None = None) -> Iterator[Action]:
        """Oldest first. It can include an action that was about them only before it was amended."""
        while (found := self._transaction.next_about(subjects, after)) and (before is None or found < before):
            if action := self.action(found):
                yield action
            after = found

    def documents_before(self, entry: int) -> Documents:
        return self._refreshed(self.documents, self._transaction.subjects_between(entry - 1, self.last_id + 1), entry)

    def moved_on(self, documents: Documents, after: int, before: int) -> Documents:
        """From the documents just after one entry, those just before a later one."""
        if before == after + 1:
            return documents
        return self._refreshed(documents, self._transaction.subjects_between(after, before), before)

    def _refreshed(self, documents: Documents, subjects: list[str], before: int) -> Documents:
        return with_written(documents, {key: self._document(key, before) for key in subjects if is_document(key)})

    def _document(self, key: str, before: int) -> bytes | None:
        action = last_change(self._transaction, key, before)
        return written_by(action.changes)[key] if action else None

    def _action(self, entry: int) -> Action | None:
        past = past_at(self._transaction, entry)
        return past.action if past and past.stands and not isinstance(past.action.command, Amend) else None
