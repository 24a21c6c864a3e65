"""What play refuses, a forecast does as much of as it can."""

import pytest

from tests.subject import Subject
from witsend.odds import subject
from witsend.odds.character import exact_odds
from witsend.odds.workings import Workings
from witsend.rules.cypher import RULES, Attack, Recovery, Spend


def forecast_pool(*events, **values):
    ada = Subject("cypher", intellect=12, **values)
    chain = Workings().chain(subject.Subject(RULES, ada.setting, {}))
    return exact_odds(chain, ada.mind, [event.chain() for event in events], 1e-9).final["pool"]


@pytest.mark.parametrize(("effort", "pool", "left"), [(3, 7, 0), (3, 6, 1), (3, 4, 1), (3, 2, 2), (1, 12, 9)])
def test_c2_as_much_effort_as_the_score_and_the_pool_allow(effort, pool, left):
    assert forecast_pool(Attack(damage=1, level=0, effort=3), effort=effort, pool=pool) == {left: 1}


def test_c8_a_recovery_roll_that_is_gone_becomes_the_next():
    pool = forecast_pool(Recovery(step="1h"), Recovery(step="action"), pool=0)
    assert (min(pool), pool[4]) == (4, pytest.approx(1 / 36))


def test_c9_an_ability_takes_what_is_left():
    assert forecast_pool(Spend(points=5), pool=3) == {0: 1}
