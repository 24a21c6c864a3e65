"""The Python API. Every front end calls this, and each method is the command of the same name."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from math import inf
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from msgspec import structs

from witsend import formats
from witsend.core.events import Event
from witsend.core.names import tidy_name
from witsend.core.prices import Price
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_text
from witsend.formats.files import file_bytes
from witsend.rules import rule_set
from witsend.store import CampaignFile
from witsend.table.adventures import Adventures
from witsend.table.answers import Reply, take_reply
from witsend.table.commands.adventures import fresh_cue
from witsend.table.commands.importing import import_of
from witsend.table.commands.overrides import Set
from witsend.table.commands.party import Add, Remove
from witsend.table.commands.setup import (
    Configure,
    Create,
    ForgetHorror,
    ForgetTable,
    Narrate,
    SaveHorror,
    StartNight,
    horror_name,
)
from witsend.table.corrections.amend import Amendable, Amendment, amend, amendable
from witsend.table.log import archive, history
from witsend.table.log.by_event import grouped_by_event
from witsend.table.log.entries import AnyCommand, NewEntry
from witsend.table.play.dice_sources import PeopleAtTheTable, Rolling, TypedDice
from witsend.table.play.requests import Exceptions, as_stored, read_audience, read_event, request_event, several
from witsend.table.session import Session, Snapshot, Work, append
from witsend.table.state.adventures import Cue
from witsend.table.state.current import EVERYONE, Audience, State, TableOptions
from witsend.table.views.bulletins import Bulletin, bulletin_for
from witsend.table.views.event_odds import Chances, chances_of
from witsend.table.views.reports import Report, log_for
from witsend.table.views.status import Status, status_for
from witsend.table.views.viewers import Viewer

Where = str | PathLike[str]
Values = Mapping[str, object]
_NONE: Mapping[str, Any] = MappingProxyType({})


class Campaign:
    """A campaign file. Each call is one transaction, which happens whole or, with a WitsEndError, not at all.

    Nothing is held open between calls, so other programs can use the file at the same time.
    """

    def __init__(self, session: Session) -> None:
        self._session = session

    @classmethod
    def open(cls, path: Where) -> Self:
        return cls(Session(CampaignFile(Path(path))))

    @classmethod
    def create(cls, path: Where, rules: str, options: Values = _NONE) -> Self:
        chosen = rule_set(rules)
        with CampaignFile.creating(Path(path)) as transaction:
            snapshot = Snapshot(transaction, {}, State(chosen, chosen.options_type(), TableOptions()), revision=0)
            append(transaction, snapshot.run(Create(rules=chosen.name, options=as_stored(options))), author="gm")
        return cls.open(path)

    @classmethod
    def restore(cls, source: Where | bytes, path: Where) -> Self:
        """A new campaign file from a backup, from a file that holds what `dump` gave, or from those bytes."""
        archive.restore(source if isinstance(source, bytes) else Path(source), Path(path))
        return cls.open(path)

    def used_by(
        self,
        viewer: Viewer | None = None,
        *,
        author: str | None = None,
        request_id: str | None = None,
        last_seen: int | None = None,
    ) -> Self:
        """The same campaign in someone else's hands.

        They see and may do only what the `viewer` may. A write with a `request_id` applies once, however often it is
        sent. Undo, redo, amend, set and configure refuse if `last_seen` is no longer the status's `revision`.
        """
        session = self._session
        viewer, author = viewer or session.viewer, author or session.author
        return type(self)(
            Session(session.file, viewer, author, request_id, last_seen, guards_edits=last_seen is not None)
        )

    # Looking

    @property
    def path(self) -> Path:
        return self._session.file.path

    @property
    def rules(self) -> AnyRuleSet:
        with self._session.reading() as snapshot:
            return snapshot.state.rules

    def revision(self) -> int:
        """The number of the latest entry: a cheap way to notice that someone has written."""
        with self._session.file.reading() as transaction:
            return transaction.last_id()

    def last_entry(self) -> int:
        """The number of the latest entry in the log."""
        with self._session.file.reading() as transaction:
            return transaction.last_id()

    def state(self) -> State:
        """A copy of everything, for building on. `status` is for showing."""
        self._session.insist_on_gm()
        with self._session.reading() as snapshot:
            return snapshot.state

    def status(self, *who: str) -> Status:
        with self._session.reading() as snapshot:
            state, viewer = snapshot.state, self._session.viewer
            self._session.last_seen = snapshot.revision
            seen = {name: one for name, one in state.characters.items() if viewer.sees(state, name)}
            shown = replace(state, characters=seen).party(who) if who else seen.values()
            return status_for(viewer, state, shown, snapshot.revision)

    def log(
        self, who: str | None = None, *, limit: int | None = 20, after: int = 0, by_event: bool = False
    ) -> list[Report]:
        """The latest entries `after` a revision, oldest first. With `who`, only that character's part in them.

        With `by_event`, answers are told as part of the event that asked for them.
        """
        with self._session.reading() as snapshot:
            self._session.last_seen = snapshot.revision
            newest_first = takewhile(lambda past: past.action.id > after, history.newest_first(snapshot.transaction))
            entries = grouped_by_event(newest_first) if by_event else newest_first
            return log_for(self._session.viewer, snapshot.state, entries, who, limit)

    def amendable(self, entry: int) -> Amendable:
        """What was asked and rolled in an entry, for a form that corrects it."""
        self._session.insist_on_gm()
        with self._session.reading() as snapshot:
            return amendable(snapshot.transaction, entry)

    def bulletins(self, viewers: Iterable[Viewer], after: int | None = None) -> list[Bulletin]:
        """What has changed for each viewer since a revision, undos and amendments included, and what they now owe."""
        self._session.insist_on_gm()
        with self._session.reading() as snapshot:
            since = snapshot.revision if after is None else after
            return [bulletin_for(viewer, snapshot.state, snapshot.transaction, since) for viewer in viewers]

    def odds(
        self,
        event: Event | str,
        /,
        *who: str,
        fields: Values = _NONE,
        exceptions: Exceptions = _NONE,
        choose: Values = _NONE,
        patience: float = inf,
    ) -> Chances:
        """The chances of what `do` would do. Refused if they take more than `patience` seconds to work out."""
        state = self.state()
        return chances_of(state, request_event(state, event, who or [EVERYONE], fields, exceptions, choose), patience)

    def cost(self, who: str) -> Price:
        """What a character pays for the traits of these rules."""
        state = self.state()
        return state.rules.sheet_price(state.character(who).sheet)

    # Playing

    def do(
        self,
        event: Event | str,
        /,
        *who: str,
        fields: Values = _NONE,
        exceptions: Exceptions = _NONE,
        dice: TypedDice = (),
        choose: Values = _NONE,
        seed: int | None = None,
        ask: bool = False,
        audience: Audience = "table",
        title: str = "",
        note: str = "",
        cue: Cue | None = None,
    ) -> Report:
        """Put characters, or with no names the whole party, through an event or a saved horror.

        Rolls past the end of `dice` are made for you, or with `ask` left pending. A choice that is not in `choose` is
        always left pending. With a `cue`, it counts as that step of an adventure.
        """

        def work(snapshot: Snapshot) -> NewEntry:
            step = cue and fresh_cue(snapshot.state, cue)
            do = request_event(snapshot.state, event, who or [EVERYONE], fields, exceptions, choose)
            do = structs.replace(do, ask=ask, audience=read_audience(audience), note=read_text(note), cue=step)
            do = structs.replace(do, called=read_text(title))
            return snapshot.run(do, PeopleAtTheTable(do.who, dice, seed))

        return self._session.write(work)

    def answer(
        self,
        *who: str,
        dice: TypedDice = (),
        choose: Values = _NONE,
        roll: Rolling | None = None,
        seed: int | None = None,
        ticket: str | None = None,
    ) -> Report:
        """Supply pending dice or choices, or `roll` "one" or "all" of the rolls. Players can answer their own."""

        def work(snapshot: Snapshot) -> NewEntry:
            return take_reply(snapshot, self._session.viewer, Reply(who, dice, choose, roll, seed, ticket))

        return self._session.write(work, for_players=True)

    # Putting things right

    def set(
        self,
        who: str | Sequence[str],
        values: Values = _NONE,
        /,
        *,
        why: str = "",
        end: Sequence[str] = (),
        start: Mapping[str, str] = _NONE,
        call: Mapping[str, str] = _NONE,
        absent: bool | None = None,
        npc: bool | None = None,
        reveal: bool = False,
        audience: Audience = "table",
        **more: object,
    ) -> Report:
        """Override counters, tallies or sheet fields, `end` or `start` conditions, or `call` a scar by a name."""

        def work(snapshot: Snapshot) -> NewEntry:
            names = tuple(one.name for one in snapshot.state.party(several(who)))
            return snapshot.run(
                Set(
                    who=names,
                    fields=as_stored({**values, **more}),
                    end=several(end),
                    start=dict(start),
                    call=dict(call),
                    absent=absent,
                    npc=npc,
                    reveal=reveal,
                    audience=read_audience(audience),
                    note=read_text(why),
                )
            )

        return self._session.write(work, unless_stale=self._session.guards_edits)

    def undo(self, *, preview: bool = False) -> Report:
        """Take back the last action, with all that followed from it."""
        return self._write_unless_stale(
            lambda snapshot: history.undo(snapshot.transaction, snapshot.revision + 1), preview
        )

    def redo(self, *, preview: bool = False) -> Report:
        return self._write_unless_stale(
            lambda snapshot: history.redo(snapshot.transaction, snapshot.revision + 1), preview
        )

    def amend(self, entry: int, amendment: Amendment, *, preview: bool = False) -> Report:
        """Correct an older entry, and replay the later ones with their own dice. A preview changes nothing."""
        return self._write_unless_stale(
            lambda snapshot: amend(snapshot.transaction, snapshot.revision + 1, entry, amendment), preview
        )

    # Setting up

    def add(self, name: str, values: Values = _NONE, /, *, npc: bool = False, **more: object) -> Report:
        """A new character, from sheet fields and counters to start from."""
        return self._run(Add(name=tidy_name("character", name), fields=as_stored({**values, **more}), npc=npc))

    def remove(self, who: str) -> Report:
        return self._session.write(lambda snapshot: snapshot.run(Remove(name=snapshot.state.character(who).name)))

    def import_files(
        self, *files: Where | tuple[str, bytes], name: str | None = None, table: str | None = None
    ) -> Report:
        """Take in characters, horrors and roll tables from paths, or from (file name, content) pairs.

        `name` renames the only character or horror in them. `table` says which table a file's roll table replaces.
        """
        state = self.state()
        named = (file if isinstance(file, tuple) else (Path(file).name, file_bytes(Path(file))) for file in files)
        found = [
            (filename, formats.read(content, filename, state.rules, table=table, options=state.options))
            for filename, content in named
        ]
        return self._run(import_of(state.rules, found, name))

    def configure(self, /, **options: object) -> Report:
        command = Configure(options=as_stored(options))
        return self._session.write(lambda snapshot: snapshot.run(command), unless_stale=self._session.guards_edits)

    def start_night(self, title: str = "") -> Report:
        """From here on, the status shows how far each counter has moved."""
        return self._run(StartNight(called=read_text(title)))

    def narrate(self, text: str) -> Report:
        """Add a few lines of story to the recap."""
        return self._run(Narrate(text=read_text(text)))

    def save_horror(self, name: str, event: Event | str, fields: Values = _NONE) -> Report:
        def work(snapshot: Snapshot) -> NewEntry:
            _, horror = read_event(snapshot.state, event, fields)
            return snapshot.run(SaveHorror(name=tidy_name("horror", name), horror=horror))

        return self._session.write(work)

    def share_horror(self, path: Where, name: str, event: Event | str, fields: Values = _NONE) -> None:
        """Save a horror in a YAML file, which any campaign with these rules can import."""
        from witsend.formats.horrors import save_horror  # brings in the YAML library

        state = self.state()
        _, horror = read_event(state, event, fields)
        save_horror(
            Path(path), horror_name(state.rules, name), state.rules.event(horror.event, horror.fields), state.rules
        )

    def forget_horror(self, name: str) -> Report:
        return self._run(ForgetHorror(name=name))

    def forget_table(self, name: str) -> Report:
        """Go back to the built-in roll table."""
        return self._run(ForgetTable(name=name))

    @property
    def adventures(self) -> Adventures:
        """The adventures that the campaign keeps: editing them, and playing them step by step."""
        return Adventures(self._session, self.do)

    # The file

    def dump(self) -> bytes:
        """The whole campaign as JSON, secrets included."""
        self._session.insist_on_gm()
        with self._session.file.reading() as transaction:
            return archive.dump(transaction)

    def backup(self, path: Where) -> None:
        """A copy of the file, safe to take while others write."""
        self._session.insist_on_gm()
        self._session.file.copy_to(Path(path))

    def check(self) -> list[str]:
        """What is wrong with the file, if anything. It includes that the log leads to the stored state."""
        self._session.insist_on_gm()
        with self._session.file.reading() as transaction:
            return archive.faults(transaction)

    def _run(self, command: AnyCommand) -> Report:
        return self._session.write(lambda snapshot: snapshot.run(command))

    def _write_unless_stale(self, work: Work, preview: bool) -> Report:
        return self._session.rehearse(work) if preview else self._session.write(work, unless_stale=True)
