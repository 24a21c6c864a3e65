"""Character points for a trait with enhancements and limitations (G11)."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Self

from witsend.core.dice import Dice
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Listed
from witsend.core.prices import Price
from witsend.rules.gurps.sheet import GurpsSheet
from witsend.rules.gurps.traits import SelfControlNumber

LOWEST_NET_PERCENT = -80
SELF_CONTROL_MULTIPLIERS: dict[SelfControlNumber, Fraction] = {
    15: Fraction(1, 2),
    12: Fraction(1),
    9: Fraction(3, 2),
    6: Fraction(2),
    "no roll": Fraction(5, 2),
}

_PERCENTAGE = re.compile(r"(?:(.*?)[ :=(,]*)??([+-]?\d{1,5}) ?%?\)?")


class Percentage(Listed, frozen=True, omit_defaults=True):
    """An enhancement or a limitation: `Hazard +50%`, or a bare `-20%`."""

    percent: int

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _PERCENTAGE.fullmatch(" ".join(text.replace("\u2212", "-").split()))
        if not match:
            raise InvalidInput(f"{quoted(text)} is not a modifier. Give its name and percentage: 'Hazard +50%'.")
        return cls(match[1] or "", int(match[2]))

    def __str__(self) -> str:
        return f"{self.name} {self.percent:+}%".strip()


def dice_as_levels(dice: Dice) -> Fraction:
    """Each +1 or -1 is 0.3 of a die."""
    return dice.count + Fraction(3, 10) * dice.add


def net_percent(modifiers: Iterable[Percentage]) -> int:
    return max(LOWEST_NET_PERCENT, sum(modifier.percent for modifier in modifiers))


def modified_price(what: str, base: Fraction | int, modifiers: Iterable[Percentage]) -> Price:
    """Apply the net percentage to the base cost, and round up once."""
    modifiers = tuple(modifiers)
    net = net_percent(modifiers)
    exact = base * Fraction(100 + net, 100)
    working = [f"{what}: {float(base):g}", *map(str, modifiers)]
    if modifiers:
        floor = ", the most that limitations can take off" if net == LOWEST_NET_PERCENT else ""
        working.append(f"Net {net:+}%{floor}: {float(exact):g}")
    if exact.denominator > 1:
        working.append(f"Rounded up: {math.ceil(exact)}")
    return Price(math.ceil(exact), tuple(working))


def fright_trait_costs(sheet: GurpsSheet) -> dict[str, int]:
    """The points in each core trait that has a field on the sheet and a fixed cost."""
    return {
        f"Fearlessness {sheet.fearlessness}": 2 * sheet.fearlessness,
        f"Fearfulness {sheet.fearfulness}": -2 * sheet.fearfulness,
        "Unfazeable": 15 if sheet.unfazeable else 0,
        "Combat Reflexes": 15 if sheet.combat_reflexes else 0,
    }


def itemised_price(costs: dict[str, int], warnings: Iterable[str] = ()) -> Price:
    """The sum of several costs, with a line for each that is not 0."""
    working = tuple(f"{what}: {points}" for what, points in costs.items() if points)
    return Price(sum(costs.values()), working, tuple(warnings))
