import pytest

from tests.rules.fearfulness.test_fright import fearful, with_counter
from witsend.core.game_time import MONTH
from witsend.rules.fearfulness import RULES, CosmicFearlessness


def frightened(ada, by, temporary):
    return ada.do("fright", [14], seed=1, modifier=ada.mind.fearfulness + 1 - by, temporary=temporary)


@pytest.mark.parametrize(("duration", "counter"), [("179 days", 3), ("6 months", 2), ("1 year", 1), ("9 years", 0)])
def test_f9_downtime_lowers_the_counter_every_6_months(duration, counter):
    assert with_counter(3).do("downtime", duration=duration).counters == {"fearfulness": counter}


@pytest.mark.parametrize(
    ("between", "fields", "kept"),
    [
        ("wait", {"duration": "1h"}, True),
        ("treatment", {}, True),
        ("wait", {"duration": "61m"}, False),
        ("fright", {"dice": [5]}, False),
    ],
)
def test_t4_downtime_keeps_its_count_through_treatment_and_short_waits(between, fields, kept):
    ada = with_counter(3).do("downtime", duration="3 months").do(between, **fields)
    assert ("90 days of downtime" in ada.notes) != kept
    before = ada.mind.fearfulness
    assert ada.do("downtime", duration="3 months").mind.fearfulness == (before - 1 if kept else before)


@pytest.mark.parametrize(("start", "bought_off", "end"), [(5, 0, 2), (5, 1, 1), (1, 0, 1), (-1, 0, -1)])
def test_f9_downtime_stops_at_the_disadvantage(start, bought_off, end):
    ada = with_counter(start, fearfulness=2, bought_off=bought_off)
    assert ada.do("downtime", duration="5 years").counters == {"fearfulness": end}


@pytest.mark.parametrize(("start", "months", "end"), [(3, 2, 1), (3, 5, 0), (0, 2, 0), (-2, 2, -2)])
def test_f10_treatment_costs_a_point_for_each_month_that_helps(start, months, end):
    ada = with_counter(start, fearfulness=2).do("treatment", months=months)
    assert ada.counters == {"fearfulness": end}
    assert ada.record.tallies.get("points_spent", 0) == start - end
    assert ada.record.time == months * MONTH


def test_f11_courage_has_its_price():
    sheet = fearful(fearlessness=2, unfazeable=True, cosmic_fearlessness=2, fearfulness=3, bought_off=1).sheet
    assert RULES.sheet_price(sheet).points == 4 + 15 + 6 - 4
    assert CosmicFearlessness(levels=3).price().points == 9


def test_f12_the_end_of_the_adventure_takes_back_temporary_rises_once():
    ada = frightened(frightened(fearful(), 2, temporary=False), 3, temporary=True)
    assert ada.counters == {"fearfulness": 5}
    assert ada.do("end-adventure").counters == ada.do("end-adventure").counters == {"fearfulness": 2}


def test_f12_a_mythos_rise_can_be_temporary():
    ada = fearful(mythos=14).do("fright", [8, 8], kind="cosmic", temporary=True)
    assert ada.do("end-adventure").counters == {"fearfulness": 0}


def test_f12_the_unplayable_get_nothing_back():
    assert frightened(fearful(), 8, temporary=True).do("end-adventure").counters == {"fearfulness": 8}


def test_f12_no_point_comes_off_twice():
    treated = frightened(fearful(), 3, temporary=True).do("treatment", months=2)
    assert treated.do("end-adventure").counters == {"fearfulness": 0}
    rested = frightened(fearful(fearfulness=2), 3, temporary=True).do("downtime", duration="1 year")
    assert rested.do("end-adventure").counters == {"fearfulness": 2}
    overridden = frightened(fearful(), 3, temporary=True)
    assert RULES.override(overridden.sheet, overridden.mind, {"fearfulness": 0}).temporary == 0


def test_f12_the_gm_can_end_it_for_one_character():
    ada = frightened(fearful(), 3, temporary=True)
    assert "temporary fearfulness" in ada.conditions
    assert RULES.end_condition(ada.sheet, ada.mind, "temporary fearfulness").fearfulness == 0


def test_f12_the_unplayable_are_promised_nothing():
    assert "temporary fearfulness" not in frightened(fearful(), 8, temporary=True).conditions


def test_the_counter_is_no_condition():
    assert not frightened(fearful(), 1, temporary=False).do("wait", duration="1h").conditions
