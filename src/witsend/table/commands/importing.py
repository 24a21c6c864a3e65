"""The import command: adding or updating the characters, horrors and tables that files hold."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct, structs, to_builtins

from witsend import formats
from witsend.core.actions.model import RollOn, every_action
from witsend.core.errors import InvalidInput, WitsEndError, quoted
from witsend.core.fields import Listed, fields_of
from witsend.core.names import folded, tidy_name
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_text, read_values
from witsend.table.commands.horrors import horror_of, keep_horror
from witsend.table.commands.party import namesake, rewrite_sheet, seat
from witsend.table.state.current import Horror, Profile, State
from witsend.table.state.results import Account, Command, DiceSource, Done, Result, account_of, band_of

FilesRead = Sequence[tuple[str, formats.Contents]]
Items = tuple[str | Listed, ...]


class ImportedCharacter(Struct, frozen=True):
    name: str
    sheet: dict[str, Any]
    counters: dict[str, int]
    remarks: tuple[str, ...]
    lacks: tuple[str, ...] = ()


class Import(Command, frozen=True, kw_only=True, tag="import"):
    characters: tuple[ImportedCharacter, ...] = ()
    horrors: dict[str, Horror] = {}
    tables: tuple[RollTable, ...] = ()
    remarks: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        only_tables = self.tables and not (self.characters or self.horrors)
        return f"Roll table: {', '.join(table.name for table in self.tables)}" if only_tables else "Import"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        results = []
        for imported in self.characters:
            try:
                results.append(_import_character(state, entry, imported))
            except WitsEndError as error:
                raise InvalidInput(f"{imported.name}: {error}") from None
        state.tables |= {table.name: table for table in self.tables}
        return Done(
            tuple(results),
            (
                *self.remarks,
                *(keep_horror(state, name, horror) for name, horror in self.horrors.items()),
                *(_table_remark(state.rules, table) for table in self.tables),
                *_missing_tables(state, self.tables),
            ),
        )


def read_files(state: State, files: Iterable[tuple[str, bytes]], table: str | None) -> FilesRead:
    """What each named file holds for this campaign. `table` is the name for a roll table among them."""
    read_file = partial(
        formats.read, table=table, options=state.options, own_tables=state.tables, characters=state.characters
    )
    read = [(name, read_file(content, name, state.rules)) for name, content in files]
    if table and not any(contents.tables for _, contents in read):
        held = ", ".join(dict.fromkeys(contents.kind for _, contents in read))
        raise InvalidInput(f"A table was named, {quoted(table)}, but there is no roll table here, only: {held}.")
    if len(read) > 1 and any(contents.rule_file for _, contents in read):
        raise InvalidInput("A rule file changes how the other files are read. Import it first, by itself.")
    return read


def import_of(rules: AnyRuleSet, files: FilesRead, rename: str | None) -> Import:
    """One command for all the files, so that either all of them come in or none does."""
    if rename and (count := sum(len(one.characters) + len(one.horrors) for _, one in files)) != 1:
        raise InvalidInput(
            f"A name can be given to one character or horror, and this import has {count or 'none'}. "
            "Leave the name out, or import that one by itself."
        )
    characters: dict[str, ImportedCharacter] = {}
    horrors: dict[str, tuple[str, Horror]] = {}
    tables: dict[str, RollTable] = {}
    remarks: list[str] = []
    for filename, contents in files:
        remarks += [f"{read_text(filename)}: {contents.kind}.", *contents.remarks]
        for name, event in contents.horrors.items():
            horror = horror_of(rules, event)
            if settings := contents.horror_settings.get(name):
                horror = structs.replace(horror, audience=settings.audience, choices=dict(settings.choices))
            if horrors.setdefault(folded(name), (rename or name, horror))[1] != horror:
                raise InvalidInput(
                    f"Two different horrors are called {name}. Rename one, or import one file at a time."
                )
        for table in contents.tables:
            if tables.setdefault(table.name, table) != table:
                raise InvalidInput(f"Two files would each replace the {table.name} table. Import one of them.")
        for found in contents.characters:
            name = tidy_name("character", rename or found.name)
            if folded(name) in characters:
                raise InvalidInput(f"Two characters would be called {name}. Import one by itself, under another name.")
            characters[folded(name)] = ImportedCharacter(
                name, to_builtins(dict(found.sheet)), dict(found.counters), found.remarks, found.lacks
            )
    return Import(
        characters=tuple(characters.values()),
        horrors=dict(horrors.values()),
        tables=tuple(tables.values()),
        remarks=tuple(remarks),
    )


def _table_remark(rules: AnyRuleSet, table: RollTable) -> str:
    rows = f"{len(table.rows)} rows on {table.dice}"
    if table.name in rules.tables:
        return f"The {table.name} table is now yours: {rows}."
    return f"Kept the table {quoted(table.name)}, for you to roll on: {rows}."


def _missing_tables(state: State, tables: Iterable[RollTable]) -> Iterator[str]:
    """Not an error, since the other table may come in next."""
    actions = (action for table in tables for row in table.rows for action in every_action(row.do))
    in_use = set(map(folded, state.roll_tables))
    for name in dict.fromkeys(action.table for action in actions if isinstance(action, RollOn)):
        if folded(name) not in in_use:
            yield f"A row leads to a table called {quoted(name)}, which the campaign does not have yet."


def _import_character(state: State, entry: int, imported: ImportedCharacter) -> Result:
    sheet = _read_sheet(state, imported.sheet)
    if character := namesake(state, imported.name):
        band_before = band_of(state, character, character.standing)
        edits = rewrite_sheet(state, character, _updated_sheet(state, character.profile, sheet, imported.lacks))
        heading = "Sheet updated. What they have been through is kept." if edits else "The sheet has not changed."
        account = account_of(state, character, band_before, character.standing, ())
        result = Result(
            character.name, "gm", account, (heading, *edits, *_counters_not_taken(state, imported, account))
        )
    else:
        result = seat(state, entry, imported.name, imported.counters | sheet)
        character = state.characters[result.character]
    from_file = {name: value for name, value in character.profile.from_file.items() if name not in imported.lacks}
    character.profile = structs.replace(character.profile, from_file=from_file | imported.sheet)
    return structs.replace(result, remarks=result.remarks + imported.remarks)


def _counters_not_taken(state: State, imported: ImportedCharacter, account: Account) -> Iterator[str]:
    differing = {name: value for name, value in imported.counters.items() if account.counters.get(name) != value}
    if differing:
        figures = ", ".join(f"{state.rules.counter_field(name).label} {value}" for name, value in differing.items())
        yield f"The file gives {figures}. That was not taken, since they are in play."


def _read_sheet(state: State, values: Mapping[str, object]) -> dict[str, Any]:
    """Without fields that the rules have dropped since the values were stored."""
    fields = fields_of(state.rules.sheet_type)
    return read_values(fields, {name: value for name, value in values.items() if name in fields}, "on the sheet")


def _updated_sheet(state: State, profile: Profile, new: Mapping[str, Any], lacks: Container[str]) -> dict[str, Any]:
    """The file's values over the character's. It takes away only what a file gave and the GM has left as it was."""
    old = _read_sheet(state, profile.from_file)
    values = {
        name: value for name, value in profile.given_values().items() if name not in lacks or value != old.get(name)
    }
    for name, value in new.items():
        is_list = isinstance(value, tuple)
        values[name] = _updated_list(getattr(profile.sheet, name), old.get(name, ()), value) if is_list else value
    return values


def _updated_list(held: Items, old: Items, new: Items) -> Items:
    """The file's items, and after them the GM's own. The GM's edit of an item stays until the file changes it."""
    by_hand = {_name_of(item): item for item in held if item not in old}
    listed = set(map(_name_of, new))
    return (
        *(by_hand.get(_name_of(item), item) if item in old else item for item in new),
        *(item for item in held if item not in old and _name_of(item) not in listed),
    )


def _name_of(item: str | Listed) -> str:
    return folded(item.name if isinstance(item, Listed) else item)
