"""One person's way into a campaign file: reading what they may see, and writing each command exactly once."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec

from witsend.core.errors import CampaignFileError, InvalidInput, OutOfDate, Refused, quoted
from witsend.store import DAMAGED, CampaignFile, Heads, LogRow, Transaction
from witsend.store.backups import back_up
from witsend.table.log.entries import Action, AnyCommand, Entry, NewEntry, read_entry
from witsend.table.log.history import Past, actions_since, entry_at
from witsend.table.play.dice_sources import PeopleAtTheTable
from witsend.table.state.current import State
from witsend.table.state.documents import Documents, changed, changes_between, documents_of, state_of, written_by
from witsend.table.views.net_effect import net_effect
from witsend.table.views.reports import Report, report_for
from witsend.table.views.viewers import GM, Viewer


@dataclass
class Snapshot:
    """The campaign inside one transaction."""

    transaction: Transaction
    documents: Documents
    """The state as it is stored, which running a command leaves alone."""
    state: State
    revision: int

    def run(self, command: AnyCommand, people: PeopleAtTheTable | None = None) -> NewEntry:
        people = people or PeopleAtTheTable(())
        done = command.apply(self.state, self.revision + 1, people)
        people.refuse_surplus()
        changes = changes_between(self.documents, documents_of(self.state))
        return NewEntry(Action(self.revision + 1, command, done.results, done.remarks, changes))


Work = Callable[[Snapshot], NewEntry]


@dataclass
class Session:
    file: CampaignFile
    viewer: Viewer = GM
    author: str = "gm"
    request_id: str | None = None
    last_seen: int | None = None
    guards_edits: bool = False
    """The caller works from a page, so an override typed there must not put an old value back."""

    def insist_on_gm(self) -> None:
        if not self.viewer.is_gm:
            raise Refused("Only the GM can do that.")

    @contextmanager
    def reading(self) -> Iterator[Snapshot]:
        with self._snapshot(self.file.reading()) as snapshot:
            yield snapshot

    def write(self, work: Work, *, for_players: bool = False, unless_stale: bool = False) -> Report:
        """Do the work and log it, all or nothing. A request that was already done gives its report again."""
        if not for_players:
            self.insist_on_gm()
        with self._snapshot(self.file.writing()) as snapshot:
            if self.request_id and (row := snapshot.transaction.row_for_request(self.request_id)):
                return self._report(snapshot.state, read_entry(row.entry), [])
            if unless_stale and self.last_seen not in (None, snapshot.revision):
                raise OutOfDate("The campaign has changed since you last looked. Look again, then repeat this.")
            written = work(snapshot)
            entry = _entry(written, self.author)
            row = _row(entry, written.heads, self.request_id)
            report = self._report_of(snapshot, entry)
            previous = entry_at(snapshot.transaction, snapshot.revision)
            _append(snapshot.transaction, row, entry.action)
        self._back_up_hourly(previous, entry, report)
        # Someone else's entry in between stays unseen until the caller looks.
        if self.last_seen in (None, snapshot.revision):
            self.last_seen = written.action.id
        return report

    def rehearse(self, work: Work) -> Report:
        """The report that `write` would give."""
        self.insist_on_gm()
        with self.reading() as snapshot:
            self.last_seen = snapshot.revision
            return self._report_of(snapshot, _entry(work(snapshot), self.author))

    @contextmanager
    def _snapshot(self, opening: AbstractContextManager[Transaction]) -> Iterator[Snapshot]:
        try:
            with opening as transaction:
                documents = transaction.documents()
                yield Snapshot(transaction, documents, state_of(documents), transaction.last_id())
        except msgspec.DecodeError as error:
            raise CampaignFileError(f"{self.file.path} {DAMAGED} ({error})") from error
        except UnicodeEncodeError as error:
            raise InvalidInput(f"{quoted(error.object)} is not valid text. Type it again.") from None

    def _back_up_hourly(self, previous: Entry, entry: Entry, report: Report) -> None:
        """With the first entry of each hour. The entry is already safe, so a failure here is only a remark."""
        now = datetime.fromisoformat(entry.at)
        if not previous.at.startswith(f"{now:%Y-%m-%dT%H}"):
            try:
                back_up(self.file, now)
            except CampaignFileError as error:
                if self.viewer.is_gm:
                    report.remarks += (f"No automatic backup was made: {error}",)

    def _report_of(self, snapshot: Snapshot, entry: Entry) -> Report:
        """Before the entry is appended, while the log still holds what it revises."""
        after = state_of(changed(snapshot.documents, entry.action.changes))
        before = actions_since(snapshot.transaction, entry.revisions[0].id) if entry.revisions else []
        revised = [new for old, new in zip(before, entry.revisions, strict=True) if not new.tells_the_same(old)]
        report = self._report(after, entry, revised)
        if self.viewer.is_gm and report.kind in ("undo", "redo", "amend"):
            report.results = net_effect(state_of(snapshot.documents), after)
        return report

    def _report(self, state: State, entry: Entry, revised: list[Action]) -> Report:
        report = report_for(self.viewer, state, Past(entry, entry.action))
        later = [seen for action in revised if (seen := report_for(self.viewer, state, Past(entry, action)))]
        if report is None:
            return later[0] if later else Report("Done", entry.at, [])
        report.revised = later
        return report


def append(transaction: Transaction, written: NewEntry, author: str) -> None:
    """Log it with no report, as for the first entry of a new file."""
    _append(transaction, _row(_entry(written, author), written.heads), written.action)


def _entry(written: NewEntry, author: str) -> Entry:
    return Entry(datetime.now(UTC).isoformat(timespec="seconds"), author, written.action, written.revisions)


def _row(entry: Entry, heads: Heads | None = None, request_id: str | None = None) -> LogRow:
    # Keys keep their order, since a replay has to take names and fields in the order that they were given.
    stored = msgspec.json.encode(entry)
    try:
        read_entry(stored)  # constructors check no types, and a caller's slip must not make the log unreadable
    except msgspec.ValidationError as error:
        raise InvalidInput(f"An argument is of the wrong type: {error}.") from None
    return LogRow(entry.action.id, request_id, heads or Heads(entry.action.id), stored)


def _append(transaction: Transaction, row: LogRow, action: Action) -> None:
    transaction.append(row)
    transaction.put(written_by(action.changes))
