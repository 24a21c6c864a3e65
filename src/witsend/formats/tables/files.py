"""Roll tables as GMs write them, in YAML or in a spreadsheet."""

import io
import re
from collections.abc import Mapping

from msgspec import to_builtins

from witsend.core.errors import InvalidInput
from witsend.core.names import find_name
from witsend.core.roll_tables import RollTable
from witsend.core.values import read_text
from witsend.formats.files import Faults, naming
from witsend.formats.spreadsheets import Grid, heading_key
from witsend.formats.tables.checking import ROW_KEYS, WrittenRow, WrittenTable
from witsend.formats.tables.ranges import show_range

_TABLE_KEYS = ("rules", "table", "dice", "rows", "title")
_OTHER_WORDS = {
    "roll": ("range", "rolls", "total", "dice", "die"),
    "name": ("result", "title"),
    "text": ("effect", "description"),
    "topics": ("topic",),
    "lasts": ("duration",),
    "acts_as": ("acts as",),
}
_KEYS_BY_WORD = {word: key for key in ROW_KEYS for word in (key, *_OTHER_WORDS[key])}
_DICE_HEADING = re.compile(r"(?:roll ?\(?)?(\d{0,3}d(?:\d{1,3}|%)|\d{1,3}d)( ?[+ ] ?\d{1,3})?\)?(?: roll)?", re.ASCII)
"""Of a folded heading, in which a minus sign has become a space."""


def row_key(heading: str) -> str | None:
    """Which part of a row a column holds. The column of rolls may be headed with its dice."""
    return "roll" if _DICE_HEADING.fullmatch(heading) else _KEYS_BY_WORD.get(heading)


def table_in_grid(grid: Grid) -> WrittenTable:
    columns: dict[str, int] = {}
    for column, heading in enumerate(grid.headings):
        key = row_key(heading_key(heading))
        if key == "name" and key in columns:  # as in 'Name, Result'
            key = "text"
        if key:
            columns.setdefault(key, column)
    faults = Faults()
    rows = []
    for number, cells in grid.rows:
        with faults.at(f"row {number}"):
            grid.check_width(cells)
        places = {key: f"row {number}, {grid.column_name(column)}" for key, column in columns.items()}
        filled = {key: cells[column] for key, column in columns.items() if column < len(cells)}
        rows.append(WrittenRow(f"row {number}", filled, places))
    faults.raise_any()
    dice = _DICE_HEADING.fullmatch(heading_key(grid.headings[columns["roll"]]))
    written_dice = dice[1].replace("%", "100") if dice else ""
    if dice and dice[2]:
        written_dice += dice[2] if "+" in dice[2] else f"-{dice[2]}"
    return WrittenTable(f"roll table ({grid.kind})", rows, written_dice, title=grid.title)


def table_in_yaml(document: Mapping[str, object]) -> WrittenTable:
    from witsend.formats.yaml_files import key_for, place_of

    parts = {}
    for typed, value in document.items():
        with naming(place_of(document, typed)):
            key = find_name("key", typed, _TABLE_KEYS, "in a roll table")
            parts[key] = value if key == "rows" else read_text(value or "")
    listed = parts["rows"]
    if not isinstance(listed, list):
        place = place_of(document, key_for("rows", document))
        raise InvalidInput(f"{place}: Give a list of rows, each like '- {{roll: 4-5, name: Dazed}}'.")
    faults = Faults()
    rows = []
    for index, row in enumerate(listed):
        if not isinstance(row, Mapping):
            faults.add(place_of(listed, index), "Write a row like '- {roll: 4-5, name: Dazed}'.")
            continue
        typed_keys = {}
        for typed in row:
            with faults.at(place_of(row, typed)):
                typed_keys[row_key(heading_key(typed)) or find_name("key", typed, ROW_KEYS, "in a row")] = typed
        cells = {key: row[typed] for key, typed in typed_keys.items()}
        places = {key: place_of(row, typed) for key, typed in typed_keys.items()}
        rows.append(WrittenRow(place_of(listed, index), cells, places))
    faults.raise_any()
    return WrittenTable("roll table (YAML)", rows, str(parts.get("dice", "")), str(parts.get("table", "")))


def table_as_yaml(table: RollTable) -> str:
    """A table as a file that imports back the same, for a GM to start their own from."""
    from witsend.formats.yaml_files import yaml_writer

    rows = []
    for row in table.rows:
        parts = to_builtins(row)
        low, high = parts.pop("low"), parts.pop("high")
        beyond_the_dice = row is table.rows[-1] and low == high > table.dice.totals[-1] + table.dice.add
        rows.append({"roll": f"{low}+" if beyond_the_dice else low if low == high else show_range(low, high), **parts})
    written = io.StringIO()
    yaml_writer(width=100).dump({"table": table.name, "dice": str(table.dice), "rows": rows}, written)
    return written.getvalue()
