"""CSV, TSV and xlsx as grids of text under a row of headings, whatever title rows stand above it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from msgspec import Struct

from witsend.core.errors import InvalidInput
from witsend.core.limits import MAX_FILE_BYTES
from witsend.core.names import folded
from witsend.formats.files import check_pieces, check_size, one_line

MAX_ROWS = 5_000
MAX_COLUMNS = 100
MAX_WORKSHEETS = 20
MAX_TITLE_ROWS = 50
MAX_CSV_BYTES = 2_000_000

_LAST_ROW_IN_EXCEL = 2**20
_SEPARATORS = {",": "CSV", ";": "CSV", "\t": "TSV", "|": "Markdown"}
_NOTHING = re.compile(r":?[-\u2013\u2014]+:?|```")
"""Dashes, the rule under a Markdown table's headings, and the end of a block that was pasted from a chat."""

KnownHeading = Callable[[str], bool]
Worksheet = tuple[str, list[list[str]]]
"""Its title and its rows."""


class Grid(Struct, frozen=True):
    kind: str
    title: str
    """The worksheet's name."""
    headings: Sequence[str]
    rows: Sequence[tuple[int, Sequence[str]]]
    """Those that are not blank, each with its number as a spreadsheet shows it."""
    heading_row: int

    def column_name(self, column: int) -> str:
        """'column C (iq)'."""
        first, last = divmod(column, 26)
        letters = (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)
        return f"column {letters} ({self.headings[column][:40]})" if self.headings[column] else f"column {letters}"

    def filled_columns(self) -> set[int]:
        return {column for _, cells in self.rows for column, cell in enumerate(cells[: len(self.headings)]) if cell}

    def check_width(self, cells: Sequence[str]) -> None:
        if any(cells[len(self.headings) :]):
            raise InvalidInput("It has more cells than there are headings. Put quotes around a cell that holds a list.")


def heading_key(heading: str) -> str:
    return folded(heading).strip("*:?#' \ufeff\u200b")


class Headings(NamedTuple):
    """Where a text has headings that we know."""

    line: int
    separator: str
    keys: list[str]


def headings_in(text: str, is_known: KnownHeading) -> Headings | None:
    """The separator is the one that parts them. Titles, lists and decimal commas mislead a guess from the rest."""
    top = [line[:10_000] for line in islice(io.StringIO(text, newline=""), MAX_TITLE_ROWS)]
    candidates = (
        Headings(index, separator, [heading_key(cell.strip().strip('"')) for cell in line.split(separator)])
        for index, line in enumerate(top)
        for separator in _SEPARATORS
    )
    known = [(count, one) for one in candidates if (count := _known_in(one.keys, is_known))]
    return max(known, key=lambda pair: (pair[0], len(pair[1].keys) > 1))[1] if known else None


def _quotes_cells(text: str, separator: str) -> bool:
    """What is copied from a page comes with tabs or bars, and its quotation marks are only text."""
    edge = re.escape(separator)
    return separator in ",;" or bool(re.search(rf'(^|{edge})"([^"]|"")*+"({edge}|\r?$)', text, re.MULTILINE))


