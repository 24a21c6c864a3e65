"""The entries of the log. Their tags and field names are the campaign file's format."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, json, structs

from witsend.core.facts import Answer, Rolled
from witsend.table.commands.adventures import (
    Decide,
    ForgetAdventure,
    LoadAdventures,
    RestartAdventure,
    SaveAdventure,
    SkipStep,
)
from witsend.table.commands.horrors import ForgetHorror, SaveHorror
from witsend.table.commands.importing import Import
from witsend.table.commands.overrides import Set
from witsend.table.commands.party import Add, Remove, Rename
from witsend.table.commands.rule_file import UpdateRules
from witsend.table.commands.setup import Configure, Create, ForgetTable, Narrate, StartNight
from witsend.table.play.do import Do, Resume
from witsend.table.state.documents import Change
from witsend.table.state.results import Command, Result


class Undo(Command, frozen=True, kw_only=True, tag="undo"):
    entries: tuple[int, ...]
    """One action. In format 1, an event went together with the answers that came straight after it."""
    of: str
    done_by: str

    @property
    def title(self) -> str:
        return f"Undo entry {self.entries[0]}, {self.of}"


class Redo(Command, frozen=True, kw_only=True, tag="redo"):
    entries: tuple[int, ...]
    of: str

    @property
    def title(self) -> str:
        return f"Redo entry {self.entries[0]}, {self.of}"


class Replacement(Struct, frozen=True):
    """A roll that an amendment replaced."""

    character: str
    old: Rolled
    new: Rolled


class Amend(Command, frozen=True, kw_only=True, tag="amend"):
    entry: int
    of: str
    note: str = ""
    answer: bool = False
    """It supplies what an earlier amendment left pending."""
    who: tuple[str, ...] = ()
    """The characters whose part in the entry it changed, by their names at the time of the amendment."""
    replaced: tuple[Replacement, ...] = ()
    luck: bool = False

    @property
    def title(self) -> str:
        return f"{'Answer to' if self.answer else 'Amend'} entry {self.entry}, {self.of}"


AnyCommand = (
    Create
    | Configure
    | UpdateRules
    | StartNight
    | Narrate
    | SaveHorror
    | ForgetHorror
    | ForgetTable
    | SaveAdventure
    | LoadAdventures
    | ForgetAdventure
    | RestartAdventure
    | SkipStep
    | Decide
    | Add
    | Rename
    | Remove
    | Import
    | Set
    | Do
    | Resume
) | (Undo | Redo | Amend)


class Spare(Struct, frozen=True):
    """Rolls and decisions that an amendment left unused. They are kept, so that amending back finds them again."""

    character: str
    origin: int
    answers: tuple[Answer, ...]


class Action(Struct, frozen=True, omit_defaults=True):
    id: int
    command: AnyCommand
    results: tuple[Result, ...] = ()
    remarks: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    """Applying these in the order of the log gives the current state, with no rule run."""
    spare: tuple[Spare, ...] = ()
    struck: bool = False

    def tells_the_same(self, other: "Action") -> bool:
        """Whether the same things happen in both, if perhaps at another time."""
        if (self.command, self.struck) != (other.command, other.struck):
            return False
        return self.results == other.results or list(map(_timeless, self.results)) == list(
            map(_timeless, other.results)
        )


class Entry(Struct, frozen=True, omit_defaults=True):
    at: str
    """The real time, in ISO 8601."""
    author: str
    action: Action


class Revised(NamedTuple):
    """An earlier action, before and after an amendment."""

    old: Action
    new: Action


class NewEntry(Struct, frozen=True):
    """An entry on its way into the log."""

    action: Action
    revised: Sequence[Revised] = ()


def _timeless(result: Result) -> Result:
    account = result.account and structs.replace(result.account, time=None)
    believed = {audience: structs.replace(theirs, time=None) for audience, theirs in result.believed.items()}
    differing = {audience: theirs for audience, theirs in believed.items() if theirs != account}
    return structs.replace(result, account=account, believed=differing)


def read_entry(stored: bytes) -> Entry:
    return json.decode(stored, type=Entry)
