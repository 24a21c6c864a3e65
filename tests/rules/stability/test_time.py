"""T4 and T5: progress that is kept, and ordeals that stand."""

import pytest
from msgspec import convert, to_builtins

from tests.rules.stability.helpers import character, points, sturdy, targets
from witsend.core.errors import Refused, UnknownName
from witsend.core.events import resting_event
from witsend.core.game_time import DAY, HOUR
from witsend.core.ordeals import ordeal_event, ordeals_in
from witsend.rules import rule_set, stability
from witsend.rules.format_1 import upgrade_standing

ORDEALS = {"isolation": 24, "strain": 24, "culture-shock": 168, "withdrawal": 24}


def purposes(subject):
    return [check.purpose for check in subject.checks]


@pytest.mark.parametrize(("ordeal", "hours"), ORDEALS.items())
@pytest.mark.parametrize(("short_by", "sp"), [(1, 98), (0, 99)])
def test_t4_an_ordeal_loses_its_progress_only_to_a_whole_period_without_it(ordeal, hours, short_by, sp):
    subject = sturdy().do(ordeal, duration=f"{hours - 4}h").do("battle")
    subject.do("wait", duration="1h").do("wait", duration=f"{(hours - 1) * HOUR - short_by}s")
    assert (f"of {ordeal}" in subject.notes) == (not short_by)
    dice = [16] if short_by and ordeal != "culture-shock" else []
    assert subject.do(ordeal, duration="4h", dice=dice).mind.sp == sp


def test_t4_ordeals_take_turns_without_losing_anything():
    subject = sturdy().do("strain", duration="12h").do("isolation", duration="12h")
    assert targets(subject.do("strain", duration="12h", modifier=1, dice=[9])) == [11]
    assert purposes(subject.do("isolation", duration="12h", dice=[9])) == ["isolation roll"]


def test_t4_withdrawal_leaves_time_to_sleep():
    subject = sturdy()
    for day in range(21):
        subject.do("withdrawal", duration="16h", dice=[9] if day % 3 else []).do("rest", duration="8h")
    assert subject.mind.clean_days == 14


@pytest.mark.parametrize(
    ("between", "fields", "kept"),
    [
        ("meditate", {"skill": 12, "dice": [15]}, True),
        ("first-aid", {"skill": 12, "dice": [15]}, True),
        ("heal", {"sp": 1, "dice": [9]}, True),
        ("wait", {"duration": "1h"}, True),
        ("begin-strain", {}, True),
        ("wait", {"duration": "61m"}, False),
        ("battle", {"bystander": True}, False),
    ],
)
def test_t4_rest_and_therapy_share_a_day_that_recovery_and_short_waits_keep(between, fields, kept):
    subject = character(lsp=3).do("rest", duration="12h").do(between, **fields)
    assert ("12h of rest" in subject.notes) != kept
    assert subject.do("therapy", skill=10, duration="12h", dice=[9] if kept else []).mind.lsp == (2 if kept else 3)


def test_t4_the_time_towards_a_therapists_roll_is_kept_with_the_day():
    subject = character(lsp=3).do("therapy", skill=10, tl=9, duration="6h").do("wait", duration="10m")
    assert purposes(subject.do("therapy", skill=10, tl=9, duration="6h", dice=[9])) == ["therapist's roll"]


def test_t4_sp_periods_and_exertion_add_up_only_back_to_back():
    subject = character(sp=7).do("rest", duration="5m").do("wait", duration="1s").do("rest", duration="5m")
    assert subject.mind.sp == 7
    subject.do("exertion", duration="11h").do("wait", duration="1s")
    assert "11h of exertion" in subject.notes
    assert subject.do("exertion", duration="11h").mind.sp == 7


def test_t5_two_weeks_of_therapy_during_withdrawal_take_two_weeks():
    subject = sturdy().do("begin-withdrawal").do("therapy", skill=12, duration="2 weeks", dice=[9] * 14)
    assert (subject.record.time, subject.mind.clean_days) == (14 * DAY, 14)
    assert not subject.conditions
    assert not subject.do("wait", duration="3 days").checks


