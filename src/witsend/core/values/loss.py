"""A loss as percentile games write it: what a success costs, a slash, and what a failure costs."""

import re
from functools import lru_cache
from typing import NamedTuple

from witsend.core.dice import Dice, parse_dice
from witsend.core.errors import InvalidInput, quoted
from witsend.core.names import plain_text

_NAME_OF_THE_SCORE = re.compile(r"^[a-z]{3,}(?: [a-z]{3,})?:? ?| ?[a-z]{3,}\.?$", re.IGNORECASE)


class LossDice(NamedTuple):
    success: Dice
    failure: Dice

    def __str__(self) -> str:
        return f"{self.success}/{self.failure}"


@lru_cache(maxsize=1024)
def parse_loss(written: str | int) -> LossDice:
    """Read `0/1d6`, `1D4/1D10+1` or `SAN 1/1d8`. A lone term is what a failure costs."""
    *success, failure = sides = _NAME_OF_THE_SCORE.sub("", plain_text(str(written))).split("/")
    if len(sides) > 2 or not all(map(str.strip, sides)):
        raise InvalidInput(f"{quoted(written)} is not a loss. Write it like 0/1d6: on a success, then on a failure.")
    return LossDice(parse_dice(success[0] if success else 0), parse_dice(failure))
