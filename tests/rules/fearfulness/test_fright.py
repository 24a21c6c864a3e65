import pytest

from tests.subject import Subject
from witsend.odds import event_odds
from witsend.rules.fearfulness import RULES, Fright


def fearful(**values):
    return Subject("fearfulness", **values)


def with_counter(counter, **values):
    ada = fearful(**values)
    ada.mind = RULES.override(ada.sheet, ada.mind, {"fearfulness": counter})
    return ada


def target(ada, **fields):
    return ada.do("fright", [3], **fields).checks[0].target


def test_f1_the_disadvantage_starts_the_counter_and_counts_once():
    ada = fearful(fearfulness=2)
    assert ada.counters == {"fearfulness": 2}
    assert target(ada).total == 8


def test_f1_a_counter_below_0_is_a_bonus():
    ada = with_counter(-2)
    assert target(ada).total == target(ada, kind="cosmic").total == 12


@pytest.mark.parametrize(("roll", "unplayable"), [(14, False), (15, True)])
def test_f2_sanity_2_is_unplayable(roll, unplayable):
    ada = fearful().do("fright", [roll], seed=1, modifier=-6)
    assert ada.counters == {"fearfulness": roll - 7}
    assert ("unplayable" in ada.reached) is unplayable


def test_f2_nothing_changes_the_unplayable():
    ada = with_counter(8)
    assert ada.do("treatment", months=3).do("fright").counters == {"fearfulness": 8}


def test_f2_the_bands_follow_the_counter():
    severities = [RULES.band(ada.sheet, ada.mind).severity for ada in map(with_counter, range(-1, 9))]
    assert severities == [0, 0, 1, 1, 2, 2, 2, 3, 3, 4]


@pytest.mark.parametrize(
    ("sheet", "fields", "total"),
    [
        ({"iq": 12, "will": 9}, {}, 9),
        ({"fearlessness": 2, "cosmic_fearlessness": 1}, {}, 12),
        ({"combat_reflexes": True}, {}, 12),
        ({"combat_paralysis": True}, {}, 8),
        ({"traits": "Cowardice (12)"}, {"danger": True, "dark": True, "modifier": -1}, 6),
    ],
)
def test_f3_a_normal_check_is_against_will(sheet, fields, total):
    assert target(fearful(**sheet), **fields).total == total


def test_f3_the_unfazeable_make_no_normal_check():
    assert fearful(unfazeable=True).do("fright").checks == []


def test_f3_a_named_threat_gets_easier_for_a_day():
    ada = fearful()
    assert [target(ada, threat="ghouls").total for _ in range(3)] == [10, 11, 12]
    assert target(ada.do("wait", duration="24h"), threat="ghouls").total == 10


def test_f4_a_cosmic_check_ignores_all_but_its_own_modifiers():
    ada = fearful(iq=12, will=5, fearlessness=3, unfazeable=True, combat_reflexes=True, cosmic_fearlessness=2)
    assert target(ada, kind="cosmic", modifier=-3, dark=True, size="vast").total == 11


@pytest.mark.parametrize("kind", ["normal", "cosmic"])
def test_f5_the_target_is_capped_at_13_after_the_counter(kind):
    assert fearful(iq=16, fearfulness=2).do("fright", [13], kind=kind).checks[0].succeeded
    check = fearful(iq=16, fearfulness=2).do("fright", [14], seed=1, kind=kind).checks[0]
    assert (check.succeeded, check.margin, check.target.uncapped) == (False, 1, 14)


@pytest.mark.parametrize(
    ("roll", "counter", "reached"),
    [(10, 0, set()), (11, 0, {"shaken"}), (13, 0, {"shaken"}), (14, 1, {"shaken", "marked"})],
)
def test_f6_failing_by_4_or_more_raises_the_counter(roll, counter, reached):
    ada = fearful().do("fright", [roll], seed=1)
    assert (ada.counters["fearfulness"], ada.reached) == (counter, reached)


@pytest.mark.parametrize(("roll", "counter"), [(15, 0), (11, 0), (10, 1), (3, 8)])
def test_f7_a_mythos_success_counts_as_a_failure_by_its_margin(roll, counter):
    ada = fearful(iq=14, mythos=14).do("fright", [5, roll], kind="cosmic", modifier=-2)
    assert ada.counters == {"fearfulness": counter}
    assert ada.reached == ({"marked"} if counter else set())


def test_f7_the_mythos_roll_ignores_the_counter_and_a_wide_failure_is_harmless():
    ada = fearful(mythos=8, fearfulness=2).do("fright", [5, 18], kind="cosmic")
    assert (ada.checks[1].target.total, ada.counters["fearfulness"]) == (8, 2)


def test_f7_no_mythos_roll_follows_a_normal_or_a_failed_check():
    assert len(fearful(mythos=14).do("fright", [5]).checks) == 1
    assert len(fearful(mythos=14).do("fright", [11, 3], kind="cosmic").checks) == 1


def test_f8_the_cosmic_check_meets_the_updated_counter():
    ada = fearful().do("fright", [14, 3, 7], kind="both", modifier=-1)
    assert [check.target.total for check in ada.checks] == [9, 7]


def test_f8_the_first_check_can_be_the_last_and_still_rolls_on_the_table():
    ada = fearful().do("fright", [18, 11], kind="both", modifier=-3)
    assert len(ada.checks) == 1
    assert "unplayable" in ada.reached
    assert "delusion" in ada.conditions


@pytest.mark.parametrize(("checks", "percent"), [(5, 16.0), (10, 52.9), (20, 90.1)])
def test_the_spiral_has_the_known_odds(checks, percent):
    ada = fearful()
    odds = event_odds(RULES, ada.setting, ada.mind, Fright().chain() * checks, {})
    assert round(100 * odds.ever["unplayable"], 1) == percent
