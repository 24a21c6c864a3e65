"""A party in a spreadsheet: a `name` column, and a column for any of the sheet's fields and the counters."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from witsend.core.errors import InvalidInput, Refused, quoted
from witsend.core.fields import Declared, Field
from witsend.core.limits import MAX_PARTY
from witsend.core.names import folded, tidy_name
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_value
from witsend.formats.characters.found import sheet_fields
from witsend.formats.contents import Contents, FoundCharacter
from witsend.formats.files import Faults
from witsend.formats.spreadsheets import Grid, heading_key

NAME_HEADINGS = ("name", "character name", "character")
_OTHER_HEADINGS = {
    "iq": ("intelligence",),
    "will": ("willpower",),
    "per": ("perception",),
    "ht": ("health",),
    "tl": ("tech level",),
    "pow": ("power",),
    "cha": ("charisma",),
    "san": ("sanity", "sanity points"),
    "wp": ("willpower", "willpower points"),
    "breaking point": ("bp",),
}
_SUMMING_UP = ("total", "totals", "sum", "average")

# A spreadsheet writes TRUE and FALSE in its user's language, and people tick a cell with an x.
_FLAGS = {
    word: flag
    for flag, words in {
        True: "x \u2713 \u2714 \u2611 \u2612 \u2705 1.0 1,0 wahr vrai verdadero vero verdadeiro waar sant sann sand "
        "tosi prawda pravda igaz doğru истина j ja oui si sí sim",
        False: "\u2610 0.0 0,0 falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda hamis yanliş ложь "
        "nein non não nee",
    }.items()
    for word in words.split()
}


def fields_by_heading(rules: AnyRuleSet) -> dict[str, Field]:
    fields = (rules.counter_fields() | sheet_fields(rules)).values()
    known = {folded(heading): field for field in fields for heading in (field.label, field.name)}
    return {other: known[name] for name, others in _OTHER_HEADINGS.items() if name in known for other in others} | known


def read_party(grid: Grid, rules: AnyRuleSet, options: Declared, in_play: Iterable[str] = ()) -> Contents:
    """A row for someone who is `in_play` already need not make a whole character."""
    if len(grid.rows) > MAX_PARTY:
        raise InvalidInput(f"It has {len(grid.rows):,} rows. A party can have at most {MAX_PARTY} characters.")
    if not grid.rows:
        raise InvalidInput(f"There are no characters below the headings in row {grid.heading_row}.")
    faults, known = Faults(), set(map(folded, in_play))
    name_column, fields = _columns(grid, rules, faults)
    characters = []
    rows_by_name: dict[str, int] = {}
    remarks = []
    bare = []
    for number, cells in grid.rows:
        typed_name = cells[name_column] if name_column < len(cells) else ""
        if heading_key(typed_name) in _SUMMING_UP:
            remarks.append(f"Row {number}, {quoted(typed_name)}, was left out, as it sums up the others.")
            continue
        faults_before = len(faults.found)
        with faults.at(f"row {number}, {grid.column_name(name_column)}"):
            name = tidy_name("character", typed_name)
            if (first := rows_by_name.setdefault(folded(name), number)) != number:
                raise InvalidInput(f"{quoted(name)} is in row {first} as well. Give each their own name.")
        values = _values(grid, number, cells, fields, faults)
        if fields and not values and folded(typed_name) not in known:
            bare.append(f"{quoted(typed_name)} in row {number}")
        if len(faults.found) == faults_before:
            with faults.at(f"row {number}"):
                is_new = folded(name) not in known
                characters.append(_character(name, values, rules, options) if is_new else _update(name, values, rules))
    faults.raise_any()
    if bare:  # perhaps a note under the table
        remarks.append(f"Taken as a character with no score filled in, so with every default: {', '.join(bare)}.")
    if unread := ", ".join(map(grid.column_name, sorted(grid.filled_columns() - {name_column, *fields}))):
        remarks.append(f"Left out, as a {rules.name} sheet has no such field: {unread}.")
    return Contents(f"party ({grid.kind})", tuple(characters), remarks=tuple(remarks))


def _columns(grid: Grid, rules: AnyRuleSet, faults: Faults) -> tuple[int, dict[int, Field]]:
    """The column of names, and the field of each column that has one. Others may hold notes, or players' names."""
    known = fields_by_heading(rules)
    keys = [heading_key(heading) for heading in grid.headings]
    named = [key for key in NAME_HEADINGS if key in keys]
    if not named:
        raise InvalidInput(f"row {grid.heading_row}: No column is headed 'name'. Add that above the characters' names.")
    name_column = keys.index(named[0])
    fields: dict[int, Field] = {}
    for column, key in enumerate(keys):
        place = f"row {grid.heading_row}, {grid.column_name(column)}"
        if known.get(key) in fields.values() or (key == named[0] and column != name_column):
            faults.add(place, "An earlier column has the same heading. Take one out.")
        elif key in known:
            fields[column] = known[key]
        elif nearest := _meant_by(key, known):
            faults.add(place, f"There is no such field. Did you mean '{nearest}'? If not, change the heading.")
    if not fields and not faults.found and grid.filled_columns() - {name_column}:
        names = ", ".join(dict.fromkeys(field.name for field in known.values()))
        raise InvalidInput(f"No heading is a field of the {rules.name} rules ({rules.game}). They are: {names}.")
    return name_column, fields


def _meant_by(key: str, known: Mapping[str, Field]) -> str | None:
    """A slip in a heading would otherwise leave everyone with the default."""
    nearest = get_close_matches(key[:100], known, n=1, cutoff=0.82)
    return known[nearest[0]].name if nearest else None


def _values(
    grid: Grid, number: int, cells: Sequence[str], fields: Mapping[int, Field], faults: Faults
) -> dict[str, object]:
    with faults.at(f"row {number}"):
        grid.check_width(cells)
    values = {}
    for column, cell in enumerate(cells):
        if cell and (field := fields.get(column)):
            with faults.at(f"row {number}, {grid.column_name(column)}"):
                values[field.name] = _value(field, cell)
    return values


def _value(field: Field, cell: str) -> object:
    try:
        return read_value(field, _FLAGS.get(cell.lower(), cell) if field.kind == "flag" else cell)
    except InvalidInput as error:
        raise InvalidInput(str(error).removeprefix(f"{field.name}: ")) from None


def _character(name: str, values: Mapping[str, object], rules: AnyRuleSet, options: Declared) -> FoundCharacter:
    try:
        sheet, _, mind = rules.new_character(values, options)
    except Refused as error:
        raise InvalidInput(str(error)) from None
    counters = rules.counters_of(mind)
    return FoundCharacter(name, sheet, {counter: counters[counter] for counter in values.keys() - sheet.keys()})


def _update(name: str, values: Mapping[str, Any], rules: AnyRuleSet) -> FoundCharacter:
    sheet = {field: value for field, value in values.items() if field in sheet_fields(rules)}
    return FoundCharacter(name, sheet, {counter: values[counter] for counter in values.keys() - sheet.keys()})
