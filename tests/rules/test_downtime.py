"""T6 in the sets whose rest has a fixed length, and Demon Lord's optional rolls."""

from random import Random

import pytest

from tests.subject import Subject
from witsend.core.answers import TableAnswers
from witsend.core.game_time import DAY, HOUR
from witsend.core.play import play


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


@pytest.mark.parametrize(
    ("rules", "values"),
    [("bonds", {"pow": 30, "wp": 1}), ("cypher", {"intellect": 60, "pool": 0, "track": 2}), ("demonlord", {"will": 3})],
)
@pytest.mark.parametrize("parts", [(12, 12), (4, 4), (1, 7, 24, 3), (30, 17, 1, 11), (0, 200, 5)])
def test_t4_downtime_in_parts_equals_the_whole(rules, values, parts):
    def after(hours):
        subject = Subject(rules, **values)
        if rules == "demonlord":
            subject.do("add-madness", madness="Hope and Despair", dice=[1])
        steps = [step for part in hours for step in subject.rules.event("downtime", {"duration": f"{part}h"}).chain()]
        played = play(subject.rules, subject.setting, subject.mind, tuple(steps), TableAnswers([], {}, Random(1)))
        return played.mind, played.answers

    assert after(parts) == after([sum(parts)])
    assert after(parts)[1]
