import pytest

from tests.subject import Subject
from witsend.core.errors import Refused
from witsend.rules.cypher import RULES


def cypher(pool=0, **values):
    return Subject("cypher", intellect=12, pool=pool, **values)


def test_c8_the_rolls_come_in_order_and_the_last_starts_a_new_day():
    ada = cypher()
    assert [ada.do("recovery", [1]).record.time for _ in range(5)] == [10, 610, 4210, 40210, 40220]


def test_c8_skipped_rolls_are_lost():
    ada = cypher().do("recovery", [1], step="1h")
    assert ada.record.time == 3600
    with pytest.raises(Refused, match="the next is 10h"):
        ada.do("recovery", [1], step="10m")


def test_c8_the_gm_can_start_a_new_day():
    ada = cypher().do("recovery", [1])
    [used] = ada.conditions
    assert RULES.end_condition(ada.sheet, ada.mind, used).recoveries == 0


@pytest.mark.parametrize(("pool", "keep", "after"), [(0, 0, 7), (0, 2, 5), (1, 9, 1), (10, 0, 12)])
def test_c8_a_roll_restores_1d6_and_tier_less_what_is_kept(pool, keep, after):
    assert cypher(pool, tier=3).do("recovery", [4], keep=keep).counters["pool"] == after


@pytest.mark.parametrize(("track", "defense", "needs"), [(1, 0, 9), (1, 1, 6), (2, 0, 12), (3, 0, 12)])
def test_c8_a_level_3_defense_task_lowers_the_track(track, defense, needs):
    assert cypher(track=track, defense=defense).do("recovery", [1, needs]).counters["track"] == track - 1
    assert cypher(track=track, defense=defense).do("recovery", [1, needs - 1]).counters["track"] == track


def test_c8_the_ten_hour_rest_lowers_the_track_with_no_task():
    assert cypher(track=3).do("recovery", [2], step="10h").counters == {"pool": 3, "track": 2}


def test_c8_the_points_just_restored_can_pay_for_effort():
    assert cypher(track=1).do("recovery", [2, 6], effort=1).counters == {"pool": 0, "track": 0}


def test_c8_effort_that_no_roll_could_pay_for_is_refused_before_the_roll():
    with pytest.raises(Refused):
        cypher(track=1).do("recovery", effort=2)
