"""Suffering a row of a roll table that does no more than show a condition, as a GM's own rows do."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec import Struct

from witsend.core.dice import Dice, parse_dice
from witsend.core.errors import InvalidInput, quoted
from witsend.core.facts import Condition
from witsend.core.game_time import YEAR, parse_duration
from witsend.core.limits import MAX_LASTS_ROLL, MAX_YEARS
from witsend.core.roll_tables import Row
from witsend.core.turn import Turn

FOR_GOOD = "for good"

# The unit follows a space or a digit, so that '3days' is not read as 3d of 'ays'.
_ROLLED = re.compile(r"(?P<dice>\d*d\d*(?: ?[+\u2212-] ?\d+)?)(?: |(?<=\d))(?P<unit>[a-z]+\.?)", re.ASCII)


class Length(Struct, frozen=True):
    """A span of time, multiplied by a roll."""

    times: Dice
    span: str

    def roll(self, turn: Turn[Any, Any], purpose: str) -> int:
        return max(0, turn.roll(purpose, self.times)) * turn.seconds(self.span)


@lru_cache(maxsize=1024)
def parse_lasts(text: str) -> Length | None:
    """Read `1d minutes`, `2d6 s` or `6h`. None is `for good`, and no text at all is no time at all."""
    written = " ".join(text.lower().split()) or "0"
    if written == FOR_GOOD:
        return None
    rolled = _ROLLED.fullmatch(written)
    length = Length(parse_dice(rolled["dice"]), f"1 {rolled['unit']}") if rolled else Length(Dice(0, add=1), written)
    if length.times.totals[-1] > MAX_LASTS_ROLL:
        raise InvalidInput(f"{quoted(text)}: these dice can show at most {MAX_LASTS_ROLL}. Use a longer unit of time.")
    most_times = length.times.totals[-1] + length.times.add
    with suppress(InvalidInput):
        if most_times * parse_duration(length.span, round_length=1) <= MAX_YEARS * YEAR:
            return length
    raise InvalidInput(
        f"{quoted(text)} is not a time that a row can last. Give up to {MAX_YEARS} years, written like "
        f"1d minutes, 2d6 s or 6h, or else '{FOR_GOOD}'."
    )


def suffer_row(turn: Turn[Any, Any], rule: str, row: Row, source: str) -> None:
    """Say what the row does and, if it lasts, put the character under a condition of its name."""
    turn.note(rule, f"{row.name}: {row.text}" if row.text else row.name)
    length = parse_lasts(row.lasts)
    if length is None:
        turn.afflict(rule, Condition(row.name, row.text, source=source, lasting=True))
    elif seconds := length.roll(turn, f"{row.name} duration"):
        turn.afflict(rule, Condition(row.name, row.text, seconds, source))
