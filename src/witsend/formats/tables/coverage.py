"""Which dice a table is rolled with, and whether its rows cover them exactly."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from witsend.core.dice import Dice, parse_dice
from witsend.core.errors import InvalidInput
from witsend.core.roll_tables import RollTable, Row
from witsend.formats.files import Faults
from witsend.formats.tables.ranges import OPEN, show_range

_REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)


class PlacedRow(NamedTuple):
    row: Row
    place: str


def usual_dice(rows: Sequence[PlacedRow], built_in: RollTable | None) -> Dice:
    """For a table that names none: those that give just its range, or else those of the table that it replaces."""
    low, high = rows[0].row.low, rows[-1].row.high
    if (low, high) == (11, 66):
        return parse_dice("d66")
    if (low, high) in ((0, 9), (0, 99)):
        return Dice(1, high + 1)
    fits = 0 < low < high < OPEN and high % low == 0
    if built_in and not (fits and high // low in _REAL_DICE and low < 4):
        return built_in.dice
    if fits:
        return parse_dice(f"{low}d{high // low}")
    raise InvalidInput("Say what to roll: 3d6 as the heading of the rolls, or 'dice: 3d6' in YAML.")


def with_zero_as_highest(rows: Sequence[PlacedRow], dice: Dice) -> Sequence[PlacedRow]:
    """On a table from 0 to 9 or from 00 to 99, the face 0 is what the dice count as 10 or 100."""
    (first, place), last = rows[0], rows[-1].row
    if dice not in (Dice(1, 10), Dice(1, 100)) or (first.low, last.high) != (0, dice.sides - 1):
        return rows
    lowest = [PlacedRow(structs.replace(first, low=1), place)] if first.high else []
    return [*lowest, *rows[1:], PlacedRow(structs.replace(first, low=dice.sides, high=dice.sides), place)]


def covering(
    rows: Sequence[PlacedRow], dice: Dice, built_in: RollTable | None, faults: Faults, *, added_to: bool
) -> tuple[Row, ...]:
    """The rows with their open ends brought in. Each gap, overlap and row that cannot come up is a fault.

    `added_to` says that a rule may add something to the roll, so that rows beyond the dice can be meant.
    """
    as_built_in = built_in is not None and dice == built_in.dice
    lowest = max(dice.least, built_in.rows[0].low) if built_in and as_built_in else dice.least
    for place, fault in _gaps_and_overlaps(rows, dice, lowest):
        faults.add(place, fault)
    is_meant = added_to and (as_built_in or rows[-1].row.high == OPEN or rows[0].row.low == -OPEN)
    beyond = [one for one in rows if one.row.low > dice.most or one.row.high < dice.least]
    if beyond and not is_meant:
        rolls = show_range(
            beyond[0].row.low, beyond[-1].row.high if beyond[0].row.low > dice.most else beyond[0].row.high
        )
        or_else = f" If something is added to the roll, write the last row as {rows[-1].row.low}+." if added_to else ""
        faults.add(beyond[0].place, f"{rolls} can never come up on {dice}. Give other dice, or take it out.{or_else}")
    elif not is_meant and dice.most < (last := rows[-1].row).high < OPEN:
        rolls = show_range(dice.most + 1, last.high)
        faults.add(rows[-1].place, f"{rolls} can never come up on {dice}. Give other dice, or write {last.low}+.")
    return tuple(_closed(row, lowest, dice.most) for row, _ in rows)


def _gaps_and_overlaps(rows: Sequence[PlacedRow], dice: Dice, lowest: int) -> Iterator[tuple[str, str]]:
    values = set(map(dice.value, dice.totals))

    def is_missed(low: int, high: int) -> bool:
        """Some dice skip numbers, as d66 does 17 to 20."""
        return low <= high and (low < dice.least or high > dice.most or not values.isdisjoint(range(low, high + 1)))

    reached, reached_at = min(lowest, rows[0].row.low) - 1, ""
    for row, place in rows:
        if is_missed(reached + 1, row.low - 1):
            yield place, f"There is a gap before it: no row covers {show_range(reached + 1, row.low - 1)}."
        elif row.low <= reached:
            yield place, f"It overlaps {reached_at} on {show_range(row.low, min(reached, row.high))}."
        if row.high > reached:
            reached, reached_at = row.high, place
    if reached < dice.most:
        missed = show_range(reached + 1, dice.most)
        # LibreOffice takes 7+ for the number 7.
        hint = f" If a spreadsheet dropped its +, write '{reached} or more'." if rows[-1].row.low == reached else ""
        yield reached_at, f"There is a gap after it: no row covers {missed} on {dice}.{hint}"


def _closed(row: Row, lowest: int, highest: int) -> Row:
    """With an open end brought in to the dice. A table's first and last rows take whatever lies beyond them."""
    low = min(lowest, row.high) if row.low == -OPEN else row.low
    return structs.replace(row, low=low, high=max(highest, low) if row.high == OPEN else row.high)
