from fractions import Fraction

import pytest

from witsend.core.dice import parse_dice
from witsend.core.errors import InvalidInput
from witsend.rules.gurps.pricing import Percentage, dice_as_levels, fright_trait_costs, modified_price
from witsend.rules.gurps.sheet import GurpsSheet


@pytest.mark.parametrize(
    ("base", "modifiers", "points"),
    [
        (10, ["+50%", "-20%"], 13),
        (100, ["-79%"], 21),
        (100, ["-50%", "-50%"], 20),
        (10, ["+1%", "+1%"], 11),
        (10, ["Hazard +10%"], 11),
        (Fraction(-15, 2), [], -7),
    ],
)
def test_g11_net_modifier_rounded_up_once(base, modifiers, points):
    assert modified_price("It", base, map(Percentage.parse, modifiers)).points == points


def test_g11_partial_dice():
    assert [10 * dice_as_levels(parse_dice(dice)) for dice in ("1d-2", "2d+1")] == [4, 23]


def test_g11_base_costs():
    sheet = GurpsSheet(fearlessness=3, fearfulness=1, unfazeable=True, combat_reflexes=True)
    assert list(fright_trait_costs(sheet).values()) == [6, -2, 15, 15]


def test_a_modifier_needs_its_percentage():
    assert Percentage.parse("Area Effect 4 +200%") == Percentage("Area Effect 4", 200)
    with pytest.raises(InvalidInput, match="Hazard"):
        Percentage.parse("Cone")
