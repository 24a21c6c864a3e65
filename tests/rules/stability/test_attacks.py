import pytest

from tests.rules.stability.helpers import character, points, sturdy, targets
from witsend.core.facts import Rolled
from witsend.core.game_time import DAY


@pytest.mark.parametrize(("fields", "cost"), [({}, 7), ({"mental_only": True}, 5), ({"irresistible": True}, 10)])
def test_s25_what_protects(fields, cost):
    assert points(sturdy(resilience=1, dr=2, mind_shield=4).do("attack", damage=10, **fields)) == (100 - cost, 0)


def test_s25_dice_deal_at_least_1_each_second():
    subject = sturdy().do("attack", damage="1d-3", seconds=2, dice=[1, 6])
    assert (points(subject), subject.record.time) == ((96, 0), 2)
    assert points(subject.do("attack", damage=0)) == (96, 0)


def test_s25_a_hazard_holds_its_sp_until_mended():
    subject = sturdy().do("attack", damage=3, hazard="Missed sleep").do("lose", sp=2).do("rest", duration="20m")
    assert subject.mind.sp == 97
    subject.do("mend", hazard="hunger").do("rest", duration="1 year").do("meditate", skill=12, dice=[9])
    assert (subject.mind.sp, list(subject.conditions)) == (97, ["hazard: missed sleep"])
    assert subject.do("mend", hazard="missed sleep").do("rest", duration="1h").mind.sp == 100


def test_s25_the_gm_can_end_or_overrule_a_hazard():
    subject = sturdy().do("attack", damage=3, hazard="thirst")
    assert subject.rules.end_condition(subject.sheet, subject.mind, "hazard: thirst").hazards == ()
    assert subject.rules.override(subject.sheet, subject.mind, {"sp": 99}).hazards == (("thirst", 1),)


@pytest.mark.parametrize(
    ("dice", "fields", "after"),
    [
        ([10, 8], {}, (100, 0)),
        ([18, 17], {"monster_will": 5}, (100, 0)),
        ([9, 8, 4], {}, (97, 0)),
        ([9, 18, 4], {}, (97, 0)),
        ([9, 8, 1], {"level": 5}, (100, 0)),
        ([9, 8, 7], {"maddening": True}, (94, 0)),
        ([9, 8, 7], {"sanity_blasting": True}, (94, 6)),
        ([9, 8, 7], {"sanity_blasting": True, "maddening": True}, (94, 6)),
    ],
)
def test_s26_dread(dice, fields, after):
    subject = sturdy(resilience=1, dr=5, mind_shield=5)
    assert points(subject.do("dread", dice=dice, **{"level": 14, "monster_will": 12} | fields)) == after


@pytest.mark.parametrize(
    ("lead", "add"), [(-2, 0), (1, 0), (2, 1), (3, 1), (4, 2), (6, 2), (7, 3), (9, 3), (10, 4), (13, 5)]
)
def test_s26_intimidation_raises_the_level(lead, add):
    subject = sturdy(fearlessness=2).do("dread", level=5, monster_will=10, intimidation=10 + lead, dice=[3, 16, 1])
    assert targets(subject) == [max(10, 10 + lead), 12]
    assert (f"level {5 + add})" in subject.notes, subject.mind.sp) == (True, 99)


def test_s26_dread_needs_its_sense():
    subject = sturdy(traits="Blindness").do("dread", level=14, monster_will=12, sense="sight")
    assert subject.do("dread", level=14, monster_will=12, sense="hearing", dice=[9, 16, 4]).mind.sp == 96


def test_s27_aura_and_breath():
    subject = sturdy(dr=5, mind_shield=1).do("aura-of-madness", seconds=2, dice=[3, 4])
    assert points(subject) == (95, 0)
    assert points(sturdy(resilience=5).do("breath-of-the-elder-one", dice=[10])) == (80, 10)


def test_s27_the_abyss_takes_the_lower_of_will_and_per():
    assert targets(sturdy(will=12, per=14).do("abyss-stares-back", dice=[7])) == [7]
    assert targets(sturdy(will=12, per=14, traits="Acute Vision 3").do("abyss-stares-back", dice=[6])) == [6]


def test_s27_the_abyss_haunts_on_a_failure_by_5():
    subject = sturdy(dr=5, resilience=1).do("abyss-stares-back", dice=[9, 5])
    assert (points(subject), [fact.purpose for fact in subject.facts if isinstance(fact, Rolled)][-1]) == (
        (92, 4),
        "damage",
    )
    subject.do("abyss-stares-back", dice=[10, 5, 9])
    assert targets(subject) == [5, 6]
    assert subject.conditions["terrible pain"].seconds == subject.conditions["nightmares"].seconds == 3 * DAY
    assert "-2 FP" not in subject.conditions["nightmares"].effect
    sleeper = character(iq=20, traits="Nightmares").do("abyss-stares-back", dice=[18, 3, 18])
    assert "-2 FP" in sleeper.conditions["nightmares"].effect
