"""Taking in what files were found to hold."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs, to_builtins

from witsend.core.errors import InvalidInput, WitsEndError
from witsend.core.fields import fields_of
from witsend.core.names import folded, tidy_name
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_text, read_values
from witsend.table.commands.party import namesake, rewrite_sheet, seat
from witsend.table.commands.setup import horror_of, keep_horror
from witsend.table.state.current import Horror, State
from witsend.table.state.results import Command, DiceSource, Done, Result, account_of, band_of

if TYPE_CHECKING:
    from witsend.formats.contents import Contents


class Arrival(Struct, frozen=True):
    name: str
    sheet: dict[str, Any]
    counters: dict[str, int]
    remarks: tuple[str, ...]


class Import(Command, frozen=True, kw_only=True, tag="import"):
    characters: tuple[Arrival, ...] = ()
    horrors: dict[str, Horror] = {}
    tables: tuple[RollTable, ...] = ()
    remarks: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return "Import"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        results = []
        for arrival in self.characters:
            try:
                results.append(_take_in(state, entry, arrival))
            except WitsEndError as error:
                raise InvalidInput(f"{arrival.name}: {error}") from None
        state.tables |= {table.name: table for table in self.tables}
        return Done(
            tuple(results),
            (
                *self.remarks,
                *(keep_horror(state, name, horror) for name, horror in self.horrors.items()),
                *(
                    f"The {table.name} table is now yours: {len(table.rows)} rows on {table.dice}."
                    for table in self.tables
                ),
            ),
        )


def import_of(rules: AnyRuleSet, files: Sequence[tuple[str, "Contents"]], rename: str | None) -> Import:
    """One command for all the files, so that either all of them come in or none does."""
    if rename and (count := sum(len(one.characters) + len(one.horrors) for _, one in files)) != 1:
        raise InvalidInput(
            f"A name can be given to one character or horror, and this import has {count or 'none'}. "
            "Leave the name out, or import that one by itself."
        )
    arrivals: dict[str, Arrival] = {}
    horrors: dict[str, tuple[str, Horror]] = {}
    tables: dict[str, RollTable] = {}
    remarks: list[str] = []
    for filename, contents in files:
        remarks += [f"{read_text(filename)}: {contents.kind}.", *contents.remarks]
        for name, event in contents.horrors.items():
            horror = horror_of(rules, event)
            if horrors.setdefault(folded(name), (rename or name, horror))[1] != horror:
                raise InvalidInput(
                    f"Two different horrors are called {name}. Rename one, or import one file at a time."
                )
        for table in contents.tables:
            if tables.setdefault(table.name, table) != table:
                raise InvalidInput(f"Two files would each replace the {table.name} table. Import one of them.")
        for found in contents.characters:
            name = tidy_name("character", rename or found.name)
            if folded(name) in arrivals:
                raise InvalidInput(f"Two characters would be called {name}. Import one by itself, under another name.")
            arrivals[folded(name)] = Arrival(name, to_builtins(dict(found.sheet)), dict(found.counters), found.remarks)
    return Import(
        characters=tuple(arrivals.values()),
        horrors=dict(horrors.values()),
        tables=tuple(tables.values()),
        remarks=tuple(remarks),
    )


def _take_in(state: State, entry: int, arrival: Arrival) -> Result:
    sheet = read_values(fields_of(state.rules.sheet_type), arrival.sheet, f"on a {state.rules.name} sheet")
    if character := namesake(state, arrival.name):
        band_before, profile = band_of(state, character, character.standing), character.profile
        by_hand = {name: value for name, value in profile.given_values().items() if name not in profile.imported}
        edits = rewrite_sheet(state, character, by_hand | sheet)
        heading = "Sheet updated. Counters and history are kept." if edits else "The sheet has not changed."
        account = account_of(state, character, band_before, character.standing, ())
        result = Result(character.name, "gm", account, (heading, *edits))
    else:
        result = seat(state, entry, arrival.name, arrival.counters | sheet)
        character = state.characters[result.character]
    character.profile = structs.replace(character.profile, imported=tuple(sheet))
    return structs.replace(result, remarks=result.remarks + arrival.remarks)
