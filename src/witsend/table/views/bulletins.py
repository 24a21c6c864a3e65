"""What to tell a viewer who is sent messages, such as a chat channel, to bring them up to date."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from witsend.store import Transaction
from witsend.table.log.history import past_at, touched_since
from witsend.table.state.current import State
from witsend.table.views.reports import Report, report_for
from witsend.table.views.status import Pending, pending_for, question_for
from witsend.table.views.viewers import SCREEN, Viewer


class News(Struct, frozen=True):
    """An entry that reads differently from before. None is an entry that the viewer could not see, or no longer can."""

    before: Report | None
    now: Report | None


class Bulletin(Struct, frozen=True):
    """Entry numbers are for the bot that sends it. Gaps in them would give a secret away, so the viewer gets none."""

    revision: int
    news: dict[int, News]
    """By entry, oldest first."""
    waiting: list[Pending]
    """What the viewer can answer. For the screen, it is what the players owe in events that everyone knows of."""


def bulletins_for(viewers: Iterable[Viewer], state: State, transaction: Transaction, after: int) -> list[Bulletin]:
    """Each entry is read once, and its facts are shared by all the viewers."""
    last = transaction.last_id()
    bulletins = [(viewer, Bulletin(last, {}, list(_waiting_for(viewer, state)))) for viewer in viewers]
    for entry in sorted(touched_since(transaction, after)):
        pasts = past_at(transaction, entry, after), past_at(transaction, entry, last)
        for viewer, bulletin in bulletins:
            before, now = (report_for(viewer, state, past) if past else None for past in pasts)
            if before != now:
                bulletin.news[entry] = News(before, now)
    return [bulletin for _, bulletin in bulletins]


def _waiting_for(viewer: Viewer, state: State) -> Iterator[Pending]:
    return _owed_openly(state) if viewer == SCREEN else pending_for(viewer, state, state.characters.values())


def _owed_openly(state: State) -> Iterator[Pending]:
    for name, character in state.characters.items():
        underway, pause = character.underway, character.standing_for("table").pause
        known = underway and SCREEN.sees(state, name, underway.audience)
        if underway and known and pause and (question := question_for(SCREEN, SCREEN.detail(state), pause.question)):
            yield Pending(name, underway.title, question, underway.ticket)
