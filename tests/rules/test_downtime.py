"""T6 in the sets whose rest has a fixed length, and Demon Lord's optional rolls."""

import pytest

from tests.subject import Subject
from witsend.core.game_time import DAY, HOUR


def test_cypher_takes_each_recovery_roll_until_well():
    subject = Subject("cypher", intellect=20, pool=0).do("downtime", duration="30h", dice=[1] * 7)
    assert (subject.counters["pool"], subject.record.time) == (14, 30 * HOUR)
    subject.do("downtime", duration="2 weeks", dice=[6])
    assert (subject.counters["pool"], subject.mind.recoveries, subject.record.time) == (20, 0, 14 * DAY + 30 * HOUR)


def test_demonlord_rests_once_a_day():
    subject = Subject("demonlord", insanity=3).do("add-madness", madness="Hope and Despair", dice=[1])
    subject.do("quirk", dice=[1]).do("downtime", duration="2 days 8h", dice=[1, 1, 2])
    assert (subject.mind.took_quirk, subject.counters, subject.record.time) == (False, {"insanity": 2}, 56 * HOUR)


@pytest.mark.parametrize(
    ("event", "fields"),
    [("rest", {"shake_off": True, "recover": True}), ("rest", {"ask_players": True}), ("suppress", {})],
)
def test_d2_someone_who_could_only_fail_is_offered_no_optional_roll(event, fields):
    subject = Subject("demonlord", insanity=3).do("add-madness", madness="Ennui")
    madnesses = subject.mind.madnesses
    subject.do(event, stunned=True, **fields)
    assert (subject.counters, subject.mind.madnesses) == ({"insanity": 3}, madnesses)


@pytest.mark.parametrize(("dice", "insanity"), [([9], 5), ([10, 3], 2)])
def test_d9_restore_mind_needs_will_too(dice, insanity):
    subject = Subject("demonlord", options={"magic_needs_will": True}, insanity=5)
    assert subject.do("restore-mind", dice=dice).counters == {"insanity": insanity}
