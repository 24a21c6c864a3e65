"""One person's access to a campaign file: reading what they may see, and writing each command exactly once."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

import msgspec

from witsend.core.errors import CampaignFileError, InvalidInput, OutOfDate, Refused, quoted
from witsend.store import DAMAGED, CampaignFile, Transaction
from witsend.store.backups import back_up_if_due
from witsend.table.log.append import append
from witsend.table.log.entries import Action, AnyCommand, Entry, NewEntry, read_entry
from witsend.table.log.history import Past
from witsend.table.play.dice_sources import PeopleAtTheTable
from witsend.table.state.codec import StateCodec
from witsend.table.state.current import State
from witsend.table.state.documents import Documents, changed, changes_between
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
    codec: StateCodec = field(default_factory=StateCodec)

    def run(self, command: AnyCommand, people: PeopleAtTheTable | None = None) -> NewEntry:
        people, entry = people or PeopleAtTheTable(), self.transaction.last_id() + 1
        done = command.apply(self.state, entry, people)
        people.refuse_surplus()
        changes = changes_between(self.documents, self.codec.documents(self.state))
        return NewEntry(Action(entry, command, done.results, done.remarks, changes))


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
    exact_names: bool = False
    campaign_id: str | None = None
    """Of the campaign that the caller means, in case another has taken its place."""

    def insist_on_gm(self) -> None:
        if not self.viewer.is_gm:
            raise Refused("Only the GM can do that.")

    def reading(self) -> AbstractContextManager[Snapshot]:
        return self._snapshot(self.file.reading())

    def transaction(self) -> AbstractContextManager[Transaction]:
        """For reading without the cost of decoding the state."""
        return self._checked(self.file.reading())

    def write(self, work: Work, *, for_players: bool = False, unless_stale: bool = False) -> Report:
        """Do the work and log it, all or nothing. A request that was already done gives its report again."""
        if not for_players:
            self.insist_on_gm()
        with self._snapshot(self.file.writing()) as snapshot:
            transaction = snapshot.transaction
            if self.request_id and (row := transaction.row_for_request(self.request_id)):
                return self._report(snapshot.state, read_entry(row.entry), [])
            up_to_date = self.last_seen in (None, transaction.revision())
            if unless_stale and not up_to_date:
                raise OutOfDate("The campaign has changed since you last looked. Look again, then repeat this.")
            written = work(snapshot)
            entry = log(transaction, written, self.author, self.request_id)
            report = self._report_of(snapshot, entry, written)
            campaign_id, revision = transaction.campaign_id(), transaction.revision()
        self._back_up(campaign_id, entry, report)
        if up_to_date:  # someone else's entry in between stays unseen until the caller looks
            self.last_seen = revision
        return report

    def preview(self, work: Work) -> Report:
        """The report that `write` would give."""
        self.insist_on_gm()
        with self.reading() as snapshot:
            self.last_seen = snapshot.transaction.revision()
            written = work(snapshot)
            return self._report_of(snapshot, _entry(written, self.author), written)

    @contextmanager
    def _snapshot(self, opening: AbstractContextManager[Transaction]) -> Iterator[Snapshot]:
        with self._checked(opening) as transaction:
            documents, codec = transaction.documents(), StateCodec()
            state = codec.state(documents)
            state.exact_names = self.exact_names
            yield Snapshot(transaction, documents, state, codec)

    @contextmanager
    def _checked(self, opening: AbstractContextManager[Transaction]) -> Iterator[Transaction]:
        try:
            with opening as transaction:
                if self.campaign_id is not None and self.campaign_id != transaction.campaign_id():
                    raise OutOfDate("That was meant for another campaign, so nothing was done. Reload the page.")
                yield transaction
        except msgspec.DecodeError as error:
            raise CampaignFileError(f"{self.file.path} {DAMAGED} ({error})") from error
        except UnicodeEncodeError as error:
            raise InvalidInput(f"{quoted(error.object)} is not valid text. Type it again.") from None

    def _back_up(self, campaign_id: str, entry: Entry, report: Report) -> None:
        """The entry is already safe, so a failure here is only a remark."""
        try:
            back_up_if_due(self.file, campaign_id, entry.action.id, datetime.fromisoformat(entry.at))
        except CampaignFileError as error:
            if self.viewer.is_gm:
                report.remarks += (f"No automatic backup was made: {error}",)

    def _report_of(self, snapshot: Snapshot, entry: Entry, written: NewEntry) -> Report:
        after = snapshot.codec.state(changed(snapshot.documents, entry.action.changes))
        report = self._report(after, entry, [new for old, new in written.revised if not new.tells_the_same(old)])
        if self.viewer.is_gm and report.kind in ("undo", "redo", "amend"):
            report.results = net_effect(snapshot.codec.state(snapshot.documents), after)
        return report

    def _report(self, state: State, entry: Entry, revised: list[Action]) -> Report:
        report = report_for(self.viewer, state, Past(entry, entry.action))
        later = [seen for action in revised if (seen := report_for(self.viewer, state, Past(entry, action)))]
        if report is None:
            return later[0] if later else Report("Done", entry.at, [])
        report.revised = later
        return report


def log(transaction: Transaction, written: NewEntry, author: str, request_id: str | None = None) -> Entry:
    entry = _entry(written, author)
    try:
        append(transaction, entry, (new for _, new in written.revised), request_id)
    except msgspec.ValidationError as error:
        raise InvalidInput(f"An argument is of the wrong type: {error}.") from None
    return entry


def _entry(written: NewEntry, author: str) -> Entry:
    return Entry(datetime.now(UTC).isoformat(timespec="seconds"), author, written.action)
