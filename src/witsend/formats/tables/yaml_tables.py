"""Roll tables as GMs write them, in YAML."""

import io
from collections.abc import Mapping

from msgspec import to_builtins

from witsend.core.actions.writing import write_actions
from witsend.core.errors import InvalidInput
from witsend.core.names import find_name
from witsend.core.roll_tables import RollTable
from witsend.core.values import read_text
from witsend.formats.files import Faults, naming
from witsend.formats.spreadsheets import heading_key
from witsend.formats.tables.ranges import show_range
from witsend.formats.tables.written import ROW_KEYS, WrittenRow, WrittenTable, row_key
from witsend.formats.yaml_files import key_for, place_of, yaml_writer

_TABLE_KEYS = ("rules", "table", "dice", "rows", "title")


def table_in_yaml(document: Mapping[str, object]) -> WrittenTable:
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
    return WrittenTable(
        "roll table (YAML)", rows, str(parts.get("dice", "")), str(parts.get("table", "")), str(parts.get("title", ""))
    )


def table_as_yaml(table: RollTable) -> str:
    """A table as a file that imports back the same, for a GM to start their own from."""
    rows = []
    for row in table.rows:
        parts = to_builtins(row) | ({"do": write_actions(row.do)} if row.do else {})
        low, high = parts.pop("low"), parts.pop("high")
        beyond_the_dice = row is table.rows[-1] and high > table.dice.most
        rows.append({"roll": f"{low}+" if beyond_the_dice else low if low == high else show_range(low, high), **parts})
    written = io.StringIO()
    yaml_writer(width=100).dump({"table": table.name, "dice": str(table.dice), "rows": rows}, written)
    return written.getvalue()
