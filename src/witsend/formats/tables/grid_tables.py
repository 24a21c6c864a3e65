"""A roll table in a spreadsheet, whatever its columns are called."""

from collections.abc import Iterator, Sequence

from witsend.formats.files import Faults
from witsend.formats.spreadsheets import Grid, heading_key
from witsend.formats.tables.ranges import is_range
from witsend.formats.tables.written import WrittenRow, WrittenTable, dice_in, is_a_length, lasts_in, row_key

Columns = dict[str, int]
"""Where each part of a row is."""

_ASIDES = ("note", "notes", "page", "source", "weight", "chance")


def roll_columns(grid: Grid) -> list[int]:
    """Those headed as rolls, of which a book may set two side by side. Failing that, a first one full of ranges."""
    keys = list(map(heading_key, grid.headings))
    if headed := [key for key in keys if row_key(key) == "roll"]:
        return [column for column, key in enumerate(keys) if key == headed[0]]
    first = sorted(grid.filled_columns())[:1]
    return [column for column in first if all(is_range("".join(cells[column : column + 1])) for _, cells in grid.rows)]


def table_in_grid(grid: Grid) -> WrittenTable:
    faults = Faults()
    rows = list(_unwrapped(grid))
    for number, cells in rows:
        with faults.at(f"row {number}"):
            grid.check_width(cells)
    faults.raise_any()
    starts = roll_columns(grid)
    edges = [0, *starts[1:], len(grid.headings)]
    blocks = [_columns(grid, roll, range(*edges[index : index + 2])) for index, roll in enumerate(starts)]
    written = [row for columns in blocks for number, cells in rows if (row := _row(grid, columns, number, cells))]
    unread = sorted(grid.filled_columns() - {column for columns in blocks for column in columns.values()})
    left_out = f"Left out, as a row has no such part: {', '.join(map(grid.column_name, unread))}."
    dice = dice_in(grid.headings[starts[0]])
    return WrittenTable(
        f"roll table ({grid.kind})", written, dice, title=grid.title, remarks=(left_out,) if unread else ()
    )


def _columns(grid: Grid, roll: int, among: range) -> Columns:
    """Columns whose headings mean nothing to us, such as 'Madness', stand in for a missing name and text."""
    columns, unknown = {"roll": roll}, []
    for column in sorted(grid.filled_columns().intersection(among) - {roll}):
        key = row_key(heading_key(grid.headings[column].partition("(")[0]))
        if key == "name" and key in columns:  # as in 'Name, Result'
            key = "text"
        if not key and _holds_lengths(grid, column):
            key = "lasts"
        if key:
            columns.setdefault(key, column)
        elif heading_key(grid.headings[column]) not in _ASIDES:
            unknown.append(column)
    missing = [key for key in ("name", "text") if key not in columns]
    if len(missing) > len(unknown) and "name" in missing:  # a lone one may hold sentences
        missing.remove("name")
    return columns | dict(zip(missing, unknown, strict=False))


def _holds_lengths(grid: Grid, column: int) -> bool:
    filled = [cells[column] for _, cells in grid.rows if column < len(cells) and cells[column]]
    return all(map(is_a_length, filled)) and any(character.isdigit() for cell in filled for character in cell)


def _row(grid: Grid, columns: Columns, number: int, cells: Sequence[str]) -> WrittenRow | None:
    filled = {key: cells[column] for key, column in columns.items() if column < len(cells) and cells[column]}
    places = {key: f"row {number}, {grid.column_name(column)}" for key, column in columns.items()}
    return (
        WrittenRow(f"row {number}", {"lasts": lasts_in(" ".join(grid.headings))} | filled, places) if filled else None
    )


def _unwrapped(grid: Grid) -> Iterator[tuple[int, Sequence[str]]]:
    """A line of copied text with no separator and no range is the rest of the line above."""
    rows: list[tuple[int, Sequence[str]]] = []
    for number, cells in grid.rows:
        if rows and len(cells) == 1 and not is_range(cells[0]):
            first, above = rows.pop()
            rows.append((first, [*above[:-1], f"{above[-1]} {cells[0]}"]))
        else:
            rows.append((number, cells))
    return iter(rows)
