"""Checking a GM's roll table, whichever kind of file it was written in."""

import re
from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from typing import Any

from msgspec import structs, to_builtins

from witsend.core.actions.lengths import parse_lasts
from witsend.core.actions.model import Actions
from witsend.core.dice import Dice, parse_dice
from witsend.core.errors import InvalidInput, UnknownName, quoted
from witsend.core.fields import About, Field
from witsend.core.limits import MAX_LIST_LENGTH, MAX_NAME_LENGTH, MAX_TABLE_ROLL
from witsend.core.names import find_name, folded, tidy_name
from witsend.core.roll_tables import RollTable, Row
from witsend.core.rule_set import AnyRuleSet
from witsend.core.rule_set.row_actions import read_actions
from witsend.core.values import read_text, read_value
from witsend.formats.contents import Contents
from witsend.formats.files import Faults, as_name, naming, one_line
from witsend.formats.tables.coverage import PlacedRow, covering, usual_dice, with_zero_as_highest
from witsend.formats.tables.foundry import without_markup
from witsend.formats.tables.ranges import read_range
from witsend.formats.tables.written import WrittenRow, WrittenTable

ActionsReader = Callable[[object], Actions]

_MODIFIER = Field("modifier", "number", About("To rolls to resist", -100, 100), 0, required=False)


def read_table(
    written: WrittenTable, rules: AnyRuleSet, table: str | None, file_stem: str, own_tables: Collection[str] = ()
) -> Contents:
    """`table` is the name that the GM gave, and `own_tables` are those that the campaign has brought in before."""
    name = _name_for(table or written.replaces, (written.title, file_stem), rules, own_tables)
    has_rows_beyond_dice = any(one and one.rows[-1].low > one.dice.most for one in rules.tables.values())
    added_to = has_rows_beyond_dice or name not in rules.tables or bool(rules.rule_file)
    checked = checked_table(
        name, written, rules.tables.get(name), lambda do: read_actions(do, rules), added_to=added_to
    )
    return Contents(written.kind, tables=(checked,), remarks=written.remarks)


def checked_table(
    name: str, written: WrittenTable, built_in: RollTable | None, read_do: ActionsReader, *, added_to: bool = True
) -> RollTable:
    """`added_to` says that a rule may add something to the roll."""
    if not 0 < len(written.rows) <= MAX_LIST_LENGTH:
        raise InvalidInput(f"A table needs 1 to {MAX_LIST_LENGTH:,} rows, and this has {len(written.rows):,}.")
    faults = Faults()
    rows = [PlacedRow(row, each.place) for each in written.rows if (row := _row(each, built_in, read_do, faults))]
    if len(rows) < len(written.rows):  # with a range unknown, its totals would only be reported again as a gap
        faults.raise_any()
    rows.sort(key=lambda one: one.row.low)
    with naming("dice"):
        dice = _table_dice(parse_dice(written.dice) if written.dice else usual_dice(rows, built_in))
    covered = covering(with_zero_as_highest(rows, dice), dice, built_in, faults, added_to=added_to)
    faults.raise_any()
    return RollTable(name, dice, covered)


def _name_for(given: str, titles: Sequence[str], rules: AnyRuleSet, own_tables: Collection[str]) -> str:
    known = {folded(name): name for name in (*rules.tables, *own_tables)}
    if not given:
        if by_title := [known[title] for title in map(folded, titles) if title in known]:
            return by_title[0]
        if len(rules.tables) > 1:
            raise InvalidInput(
                f"It is a roll table. Say which table it replaces: {', '.join(rules.tables)}. Or give it a new name."
            )
        given = next(iter(rules.tables), "") or as_name(titles[0] or titles[1])
    if folded(given) in known:
        return known[folded(given)]
    # A slip would otherwise leave the built-in table in use, with no word.
    if get_close_matches(folded(given), list(map(folded, rules.tables)), cutoff=0.8):
        raise UnknownName("table", given, rules.tables, f"in the {rules.name} rules")
    return folded(tidy_name("table", given)).replace(" ", "_")


def _table_dice(dice: Dice) -> Dice:
    if not dice.count:
        raise InvalidInput(f"{quoted(dice)} is a number. Give dice, such as 3d6.")
    if dice.totals[-1] > MAX_TABLE_ROLL:
        raise InvalidInput(f"A table's dice can show at most {MAX_TABLE_ROLL:,}. Use fewer than {dice}.")
    return dice


def _row(written: WrittenRow, built_in: RollTable | None, read_do: ActionsReader, faults: Faults) -> Row | None:
    """None if its range cannot be read."""
    readers: dict[str, Callable[[Any], Any]] = {
        "roll": read_range,
        "name": lambda name: tidy_name("row", read_text(name)),
        "text": lambda text: one_line(read_text(text)),
        "topics": _topics,
        "lasts": _lasts,
        "acts_as": lambda name: _acts_as(read_text(name), built_in),
        "modifier": lambda number: read_value(_MODIFIER, number),
        "do": lambda do: read_do(_loaded(do)),
    }
    read = {}
    for key, cell in ({"roll": "", "name": ""} | _with_a_name(written)).items():
        with faults.at(written.places.get(key, written.place)):
            read[key] = readers[key](cell)
    if read.get("modifier") and not written.cells.get("lasts"):
        faults.add(written.place, "A modifier applies for as long as its row lasts. Say how long, or 'for good'.")
    ends = read.pop("roll", None)
    return ends and structs.replace(Row(ends[0], ends[1], name=""), **read)


def _with_a_name(written: WrittenRow) -> dict[str, object]:
    """The filled cells. A row with only a text, or with one where its name should be, goes by its first sentence."""
    cells = {
        key: without_markup(cell) if key in ("name", "text", "lasts") and isinstance(cell, str) else cell
        for key, cell in written.cells.items()
        if cell not in (None, "")
    }
    if "text" not in cells and len(str(cells.get("name"))) > MAX_NAME_LENGTH:
        cells["text"] = cells.pop("name")
    if "name" not in cells and isinstance(text := cells.get("text"), str):
        cells["name"] = as_name(re.split(r"[.:!?](?:\s|$)", text, maxsplit=1)[0]) or as_name(text)
        cells["text"] = "" if cells["name"] == text.rstrip(".") else text
    return cells


def _loaded(actions: object) -> object:
    """A spreadsheet's cell holds them as a line of YAML. Its lines are not the file's, so they are dropped."""
    if not isinstance(actions, str):
        return actions
    from witsend.formats.yaml_files import load_yaml

    return to_builtins(load_yaml(actions))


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
