import pytest

from tests.subject import Subject
from witsend.core.errors import InvalidInput, Refused
from witsend.core.facts import Modifier, Noted


def cypher(intellect=20, **values):
    return Subject("cypher", intellect=intellect, **values)


@pytest.mark.parametrize(
    ("sheet", "fields", "needs"),
    [
        ({}, {"level": 1}, 3),
        ({}, {"level": 6}, 18),
        ({"defense": 1}, {"level": 4}, 9),
        ({"defense": 2}, {"level": 4}, 6),
        ({"defense": -1}, {"level": 4}, 15),
        ({}, {"level": 4, "assets": 2}, 6),
        ({"effort": 2}, {"level": 8, "effort": 2}, 18),
        ({}, {"level": 4, "modifier": -1}, 15),
    ],
)
def test_c1_a_task_needs_three_times_its_difficulty(sheet, fields, needs):
    assert cypher(**sheet).do("attack", [needs], damage=1, **fields).checks[0].succeeded
    assert not cypher(**sheet).do("attack", [needs - 1], damage=1, **fields).checks[0].succeeded


def test_c1_nobody_rolls_at_difficulty_0_or_7():
    assert cypher(defense=1).do("attack", damage=4, level=1).counters["pool"] == 20
    assert cypher().do("attack", damage=4, level=7).counters["pool"] == 16


def test_c1_there_are_at_most_two_assets():
    with pytest.raises(InvalidInput, match="0 to 2"):
        cypher().do("attack", damage=1, level=4, assets=3)


def test_c1_the_result_names_each_step():
    ada = cypher(defense=1, track=2).do("attack", [9], damage=1, level=4, effort=1)
    assert ada.checks[0].target.modifiers == (Modifier(-3, "trained"), Modifier(3, "Disturbed"), Modifier(-3, "Effort"))


@pytest.mark.parametrize(("effort", "edge", "cost"), [(1, 0, 3), (2, 0, 5), (3, 0, 7), (3, 2, 5), (1, 4, 0)])
def test_c2_effort_costs_3_then_2_less_edge_once(effort, edge, cost):
    ada = cypher(effort=3, edge=edge).do("attack", [19], damage=1, level=5, effort=effort)
    assert ada.counters["pool"] == 20 - cost


def test_c2_effort_is_paid_where_no_roll_follows_but_not_where_there_is_no_task():
    assert cypher().do("attack", damage=1, level=1, effort=1).counters["pool"] == 17
    assert cypher().do("attack", damage=1, level=8, effort=1).counters["pool"] == 16
    assert cypher().do("attack", damage=1, effort=1).counters["pool"] == 19


def test_c2_effort_beyond_the_score_or_the_pool_is_refused():
    with pytest.raises(Refused, match="Effort score of 1"):
        cypher().do("attack", damage=1, level=4, effort=2)
    with pytest.raises(Refused, match="can pay only 2"):
        cypher(pool=2).do("attack", damage=1, level=4, effort=1)
    assert cypher(pool=3).do("attack", [9], damage=1, level=4, effort=1).counters == {"pool": 0, "track": 0}


def test_c2_a_natural_20_refunds_the_effort():
    assert cypher(pool=10).do("attack", [20], damage=1, level=4, effort=1).counters["pool"] == 10


def test_c2_the_gm_hears_of_a_natural_1_19_or_20():
    def pointed_out(roll):
        facts = cypher().do("attack", [roll], damage=0, level=3).facts
        return any(isinstance(fact, Noted) and fact.gm_only and f"natural {roll}" in fact.text for fact in facts)

    assert [roll for roll in range(1, 21) if pointed_out(roll)] == [1, 19, 20]


@pytest.mark.parametrize(("points", "pool"), [(1, 12), (2, 12), (3, 11), (14, 0)])
def test_c9_an_ability_costs_its_points_less_edge_and_never_moves_the_track(points, pool):
    assert cypher(12, edge=2).do("spend", points=points).counters == {"pool": pool, "track": 0}


def test_c9_an_ability_that_the_pool_cannot_pay_for_is_refused():
    with pytest.raises(Refused, match="holds only 12"):
        cypher(12).do("spend", points=13)
