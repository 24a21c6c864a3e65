"""Checking a GM's roll table, whichever kind of file it was written in."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from witsend.core.dice import Dice, parse_dice
from witsend.core.errors import InvalidInput, quoted
from witsend.core.limits import MAX_LIST_LENGTH, MAX_TABLE_ROLL
from witsend.core.names import find_name, folded, tidy_name
from witsend.core.roll_tables import RollTable, Row
from witsend.core.rows import parse_lasts
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_text
from witsend.formats.contents import Contents
from witsend.formats.files import Faults, as_name, naming, one_line
from witsend.formats.tables.ranges import OPEN, read_range, show_range

ROW_KEYS = ("roll", "name", "text", "topics", "lasts", "acts_as")


class WrittenRow(Struct, frozen=True):
    place: str
    cells: Mapping[str, object]
    """By ROW_KEYS."""
    places: Mapping[str, str] = {}
    """Of single cells, where the file tells them apart."""


class WrittenTable(Struct, frozen=True):
    kind: str
    rows: Sequence[WrittenRow]
    dice: str = ""
    replaces: str = ""
    title: str = ""


def read_table(written: WrittenTable, rules: AnyRuleSet, table: str | None, file_stem: str) -> Contents:
    name = _replaced(table or written.replaces, (written.title, file_stem), rules)
    built_in = rules.tables[name]
    if not 0 < len(written.rows) <= MAX_LIST_LENGTH:
        raise InvalidInput(f"A table needs 1 to {MAX_LIST_LENGTH:,} rows, and this has {len(written.rows):,}.")
    faults = Faults()
    rows = [_row(row, built_in, faults) for row in written.rows]
    if not all(rows):  # with a range unknown, its totals would only be reported again as a gap
        faults.raise_any()
    placed = sorted(
        ((row, each.place) for row, each in zip(rows, written.rows, strict=True) if row), key=lambda pair: pair[0].low
    )
    with naming("dice"):
        dice = parse_dice(written.dice) if written.dice else _usual_dice(placed[0][0], placed[-1][0], built_in)
        if not dice.count:
            raise InvalidInput(f"{quoted(written.dice)} is a number. Give dice, such as 3d6.")
        if dice.totals[-1] > MAX_TABLE_ROLL:
            raise InvalidInput(f"A table's dice can show at most {MAX_TABLE_ROLL:,}. Use fewer than {dice}.")
    lowest, highest = dice.totals[0] + dice.add, dice.totals[-1] + dice.add
    if built_in and dice == built_in.dice:  # the rule may add something to every roll
        lowest = max(lowest, built_in.rows[0].low)
    _check_cover(placed, lowest, highest, dice, faults)
    faults.raise_any()
    closed = tuple(_closed(row, lowest, highest) for row, _ in placed)
    return Contents(written.kind, tables=(RollTable(name, dice, closed),))


def _replaced(given: str, titles: Sequence[str], rules: AnyRuleSet) -> str:
    if not rules.tables:
        raise InvalidInput(f"It is a roll table, and the {rules.name} rules roll on none.")
    if given:
        return find_name("table", given, rules.tables, f"in the {rules.name} rules")
    by_title = [name for name in rules.tables if folded(name) in map(folded, titles)] or list(rules.tables)
    if len(by_title) > 1:
        raise InvalidInput(f"It is a roll table. Say which table it replaces: {', '.join(by_title)}.")
    return by_title[0]


def _row(written: WrittenRow, built_in: RollTable | None, faults: Faults) -> Row | None:
    """None if its range cannot be read."""
    readers: dict[str, Callable[[Any], Any]] = {
        "roll": read_range,
        "name": lambda name: tidy_name("row", read_text(name)),
        "text": lambda text: one_line(read_text(text)),
        "topics": _topics,
        "lasts": _lasts,
        "acts_as": lambda name: _acts_as(read_text(name), built_in),
    }
    cells = {key: cell for key, cell in written.cells.items() if cell not in (None, "")}
    if "name" not in cells and isinstance(text := cells.get("text"), str):
        cells["name"] = as_name(re.split(r"[.:!?](?:\s|$)", text, maxsplit=1)[0]) or as_name(text)
        cells["text"] = "" if cells["name"] == text.rstrip(".") else text
    read = {}
    for key, cell in ({"roll": "", "name": ""} | cells).items():
        with faults.at(written.places.get(key, written.place)):
            read[key] = readers[key](cell)
    ends = read.pop("roll", None)
    return ends and structs.replace(Row(ends[0], ends[1], name=""), **read)


def _topics(written: object) -> tuple[str, ...]:
    topics = written if isinstance(written, list) else re.split("[,;\n]", read_text(written))
    return tuple(dict.fromkeys(filter(None, (folded(read_text(topic)) for topic in topics))))


def _lasts(written: object) -> str:
    parse_lasts(read_text(written))
    return read_text(written)


def _acts_as(name: str, built_in: RollTable | None) -> str:
    if built_in is None:
        raise InvalidInput("This table has no built-in rows for one to act as. Leave acts_as out.")
    rows = {row.name: row for row in built_in.rows} | {row.acts_as: row for row in built_in.rows if row.acts_as}
    row = rows[find_name("built-in row", name, rows, f"in the {built_in.name} table")]
    return row.acts_as or row.name


def _usual_dice(first: Row, last: Row, built_in: RollTable | None) -> Dice:
    """For a table that names none: those of the table that it replaces, or else those that give just its range."""
    if built_in:
        return built_in.dice
    if 0 < first.low < last.high < OPEN and last.high % first.low == 0:
        return parse_dice(f"{first.low}d{last.high // first.low}")
    raise InvalidInput("Say what to roll: 'dice: 3d6' in YAML, or 3d6 as the heading of a spreadsheet's rolls.")


def _check_cover(placed: Sequence[tuple[Row, str]], lowest: int, highest: int, dice: Dice, faults: Faults) -> None:
    reached, reached_at = min(lowest, placed[0][0].low) - 1, ""
    for row, place in placed:
        if row.low > reached + 1:
            faults.add(place, f"There is a gap before it: no row covers {show_range(reached + 1, row.low - 1)}.")
        elif row.low <= reached:
            faults.add(place, f"It overlaps {reached_at} on {show_range(row.low, min(reached, row.high))}.")
        if row.high > reached:
            reached, reached_at = row.high, place
    if reached < highest:
        faults.add(reached_at, f"There is a gap after it: no row covers {show_range(reached + 1, highest)} on {dice}.")


def _closed(row: Row, lowest: int, highest: int) -> Row:
    """With an open end brought in to the dice. A table's first and last rows take whatever lies beyond them."""
    low = min(lowest, row.high) if row.low == -OPEN else row.low
    return structs.replace(row, low=low, high=max(highest, low) if row.high == OPEN else row.high)
