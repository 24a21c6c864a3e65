"""The story's own dice: chances, the shares of a `one_of`, and how often a step repeats."""

import re
from collections import defaultdict
from collections.abc import Sequence

from witsend.adventure.model import AdventureStep
from witsend.core.dice import chances, parse_dice
from witsend.core.errors import InvalidInput, quoted
from witsend.core.names import plain_text
from witsend.core.values import read_text

_CHANCE = re.compile(r"(?P<number>\d{0,9}[.,]?\d{1,30}(e-\d{1,3})?) ?(?P<percent>%?)", re.ASCII)
_ODDS = re.compile(r"(\d{1,9}) ?(?:/|in|out of) ?(0*[1-9]\d{0,8})", re.ASCII | re.IGNORECASE)
_ROUNDING = 0.0011
"""Three ways of 33.3% are meant to be all of them."""


def read_chance(typed: object) -> float:
    text, chance = plain_text(read_text(typed)).replace("\u2044", "/"), None
    if match := _CHANCE.fullmatch(text):
        chance = float(match["number"].replace(",", ".")) / (100 if match["percent"] else 1)
    elif odds := _ODDS.fullmatch(text):
        chance = int(odds[1]) / int(odds[2])
    if chance is None or chance > 1:
        raise InvalidInput(f"{quoted(typed)} is not a chance. Write it like 30%, 0.3 or 1/3.")
    return chance


def show_chance(chance: float) -> str:
    """As `read_chance` takes it."""
    return f"{100 * chance:.10g}%"


def way_chances(ways: Sequence[AdventureStep]) -> list[float]:
    """The share of each way of a `one_of`. Those that give no chance share what the others leave."""
    given = sum(way.chance or 0.0 for way in ways)
    unsaid = sum(way.chance is None for way in ways)
    if given > 1 + _ROUNDING or (not unsaid and given < 1 - _ROUNDING):
        raise InvalidInput(
            f"The chances of these ways come to {show_chance(given)}. Make them 100%, or give less and let a way "
            "with no chance take what is left."
        )
    if unsaid and given > 1 - 1e-9:
        raise InvalidInput("The chances of these ways come to 100%, and leave nothing for a way that has none.")
    return [(1 - given) / unsaid if way.chance is None else way.chance / (1 if unsaid else given) for way in ways]


def repeat_chances(repeat: int | str) -> dict[int, float]:
    """The chance of each number of times, in rising order. Dice that come to less than 0 mean no time at all."""
    dice = parse_dice(repeat)
    times: dict[int, float] = defaultdict(float)
    for total, chance in chances(dice):
        times[max(0, dice.value(total))] += chance
    return dict(sorted(times.items()))