def test_t5_its_roll_comes_after_all_else_that_is_due():
    subject = character(lsp=3).do("begin-strain").do("begin-isolation")
    subject.do("therapy", skill=10, duration="24h", dice=[15] * 4)
    assert purposes(subject) == ["LSP recovery roll", "therapist's roll", "strain roll", "isolation roll"]
    subject.do("wait", duration="23h58m").do("meditate", skill=12, dice=[9] * 3)
    assert purposes(subject) == ["meditation roll", "strain roll", "isolation roll"]


def test_t5_its_roll_comes_in_the_middle_of_a_rest():
    subject = sturdy().do("begin-isolation").do("wait", duration="23h")
    assert subject.do("rest", duration="65m", dice=[15]).mind.sp == 99
    assert subject.do("rest", duration="5m").mind.sp == 100


def test_t5_the_event_of_an_ordeal_that_stands_counts_its_time_once():
    subject = sturdy().do("begin-strain", modifier=-1).do("wait", duration="12h")
    assert targets(subject.do("strain", duration="24h", modifier=2, dice=[9])) == [12]
    assert subject.conditions["strain"].effect == "standing (modifier -1); next takes its toll in 12h"
    assert targets(subject.do("wait", duration="12h", dice=[9])) == [9]


def test_t5_an_ended_ordeal_keeps_its_progress_for_a_period():
    subject = sturdy().do("begin-strain").do("wait", duration="20h")
    by_hand = stability.RULES.end_condition(subject.sheet, subject.mind, "Strain")
    assert subject.do("end-strain").mind == by_hand
    subject.do("wait", duration="23h").do("begin-strain")
    assert points(subject.do("wait", duration="4h", dice=[15])) == (99, 1)


def test_t5_a_standing_ordeal_follows_an_edit_to_the_sheet():
    subject = sturdy(traits="Chummy")
    subject.mind = sturdy().do("begin-isolation").mind
    assert len(subject.do("wait", duration="24h", dice=[9, 9]).checks) == 2


def test_t5_what_is_no_ordeal_for_them_does_not_stand():
    subject = sturdy(traits="Loner").do("begin-isolation")
    assert "Loner" in subject.notes
    assert "no standing isolation" in subject.do("end-isolation").notes


def test_t5_ordeals_are_found_by_name():
    events = stability.RULES.events
    assert set(ordeals_in(events)) == set(ORDEALS)
    assert ordeal_event(events, "end", "Culture shock") is stability.EndCultureShock
    with pytest.raises(UnknownName, match="strain"):
        ordeal_event(events, "begin", "exertion")
    with pytest.raises(Refused, match="no ordeal"):
        ordeal_event(rule_set("cypher").events, "begin", "strain")


def test_t6_a_character_is_rested_up_to_the_clock_by_rest():
    assert resting_event(stability.RULES.events) is stability.Rest


@pytest.mark.parametrize(
    ("streak", "leftover", "event", "rolls"),
    [
        ('strain{"modifier":-1}', [20 * HOUR], {"event": "strain"}, ["strain roll"]),
        ("rest{}", [60, 0, 20 * HOUR, 0, 0], {"event": "rest"}, ["LSP recovery roll"]),
        ('therapy{"skill":9}', [0, 0, 0, 20 * HOUR, 0], {"event": "therapy", "skill": 9}, ["therapist's roll"]),
    ],
)
def test_progress_stored_in_format_1_carries_on(streak, leftover, event, rolls):
    subject = character(lsp=3)
    stored = {"mind": to_builtins(subject.mind) | {"streak": streak, "leftover": leftover}}
    subject.mind = convert(upgrade_standing("stability", stored)["mind"], type(subject.mind))
    assert purposes(subject.do(event.pop("event"), duration="4h", dice=[9], **event)) == rolls
