"""The log retold for one viewer: a chapter for each game night, and an arc for each character."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from msgspec import Struct, field

from witsend.core.names import capitalised, public_name
from witsend.table.commands.overrides import Set
from witsend.table.commands.setup import Narrate, StartNight
from witsend.table.exports.recaps.arcs import Arc, ArcTracker
from witsend.table.log.by_event import grouped_by_event
from witsend.table.log.history import Past
from witsend.table.play.do import Do
from witsend.table.state.current import State
from witsend.table.state.results import Result
from witsend.table.views.reports import results_for
from witsend.table.views.tellings import Telling, telling_for
from witsend.table.views.viewers import Viewer

_BETWEEN_EVENINGS = timedelta(hours=8)
"""Until the GM marks a game night, a pause this long starts a new chapter."""


class Passage(Struct, frozen=True):
    """An event with what it changed or, with no title, the GM's own words."""

    title: str
    paragraphs: tuple[str, ...] = ()
    changes: tuple[tuple[str, str], ...] = ()
    """Who, and how. Those who fared alike are named together."""


class Chapter(Struct):
    title: str
    date: str
    night: int | None = None
    passages: list[Passage] = []
    uneventful: Counter[str] = field(default_factory=Counter)
    """How often each event with no title of its own changed nothing. Rests and waits are not counted."""

    @property
    def heading(self) -> str:
        return f"Night {self.night}: {self.title}".removesuffix(": ") if self.night else self.date

    @property
    def closing(self) -> str:
        events = [title if times == 1 else f"{title} ({times} times)" for title, times in self.uneventful.items()]
        if events:
            return f"Along the way: {', '.join(events)}."
        return "" if self.passages else "Nothing to tell yet."


class Chronicle(Struct, frozen=True):
    cast: str
    """'With Ada, Bram and Cleo'."""
    chapters: list[Chapter]
    arcs: list[Arc]


def chronicle_for(viewer: Viewer, state: State, newest_first: Iterable[Past], *, last_night: bool) -> Chronicle:
    chronicler = _Chronicler(viewer, state)
    for past in reversed([past for past in grouped_by_event(newest_first) if past.stands and not past.action.struck]):
        chronicler.read(past, forgetting=last_night)
    chapters = [chapter for chapter in chronicler.chapters if chapter.passages or chapter.uneventful]
    cast = [name for name in state.characters if viewer.sees(state, name)]
    return Chronicle(
        f"With {_listed(cast)}" if cast else "", chapters or chronicler.chapters[-1:], list(chronicler.arcs())
    )


class _Chronicler:
    """Reads the log from its start, and remembers only what the viewer was shown."""

    def __init__(self, viewer: Viewer, state: State) -> None:
        self.viewer, self.state, self.detail = viewer, state, viewer.detail(state)
        self.chapters: list[Chapter] = []
        self._taking_time = {public_name(event) for event in state.rules.events if event.takes_time}
        self._nights = 0
        self._last_seen: datetime | None = None
        self._trackers = {name: ArcTracker(state, character) for name, character in state.characters.items()}

    def read(self, past: Past, *, forgetting: bool) -> None:
        """With `forgetting`, a new chapter takes the place of those before it."""
        command, at = past.action.command, datetime.fromisoformat(past.entry.at)
        results = results_for(self.viewer, self.state, past) if isinstance(command, Do | Set) else ()
        told = [(result, telling) for result in results if (telling := telling_for(self.viewer, self.state, result))]
        if not (told or isinstance(command, StartNight | Narrate)):
            return
        after_a_pause = self._last_seen is None or (not self._nights and at - self._last_seen >= _BETWEEN_EVENINGS)
        if isinstance(command, StartNight) or after_a_pause:
            if forgetting:
                self.chapters = []
                for tracker in self._trackers.values():
                    tracker.start_again()
            self._start_chapter(command, at)
        self._last_seen = at
        if isinstance(command, Narrate):
            self.chapters[-1].passages.append(Passage("", tuple(filter(str.strip, command.text.splitlines()))))
        elif isinstance(command, Do | Set):
            self._tell(command, told)

    def _start_chapter(self, command: object, at: datetime) -> None:
        date = f"{at.astimezone():%Y-%m-%d}"
        if isinstance(command, StartNight):
            self._nights += 1
            self.chapters.append(Chapter(command.called, date, self._nights))
        else:
            self.chapters.append(Chapter("", date))

    def _tell(self, command: Do | Set, told: list[tuple[Result, Telling]]) -> None:
        chapter, title = self.chapters[-1], command.title if isinstance(command, Do) else "Meanwhile"
        cause = f"{title}, night {chapter.night}" if chapter.night else title
        alike: dict[str, list[str]] = {}
        for result, telling in told:
            if changes := self._changes(result, telling, cause if isinstance(command, Do) else ""):
                alike.setdefault(capitalised(", ".join(changes)), []).append(result.character)
        if alike or (isinstance(command, Do) and (command.called or command.horror)):
            changes_told = tuple((_listed(names), how) for how, names in alike.items())
            chapter.passages.append(Passage(title, changes=changes_told))
        elif isinstance(command, Do) and command.event not in self._taking_time:
            chapter.uneventful[title] += 1

    def _changes(self, result: Result, telling: Telling, cause: str) -> list[str]:
        account = result.believed.get(self.viewer.audience_for(result.character), result.account)
        if not account or self.detail == "nothing":
            return []
        return list(dict.fromkeys((*telling.changes, *self._trackers[result.character].follow(account, cause))))

    def arcs(self) -> Iterator[Arc]:
        for name, character in self.state.characters.items():
            if self.viewer.sees(self.state, name) and self.detail != "nothing":
                standing = character.standing_for(self.viewer.audience_for(name))
                yield self._trackers[name].arc(standing, with_numbers=self.detail == "numbers")


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
