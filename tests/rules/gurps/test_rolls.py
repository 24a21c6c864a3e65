import pytest

from witsend.core.dice import parse_dice
from witsend.rules.gurps.conditions import condition
from witsend.rules.gurps.damage import swing, thrust
from witsend.rules.gurps.rolls import judge, time_spent, wins_contest


@pytest.mark.parametrize(
    ("rolled", "target", "succeeded", "margin"),
    [
        (10, 10, True, 0),
        (11, 10, False, 1),
        (6, 12, True, 6),
        (4, -5, True, 0),
        (5, -5, False, 10),
        (16, 20, True, 4),
        (17, 20, False, 1),
    ],
)
def test_g1_success_and_margin(rolled, target, succeeded, margin):
    verdict = judge(rolled, target)
    assert (verdict.succeeded, verdict.margin) == (succeeded, margin)


@pytest.mark.parametrize(("rolled", "target"), [(3, -10), (4, -10), (4, 10), (5, 15), (6, 16)])
def test_g2_critical_successes(rolled, target):
    verdict = judge(rolled, target)
    assert (verdict.succeeded, verdict.critical) == (True, True)


@pytest.mark.parametrize(("rolled", "target"), [(18, 25), (17, 15), (16, 6), (5, -5)])
def test_g2_critical_failures(rolled, target):
    assert judge(rolled, target).critical_failure


@pytest.mark.parametrize(("rolled", "target"), [(5, 14), (6, 15), (7, 25), (17, 16), (16, 7), (5, -4)])
def test_g2_just_short_of_critical(rolled, target):
    assert not judge(rolled, target).critical


@pytest.mark.parametrize(
    ("one", "other", "wins"),
    [(10, 11, True), (11, 10, False), (7, 8, True), (8, 7, False), (12, 13, True), (13, 12, False), (8, 8, False)],
)
def test_g3_quick_contest(one, other, wins):
    assert wins_contest(judge(one, 10), judge(other, 10)) == wins


@pytest.mark.parametrize(
    ("seconds", "modifier"),
    {0: -10, 1: -9, 30: -5, 54: -1, 60: 0, 119: 0, 120: 1, 240: 2, 480: 3, 900: 4, 1799: 4, 1800: 5, 9000: 5}.items(),
)
def test_g5_time_spent(seconds, modifier):
    assert time_spent(seconds, usual=60).amount == modifier


@pytest.mark.parametrize(
    ("strength", "thrusting", "swinging"),
    [
        (1, "1d-6", "1d-5"),
        (9, "1d-2", "1d-1"),
        (10, "1d-2", "1d"),
        (13, "1d", "2d-1"),
        (28, "3d-1", "5d+1"),
        (44, "4d+1", "7d-1"),
        (45, "5d", "7d+1"),
        (109, "11d", "13d"),
        (110, "12d", "14d"),
    ],
)
def test_g8_damage_table(strength, thrusting, swinging):
    assert (thrust(strength), swing(strength)) == (parse_dice(thrusting), parse_dice(swinging))


@pytest.mark.parametrize("column", [thrust, swing])
def test_g8_damage_never_falls_as_strength_rises(column):
    means = [3.5 * dice.count + dice.add for dice in map(column, range(1, 130))]
    assert means == sorted(means)


@pytest.mark.parametrize(
    ("name", "figure"),
    [("stunned", "-4"), ("hallucinating", "-5"), ("drunk", "-4"), ("nauseated", "-2"), ("terrible pain", "-6")],
)
def test_g10_a_condition_states_its_effect(name, figure):
    assert figure in condition(name, 60).effect
