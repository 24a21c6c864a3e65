"""How long a row or a condition lasts: a span of time, perhaps multiplied by a roll."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Protocol

from msgspec import Struct

from witsend.core.dice import DIE_LETTERS, Dice, parse_dice
from witsend.core.errors import InvalidInput, quoted
from witsend.core.game_time import YEAR, parse_duration
from witsend.core.limits import MAX_LASTS_ROLL, MAX_YEARS
from witsend.core.names import plain_text

FOR_GOOD = "for good"

_NEVER_ENDS = re.compile(r"(for good|for ?ever|permanent(ly)?|indefinite(ly)?|until (cured|ended|treated))\.?")
_OVER_AT_ONCE = re.compile(r"(-|none|n/a|instant(ly|aneous)?|immediate(ly)?|)\.?")
# The unit follows a space or a digit, so that '3days' is not read as 3d of 'ays'.
_ROLLED = re.compile(
    rf"(?P<dice>[-+x*()\d ]*[{DIE_LETTERS}](?! \d)[-+x*()%\d {DIE_LETTERS}]*?)(?: |(?<=[\d)]))(?P<unit>[a-z]+)\.?",
    re.ASCII,
)


class _Turn(Protocol):
    """As much of a turn as a length needs. The whole one knows of tables, and so of this package."""

    def roll(self, purpose: str, dice: Dice) -> int: ...

    def seconds(self, duration: str) -> int: ...


class Length(Struct, frozen=True):
    """A span of time, multiplied by a roll."""

    times: Dice
    span: str

    def roll(self, turn: _Turn, purpose: str) -> int:
        return max(0, turn.roll(purpose, self.times)) * turn.seconds(self.span)


@lru_cache(maxsize=1024)
def parse_lasts(text: str) -> Length | None:
    """Read `1d minutes`, `1d10 x 10 hours` or `6h`. None is for good, and no text at all is no time at all."""
    written = plain_text(text).lower()
    if _NEVER_ENDS.fullmatch(written):
        return None
    written = "0" if _OVER_AT_ONCE.fullmatch(written) else written.removeprefix("for ")
    if rolled := _ROLLED.fullmatch(written):
        # A turn is a round by another name.
        length = Length(parse_dice(rolled["dice"]), f"1 {rolled['unit'].replace('turn', 'round')}")
    else:
        length = Length(Dice(0, add=1), written.replace("turn", "round"))
    if length.times.totals[-1] > MAX_LASTS_ROLL:
        raise InvalidInput(f"{quoted(text)}: these dice can show at most {MAX_LASTS_ROLL}. Use a longer unit of time.")
    with suppress(InvalidInput):
        if length.times.most * parse_duration(length.span, round_length=1) <= MAX_YEARS * YEAR:
            return length
    raise InvalidInput(
        f"{quoted(text)} is not a time that a row can last. Give up to {MAX_YEARS} years, written like "
        f"1d minutes, 2d6 s or 6h, or else '{FOR_GOOD}'."
    )