def text_grids(text: str, headings: Headings, is_known: KnownHeading) -> list[Grid]:
    titles, separator = headings.line, headings.separator
    check_size(text.encode(), MAX_CSV_BYTES, "A CSV file")
    lines = io.StringIO(text, newline="")
    rows: list[list[str]] = [[]] * titles
    try:
        reader = csv.reader(
            islice(lines, titles, None),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if _quotes_cells(text, separator) else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        rows.extend(_up_to_the_limit(reader, MAX_ROWS - titles))
    except csv.Error as error:
        raise InvalidInput(f"row {len(rows) + 1}: A quotation mark is out of place or not closed ({error}).") from None
    return list(_grid(_SEPARATORS[separator], "", rows, is_known))


def workbook_grids(worksheets: Iterable[Worksheet], is_known: KnownHeading) -> list[Grid]:
    """A grid for each worksheet with headings that we know."""
    return [grid for title, rows in worksheets for grid in _grid("xlsx", title, rows, is_known)]


def visible_worksheets(content: bytes) -> list[Worksheet]:
    """A formula reads as its last saved result."""
    try:
        _check_archive(content)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which we do not read
            return list(_worksheets(content))
    except InvalidInput:
        raise
    except Exception as error:  # zip, zlib, XML and openpyxl each have errors of their own for a damaged file
        raise InvalidInput("It is a damaged workbook or zip file, or is cut short. Save it again.") from error


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if "xl/workbook.xml" not in archive.namelist():
            raise InvalidInput(
                "It is a zip file but no xlsx workbook. Save a spreadsheet as xlsx or CSV, or unpack it."
            )
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise InvalidInput("It is packed in a way that no spreadsheet program uses. Save it again.")
        if sum(part.file_size for part in parts) > MAX_FILE_BYTES:
            raise InvalidInput(f"It is too large. A workbook can unpack to at most {MAX_FILE_BYTES / 1e6:g} MB.")
        # Asking for a size keeps a part that understates its own from being unpacked in full.
        check_pieces(sum(archive.open(part).read(part.file_size + 1).count(b"<") for part in parts))


def _worksheets(content: bytes) -> Iterator[Worksheet]:
    from openpyxl import load_workbook

    workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    if len(workbook.worksheets) > MAX_WORKSHEETS:
        raise InvalidInput(f"It has too many worksheets. The limit is {MAX_WORKSHEETS}.")
    for worksheet in workbook.worksheets:
        if worksheet.sheet_state == "visible":
            rows = worksheet.iter_rows(max_row=_LAST_ROW_IN_EXCEL, max_col=MAX_COLUMNS)
            yield worksheet.title, list(_up_to_the_limit(_row_texts(rows), MAX_ROWS))


def _row_texts(rows: Iterable[Sequence[Any]]) -> Iterator[list[str]]:
    previous = None
    texts: list[str] = []
    for row in rows:
        if row is not previous:  # the rows that a file leaves out, perhaps a million, are all one object
            previous, texts = row, [_cell_text(cell) for cell in row]
            texts = texts if any(texts) else []
        yield texts


def _up_to_the_limit(rows: Iterator[list[str]], limit: int) -> Iterator[list[str]]:
    """And the first filled row past it, if there is one, so that it is refused rather than missed."""
    yield from islice(rows, limit)
    yield from islice(filter(any, rows), 1)


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):  # typed as 11-50, it is shown as a month and a year
        return value.date().isoformat() if "d" in cell.number_format.lower() else f"{value.month}-{value:%y}"
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _known_in(cells: Iterable[str], is_known: KnownHeading) -> int:
    return sum(is_known(heading_key(cell)) for cell in islice(cells, MAX_COLUMNS) if cell)


def _grid(kind: str, title: str, rows: list[list[str]], is_known: KnownHeading) -> Iterator[Grid]:
    known = [_known_in(row, is_known) for row in rows[:MAX_TITLE_ROWS]]
    if not any(known):
        return
    if any(map(any, rows[MAX_ROWS:])) or any(any(row[MAX_COLUMNS:]) for row in rows):
        raise InvalidInput(f"It is too large. The limits are {MAX_ROWS:,} rows and {MAX_COLUMNS} columns.")
    heading_row = known.index(max(known)) + 1
    headings, *below = ([_tidy(cell) for cell in row[:MAX_COLUMNS]] for row in rows[heading_row - 1 :])
    filled = [(number, row) for number, row in enumerate(below, heading_row + 1) if any(row) and row != headings]
    yield Grid(kind, title, list(map(one_line, headings)), filled, heading_row)


def _tidy(cell: str) -> str:
    text = cell.strip()
    return "" if _NOTHING.fullmatch(text) else text
