import pytest

from witsend.core.game_time import HOUR
from witsend.core.values import build
from witsend.rules.gurps.mind import GurpsMind
from witsend.rules.gurps.scene import FrightScene
from witsend.rules.gurps.sheet import GurpsSheet


def total(traits="", **fields):
    modifiers = build(FrightScene, fields).scene_modifiers(build(GurpsSheet, {"traits": traits}), exposures=0)
    return sum(modifier.amount for modifier in modifiers)


@pytest.mark.parametrize(
    ("field", "amounts"),
    {
        "body": {"prepared": 6, "unmarked": 2, "violent": 0, "mutilated": -1},
        "gore": {1: 0, 3: -3},
        "victim": {"dependent": -6, "loved": -4, "friend": -2, "acquaintance": -1},
        "nonhuman": {True: 4},
        "touched": {True: -1},
        "view": {"distant": 1, "remote": 3},
        "isolated": {True: -1},
        "dark": {True: -1},
        "alone": {True: -2},
        "in_combat": {True: 5},
        "size": {"small": 1, "human": 0, "large": -1, "huge": -3, "vast": -6},
        "looks": {"disgusting": -1, "alien": -2, "impossible": -3},
        "count": {4: 0, 5: -1, 9: -1, 10: -2, 19: -2, 20: -3, 49: -3, 50: -4, 99: -4, 100: -5, 999: -5},
        "experienced": {True: 1},
        "briefed": {2: 2},
    }.items(),
)
def test_g6_each_field(field, amounts):
    assert {value: total(**{field: value}) for value in amounts} == amounts


def test_g6_fields_add_up():
    assert total(body="mutilated", gore=2, victim="friend", dark=True, modifier=1) == -4


def test_g6_exposures_count_for_a_day():
    mind = GurpsMind().exposed_to("Ghouls").aged(HOUR).exposed_to("ghouls").exposed_to("rats")
    assert [mind.aged(hours * HOUR).exposures_to("GHOULS") for hours in (22, 23, 24)] == [2, 1, 0]
    assert mind.aged(24 * HOUR) == GurpsMind()


@pytest.mark.parametrize(("number", "size"), [(6, 4), (9, 3), (12, 2), (15, 1), ("no roll", 4)])
def test_g4_cowardice_and_xenophilia_by_number(number, size):
    assert total(f"Cowardice ({number})", danger=True) == -size
    assert total(f"Xenophilia ({number})", monster=True) == size


@pytest.mark.parametrize(
    ("trait", "flag", "amount"),
    [
        ("Cowardice", "danger", -2),
        ("Cowardice 9", "danger", -3),
        ("Daredevil", "charging", 1),
        ("Higher Purpose (Slay the undead)", "sworn_foe", 1),
        ("Xenophilia", "monster", 2),
    ],
)
def test_g7_needs_both_the_trait_and_the_flag(trait, flag, amount):
    assert (total(trait, **{flag: True}), total(trait), total("Magery", **{flag: True})) == (amount, 0, 0)


@pytest.mark.parametrize("fields", [{"size": "human"}, {"looks": "alien"}, {"count": 1}])
def test_g7_a_monster_is_implied(fields):
    assert total("Xenophilia", **fields) - total(**fields) == 2
