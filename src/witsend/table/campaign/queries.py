"""The calls of `Campaign` that change nothing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from math import inf

from witsend.core.events import Event
from witsend.core.prices import Price
from witsend.core.rule_set import AnyRuleSet
from witsend.table.campaign.base import NONE, CampaignBase, Values
from witsend.table.log import history
from witsend.table.log.by_event import grouped_by_event
from witsend.table.log.history import Past
from witsend.table.play.requests import Exceptions, request_event
from witsend.table.state.current import EVERYONE, State
from witsend.table.views.bulletins import Bulletin, bulletins_for
from witsend.table.views.event_odds import Chances, chances_of
from witsend.table.views.reports import Report, log_for
from witsend.table.views.status import Status, status_for
from witsend.table.views.viewers import Viewer


class QueryMethods(CampaignBase):
    @property
    def rules(self) -> AnyRuleSet:
        with self._session.reading() as snapshot:
            return snapshot.state.rules

    def revision(self) -> int:
        """A number that differs whenever the history does: a cheap way to notice a write, or a swapped file."""
        with self._session.transaction() as transaction:
            return transaction.revision()

    def has_revision(self, revision: int) -> bool:
        """Whether the campaign is at this revision, or came to where it is by way of it."""
        with self._session.transaction() as transaction:
            return transaction.has_revision(revision)

    def last_entry(self) -> int:
        """The number of the latest entry in the log."""
        with self._session.transaction() as transaction:
            return transaction.last_id()

    def status(self, *who: str) -> Status:
        with self._session.reading() as snapshot:
            state, viewer = snapshot.state, self._session.viewer
            revision = self._session.last_seen = snapshot.transaction.revision()
            seen = state.among(name for name in state.characters if viewer.sees(state, name))
            return status_for(viewer, state, seen.party(who) if who else seen.characters.values(), revision)

    def log(
        self, who: str | None = None, *, limit: int | None = 20, after: int = 0, by_event: bool = False
    ) -> list[Report]:
        """The latest entries `after` the one of that number, oldest first. With `who`, only that character's part.

        With `by_event`, answers are told as part of the event that asked for them.
        """
        viewer = self._session.viewer
        with self._session.reading() as snapshot:
            self._session.last_seen = snapshot.transaction.revision()
            newest_first = takewhile(lambda past: past.action.id > after, history.newest_first(snapshot.transaction))
            entries = grouped_by_event(newest_first) if by_event else newest_first
            departed = history.departed(snapshot.transaction, snapshot.documents) if who and viewer.is_gm else ()
            return log_for(
                viewer,
                snapshot.state,
                entries,
                who,
                limit,
                departed=departed,
                without_idle_waits=by_event and not viewer.is_gm,
            )

    @contextmanager
    def history(self) -> Iterator[tuple[State, Iterator[Past]]]:
        """The state and every entry, newest first and unfiltered, for building an export on."""
        self._session.insist_on_gm()
        with self._session.reading() as snapshot:
            yield snapshot.state, history.newest_first(snapshot.transaction)

    def departed(self) -> list[str]:
        """The names of the characters who were removed. The log still has their history."""
        self._session.insist_on_gm()
        with self._session.reading() as snapshot:
            return history.departed(snapshot.transaction, snapshot.documents)

    def bulletins(self, viewers: Iterable[Viewer], after: int | None = None) -> list[Bulletin]:
        """What has changed for each viewer since an entry, undos and amendments included, and what they now owe."""
        self._session.insist_on_gm()
        with self._session.reading() as snapshot:
            since = snapshot.transaction.last_id() if after is None else after
            return bulletins_for(list(viewers), snapshot.state, snapshot.transaction, since)

    def odds(
        self,
        event: Event | str,
        /,
        *who: str,
        fields: Values = NONE,
        exceptions: Exceptions = NONE,
        choose: Values = NONE,
        patience: float = inf,
    ) -> Chances:
        """The chances of what `do` would do. Refused if they take more than `patience` seconds to work out."""
        state = self.state()
        return chances_of(state, request_event(state, event, who or [EVERYONE], fields, exceptions, choose), patience)

    def cost(self, who: str) -> Price:
        """What a character pays for the traits of these rules."""
        state = self.state()
        return state.rules.sheet_price(state.character(who).sheet)
