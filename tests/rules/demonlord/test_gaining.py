import pytest

from tests.rules.demonlord.party import character, gone_mad, insanity, net_boons
from witsend.core.facts import Changed, Rolled


def what_is_at_stake(event, options=None, **fields):
    """The net boons, and the most Insanity that a failure gains."""
    failed = character(options=options).do(event, stunned=True, seed=0, **fields)
    sides = next((fact.dice.sides for fact in failed.facts if isinstance(fact, Rolled)), insanity(failed))
    return net_boons(character(options=options), event, **fields), sides


AT_STAKE = {"minor": (1, 1), "moderate": (0, 1), "major": (0, 3), "severe": (-1, 3), "extreme": (-2, 6)}


@pytest.mark.parametrize("intensity", AT_STAKE)
def test_d3_intensities(intensity):
    assert what_is_at_stake("horror", intensity=intensity) == AT_STAKE[intensity]


def test_d3_only_a_failure_gains_and_the_change_names_its_rule():
    assert insanity(character().do("horror", [10], intensity="major")) == 0
    assert Changed("D3", "insanity", 0, 2) in character().do("horror", [9, 2], intensity="major").facts


@pytest.mark.parametrize(
    ("lowest", "highest", "alone", "four"),
    [
        (0, 4, "minor", "moderate"),
        (5, 24, "moderate", "major"),
        (25, 99, "major", "severe"),
        (100, 499, "severe", "extreme"),
        (500, 1500, "extreme", "extreme"),
    ],
)
def test_d4_difficulty_sets_the_intensity_and_four_raise_it(lowest, highest, alone, four):
    for difficulty in (lowest, highest):
        assert what_is_at_stake("creatures", difficulty=difficulty, count=3) == AT_STAKE[alone]
        assert what_is_at_stake("creatures", difficulty=difficulty, count=4) == AT_STAKE[four]


def test_d4_a_named_threat_is_rolled_once_between_rests():
    ada = character().do("creatures", [15, 1], threat="Ghouls")
    assert not ada.do("wait", duration="3 days").do("creatures", threat="ghouls").checks
    assert ada.do("creatures", [15, 1], threat="Wights").checks
    assert ada.do("rest").do("creatures", [15, 1], threat="Ghouls").checks


def test_d4_unnamed_creatures_are_rolled_every_time():
    assert character().do("creatures", [15, 1]).do("creatures", [15, 1]).checks


@pytest.mark.parametrize(
    ("fields", "at_stake"), [({"count": 3}, (0, 1)), ({"count": 4}, (-1, 1)), ({"frightened": True}, (-1, 3))]
)
def test_d4_core_horrifying_ignores_difficulty(fields, at_stake):
    assert what_is_at_stake("creatures", {"core_horrifying": True}, difficulty=500, **fields) == at_stake


def test_d5_a_number_or_dice():
    assert insanity(character().do("gain", amount=3)) == 3
    assert insanity(character().do("gain", [4], amount="1d6+1")) == 5


def test_d5_nothing_gained_is_no_gain():
    ada = character(insanity=10).do("gain", amount=0).do("gain", [1], amount="1d3-2")
    assert (insanity(ada), ada.conditions) == (10, {})


def test_d6_insanity_stops_at_will():
    assert insanity(character(will=8).do("gain", [3, 14], amount=30)) == 8


def test_d6_a_fright_lasts_a_round_for_each_point_of_the_new_total():
    ada = character(insanity=2).do("gain")
    assert ada.do("wait", duration="29s").conditions["Frightened"].seconds == 1
    assert not ada.do("wait", duration="1s").conditions


def test_d6_the_longer_fright_holds():
    ada = character().do("gain", amount=5).do("cure", amount=5).do("gain")
    assert ada.conditions["Frightened"].seconds == 50
    assert ada.do("gain", amount=5).conditions["Frightened"].seconds == 60


def test_d11_no_fate_roll_below_will():
    assert not character(insanity=8).do("gain").reached


@pytest.mark.parametrize(
    ("dice", "reached"), [([1, 4, 1], {"mad", "long_term"}), ([2, 14], {"mad"}), ([5, 14], {"mad"}), ([6, 1], set())]
)
def test_d11_fate(dice, reached):
    assert gone_mad(*dice).reached == reached


@pytest.mark.parametrize(("will", "d6", "left"), [(12, 3, 7), (7, 2, 6), (1, 1, 0)])
def test_d11_a_six_drops_insanity_by_at_least_1_and_leaves_the_fright(will, d6, left):
    ada = gone_mad(6, d6, will=will)
    assert (insanity(ada), ada.conditions["Frightened"].seconds) == (left, will * 10)


def test_d11_without_the_fate_roll_it_is_always_short_term():
    assert set(gone_mad(14, options={"fate_roll": False}).conditions) == {"Confusion"}


def test_d11_no_new_madness_while_a_short_term_one_lasts():
    assert set(gone_mad(3, 16).do("gain").conditions) == {"Rage", "Frightened"}
