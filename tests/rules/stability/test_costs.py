import pytest

from tests.rules.stability.helpers import character
from witsend.core.values import build
from witsend.rules.stability import RULES, costs


def cost(purchase, **values):
    return build(purchase, values).price().points


def sheet_price(**values):
    return RULES.sheet_price(character(**values).sheet)


@pytest.mark.parametrize(
    ("sheet", "points"),
    [
        ({"base_sp": 12, "grit": 3}, 10),
        ({"base_sp": 7}, -6),
        ({"grounded": 1}, 5),
        ({"grounded": 2, "will": 12}, 15),
        ({"unhinged": 3}, -15),
        ({"resistant": 3}, 10),
        ({"resistant": 8}, 15),
        ({"resistant": "immune"}, 30),
        ({"resilience": 2, "dr": 1, "mind_shield": 1}, 29),
        ({"sanity": 12, "options": {"sanity_attribute": True}}, 20),
    ],
)
def test_s43_s44_a_sheet(sheet, points):
    price = sheet_price(**sheet)
    assert (price.points, price.warnings) == (points, ())


@pytest.mark.parametrize(
    ("fine", "too_far", "warning"),
    [
        ({"iq": 20}, {"iq": 21}, "above 20"),
        ({"iq": 14, "will": 10, "base_sp": 10}, {"iq": 14, "will": 10, "base_sp": 9}, "4 below"),
        ({"base_sp": 13}, {"base_sp": 14}, "realistic"),
        ({"base_sp": 7}, {"base_sp": 6}, "realistic"),
        ({"grit": 3}, {"grit": 4}, "Grit"),
        ({"grounded": 1}, {"grounded": 1, "will": 9}, "Will 10"),
        ({"grounded": 2, "will": 12}, {"grounded": 2, "will": 11}, "Will 12"),
    ],
)
def test_s43_s44_warnings(fine, too_far, warning):
    assert sheet_price(**fine).warnings == ()
    assert [warning in text for text in sheet_price(**too_far).warnings] == [True]


def test_s44_modifiers():
    assert cost(costs.Healing) == 60
    assert cost(costs.Healing, form="psychiatric-only", empathic=True, cure_affliction=True) == 33
    assert cost(costs.Ability, points=100, costs_sp=2, costs_lsp=1) == 80
    assert cost(costs.Disadvantage, points=-10, destabilizing=2) == -14
    assert cost(costs.Disadvantage, points=10, destabilizing=2, two_way=True) == -10


def test_g11_s38_self_control_multipliers():
    by_number = [cost(costs.Disadvantage, points=-10, self_control=number) for number in (15, 12, 9, 6, "no roll")]
    by_will = [cost(costs.Disadvantage, points=-10, will=will) for will in (5, 0, -5, -10, -15)]
    assert by_number == by_will == [-5, -10, -15, -20, -25]


def test_s45_attacks_and_terror():
    assert cost(costs.StabilityAttack, damage="2d+1", maddening=True) == 35
    assert cost(costs.Terror, penalty=-2, sanity_blasting=True) == 200


@pytest.mark.parametrize(("level", "plain", "always_on"), [(10, 0, 0), (12, 20, 16), (8, -20, -24)])
def test_s46_dread(level, plain, always_on):
    assert (cost(costs.Dread, level=level), cost(costs.Dread, level=level, always_on=True)) == (plain, always_on)


@pytest.mark.parametrize(
    ("values", "points"),
    [
        ({"damage": "1d", "modifiers": "Hazard +50%"}, 15),
        ({"damage": "1d", "mental_only": True, "modifiers": "-40%, +200%, +80%, -30%"}, 56),
        ({"damage": "3d", "sanity_blasting": True, "modifiers": "+100%, +300%, +40%, +300%"}, 342),
        ({"damage": "3d", "modifiers": "-20, +60, +200, +40, +11, -5, +150, -20%"}, 155),
    ],
)
def test_s47_worked_prices(values, points):
    assert cost(costs.StabilityAttack, **values) == points
