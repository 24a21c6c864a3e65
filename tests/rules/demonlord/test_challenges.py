import pytest

from tests.rules.demonlord.party import character, insanity, net_boons


@pytest.mark.parametrize(("will", "needs"), [(10, 10), (13, 7), (7, 13), (1, 19)])
def test_d1_the_d20_and_the_will_modifier_must_make_10(will, needs):
    assert character(will=will).do("challenge", [needs]).checks[0].succeeded
    assert not character(will=will).do("challenge", [needs - 1]).checks[0].succeeded


@pytest.mark.parametrize(("boons", "banes", "net"), [(2, 0, 2), (3, 1, 2), (2, 2, 0), (1, 4, -3)])
def test_d1_boons_and_banes_cancel(boons, banes, net):
    assert net_boons(character(), boons=boons, banes=banes) == net


def test_d1_only_the_highest_d6_counts():
    [helped] = character().do("challenge", [5, "2+4+3"], boons=3).checks
    [hindered] = character().do("challenge", [14, "2+4+3"], banes=3).checks
    assert [(check.succeeded, check.margin) for check in (helped, hindered)] == [(False, 1), (True, 0)]


def test_d1_a_result_gives_the_reason_for_each_add():
    [check] = character(will=12).do("horror", [15, 3], intensity="extreme", boons=1).checks
    assert [(add.amount, add.reason) for add in check.adds] == [
        (2, "from Will 12"),
        (-3, "from 1 bane (-2 extreme intensity, +1 situation)"),
    ]


@pytest.mark.parametrize("condition", ["frightened", "impaired", "fatigued"])
def test_d2_a_condition_gives_a_bane(condition):
    assert net_boons(character(), **{condition: True}) == -1


def test_d2_different_conditions_add_up_but_the_same_one_does_not():
    assert net_boons(character().do("gain"), frightened=True, impaired=True, fatigued=True) == -3


@pytest.mark.parametrize("condition", ["stunned", "defenseless"])
def test_d2_the_helpless_fail_without_dice(condition):
    assert insanity(character().do("horror", boons=5, **{condition: True})) == 1


@pytest.mark.parametrize(("option", "in_sight", "net"), [(True, True, -3), (True, False, -1), (False, True, -1)])
def test_d2_sight_banes(option, in_sight, net):
    assert net_boons(character(options={"sight_banes": option}).do("gain"), in_sight=in_sight) == net


def test_d2_a_source_in_sight_is_nothing_without_a_fright():
    assert net_boons(character(options={"sight_banes": True}), in_sight=True) == 0


def test_d2_by_default_a_second_gain_only_frightens():
    assert set(character().do("gain").do("gain").conditions) == {"Frightened"}


def test_d2_already_frightened_stun_replaces_the_new_fright():
    ada = character(options={"already_frightened": "stun"}).do("gain")
    assert "Stunned" not in ada.conditions
    ada.do("gain", amount=2)
    assert {name: held.seconds for name, held in ada.conditions.items()} == {"Frightened": 10, "Stunned": 30}


@pytest.mark.parametrize(("d20", "seconds"), [(11, {"Frightened": 20}), (10, {"Frightened": 20, "Stunned": 10})])
def test_d2_already_frightened_roll_risks_a_round_of_stun(d20, seconds):
    ada = character(options={"already_frightened": "roll"}).do("gain").do("gain", [d20, 1])
    assert {name: held.seconds for name, held in ada.conditions.items()} == seconds


def test_a_challenge_can_start_and_end_a_fright():
    ada = character().do("challenge", [10], frightens="1d3")
    assert not ada.conditions
    assert ada.do("challenge", [9, 2], frightens="1d3").conditions["Frightened"].seconds == 20
    assert ada.do("challenge", [10, 1], ends_fright=True).conditions
    assert not ada.do("challenge", [11, 1], ends_fright=True).conditions
