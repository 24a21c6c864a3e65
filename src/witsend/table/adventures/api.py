"""`Campaign.adventures`."""

from collections.abc import Callable
from datetime import UTC, datetime
from random import Random
from typing import Any

from witsend.adventure.model import MAX_REACTIONS, MAX_STEPS, Adventure, length_of
from witsend.core.errors import InvalidInput, OutOfDate, Refused, quoted
from witsend.core.game_time import format_duration
from witsend.core.names import find_name, folded
from witsend.table.adventures.playthrough import Playthrough
from witsend.table.adventures.questions import retreat
from witsend.table.adventures.up_next import NextEvent, PickWanted, UpNext
from witsend.table.commands.adventures import (
    ForgetAdventure,
    LoadAdventures,
    RestartAdventure,
    SaveAdventure,
    SkipStep,
    fresh_cue,
    progress_of,
)
from witsend.table.log.entries import AnyCommand, NewEntry
from witsend.table.session import Session, Snapshot
from witsend.table.state.adventures import Cue
from witsend.table.state.current import State
from witsend.table.views.reports import Report


class Adventures:
    """Only the GM may use these. Each edit and each move is an entry in the log, which `undo` takes back."""

    def __init__(self, session: Session, do: Callable[..., Report]) -> None:
        self._session = session
        self._do = do

    def all(self) -> list[Adventure]:
        """By title."""
        return sorted(self._state().adventures.values(), key=lambda one: (folded(one.title), one.key))

    def find(self, title: str = "") -> Playthrough:
        """By its title or the start of that. With none, the adventure that was last played or edited."""
        state = self._state()
        if not state.adventures:
            raise Refused("The campaign has no adventure yet. Load a scenario file, or plan one on the web table.")
        by_recency = sorted(state.adventures.values(), key=lambda one: progress_of(state, one.key).last_entry)
        by_title = {one.title: one for one in by_recency}
        found = by_title[find_name("adventure", title, by_title, prefix=True)] if title else by_recency[-1]
        return Playthrough(state, found.key)

    def under_way(self) -> Playthrough | None:
        """The adventure that was last played or edited, if it has begun and is not over."""
        latest = self.find() if self.all() else None
        return latest if latest and latest.progress.has_begun and not latest.is_over else None

    def get(self, key: str) -> Playthrough:
        return Playthrough(self._state(), key)

    # Editing

    def save(self, adventure: Adventure, change: str = "") -> Report:
        """`change` says what is new, for the log."""
        return self._write(lambda state: _saving(state, adventure, change))

    def load(self, *adventures: Adventure) -> Report:
        """Save several at once. If the one that is open is loaded again as it is, nothing is written."""
        if self.all() and adventures == ((latest := self.find().adventure),):
            return Report(f"No change: {latest.title} is loaded already", datetime.now(UTC).isoformat(), [])
        return self._write(lambda state: LoadAdventures(adventures=adventures))

    def revise(self, key: str, revise: Callable[[Adventure], Adventure], change: str = "") -> Report:
        """`revise` is given the adventure as it is at that moment, so nobody else's edit is lost."""
        return self._write(lambda state: _saving(state, revise(state.adventure(key)), change))

    def restart(self, key: str) -> Report:
        return self._write(lambda state: RestartAdventure(key=key))

    def end(self, key: str) -> Report:
        """The party leaves, whatever is left to play."""

        def command(state: State) -> AnyCommand:
            if (playthrough := Playthrough(state, key)).is_over:
                raise Refused(f"{playthrough.adventure.title}: {playthrough.summary}")
            return retreat(Cue(key, "", playthrough.progress.moves), playthrough.adventure)

        return self._write(command)

    def forget(self, key: str) -> Report:
        return self._write(lambda state: ForgetAdventure(key=key))

    # Playing. Each takes the cue of what is up next, and refuses one that is stale.

    def decide(self, cue: Cue, *answer: str, seed: int | None = None) -> Report:
        """Say which way was taken, how many times or for whom. With no answer, it is rolled."""

        def command(state: State) -> AnyCommand:
            if isinstance(asked := _up_next(state, cue), NextEvent):
                raise InvalidInput(f"There is nothing to decide now: {asked.title} is next. Play it, or skip it.")
            return asked.decide(answer, Random(seed))

        return self._write(command)

    def skip(self, cue: Cue) -> Report:
        def command(state: State) -> AnyCommand:
            if not isinstance(asked := _up_next(state, cue), NextEvent):
                raise InvalidInput(f"{asked.title} is something to decide, so it cannot be skipped. {asked.prompt}")
            return SkipStep(cue=cue, called=f"{'the reaction ' if cue.set_off_by else ''}“{asked.title}”")

        return self._write(command)

    def play(self, cue: Cue, *who: str, **how: Any) -> Report:
        """Do what is up next, as planned: an event happens, and a decision is rolled. One for nobody is skipped.

        An event is for `who` instead, if anyone is named. `how` is as for `Campaign.do`, and its `fields` and
        `exceptions` are laid over the step's.
        """
        state = self._state()
        if waiting := Playthrough(state, cue.adventure).waiting_for:
            raise Refused(f"Still pending: {', '.join(waiting)}. Answer or undo that before the adventure goes on.")
        if not isinstance(event := _up_next(state, cue), NextEvent):
            given = how if isinstance(event, PickWanted) else {"names": who} | how
            if unused := [name for name, value in given.items() if value and name != "seed"]:
                raise InvalidInput(f"{event.title} is something to decide, so it takes no {unused[0]}. {event.prompt}")
            return self.decide(cue, *who, seed=how.get("seed"))
        names = [one.name for one in state.party(who)] if who else event.taking_part
        if not names:
            return self.skip(cue)
        exceptions = {name: own for name, own in event.step.exceptions.items() if name in names}
        for typed, own in how.pop("exceptions", {}).items():
            name = state.character(typed).name
            exceptions[name] = exceptions.get(name, {}) | own
        fields = event.step.fields | dict(how.pop("fields", {}))
        note = how.pop("note", "") or event.note
        return self._do(event.event, *names, fields=fields, exceptions=exceptions, note=note, cue=cue, **how)

    def wait(self, key: str) -> Report:
        """Let the adventure's gap between steps pass."""
        if not (gap := self.get(key).gap):
            raise Refused("This adventure has no gap between its steps.")
        return self._do("wait", fields={"duration": format_duration(gap)})

    def _state(self) -> State:
        self._session.insist_on_gm()
        with self._session.reading() as snapshot:
            return snapshot.state

    def _write(self, command: Callable[[State], AnyCommand]) -> Report:
        def work(snapshot: Snapshot) -> NewEntry:
            return snapshot.run(command(snapshot.state))

        return self._session.write(work)


def _saving(state: State, adventure: Adventure, change: str) -> SaveAdventure:
    """The checks are not in the command, since format 1 allowed more, and its entries may be replayed."""
    old = state.adventures.get(adventure.key)
    others = (one.title for one in state.adventures.values() if one is not old)
    if (not old or old.title != adventure.title) and folded(adventure.title) in map(folded, others):
        raise InvalidInput(f"There is already an adventure called {quoted(adventure.title)}. Choose another title.")
    if length_of(adventure.steps) > max(MAX_STEPS, length_of(old.steps) if old else 0):
        raise InvalidInput(f"An adventure can have at most {MAX_STEPS:,} steps, with repeats written out.")
    if len(adventure.reactions) > MAX_REACTIONS:
        raise InvalidInput(f"An adventure can have at most {MAX_REACTIONS} reactions.")
    return SaveAdventure(adventure=adventure, change=change)


def _up_next(state: State, cue: Cue) -> UpNext:
    asked = Playthrough(state, fresh_cue(state, cue).adventure).up_next
    if not asked or asked.cue != cue:
        raise OutOfDate("Something else comes next in the adventure now. Look again.")
    return asked
