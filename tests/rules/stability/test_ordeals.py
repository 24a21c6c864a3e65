import pytest

from tests.rules.stability.helpers import character, points, sturdy, targets
from witsend.core.game_time import DAY


@pytest.mark.parametrize(("traits", "rolls"), [("", 1), ("Chummy", 2), ("Gregarious", 4), ("Loner (12)", 0)])
def test_s20_how_often_isolation_bites(traits, rolls):
    subject = sturdy(traits=traits).do("isolation", duration="24h", dice=[18] * rolls)
    assert (points(subject), subject.record.time) == ((100 - rolls, 0), DAY)


@pytest.mark.parametrize(
    ("skills", "modifier", "target"),
    [("", -4, 6), ("Meditation 8", -4, 8), ("Meditation 8", -1, 9), ("Dreaming 11", 2, 13)],
)
def test_s20_a_skill_stands_in_when_better(skills, modifier, target):
    subject = sturdy(skills=skills).do("isolation", duration="24h", modifier=modifier, dice=[5])
    assert (targets(subject), subject.mind.sp) == ([target], 100)


def test_s21_each_will_plus_2_hours():
    subject = sturdy().do("exertion", duration="11h59m")
    assert [subject.mind.sp, subject.do("exertion", duration="1m").mind.sp] == [100, 99]
    flags = dict.fromkeys(("hard", "daunting", "hasty", "intensive", "hazardous"), True)
    assert sturdy().do("exertion", duration="24h", **flags).mind.sp == 88


@pytest.mark.parametrize(("roll", "cost"), [(11, 3), (8, 2), (7, 1), (3, 0)])
def test_s21_resisting(roll, cost):
    subject = sturdy().do("exertion", duration="12h", hard=True, hasty=True, resist=True, dice=[roll])
    assert subject.mind.sp == 100 - cost


def test_s21_traits_and_the_study_penalty():
    subject = character(traits="Single-Minded, Quirk: Attentive", grounded=1)
    subject.do("exertion", duration="12h", intensive=True, resist=True, obsessed=True, dice=[14])
    assert (targets(subject), subject.mind.sp) == ([17], 8)
    assert "Training: -3" in subject.notes


def test_s22_strain():
    assert points(sturdy(resilience=5).do("strain", duration="3 days", dice=[10, 11, 18])) == (98, 2)


def test_s23_a_week_gives_1_lsp_or_a_zealot_1_sp():
    assert points(sturdy().do("culture-shock", duration="20 days")) == (98, 2)
    assert points(sturdy().do("culture-shock", duration="20 days", zealot=True)) == (98, 0)


@pytest.mark.parametrize(("dice", "lsp"), [([10, 10], 1), ([10, 11], 2), ([11, 10], 2), ([11, 11], 3)])
def test_s23_assimilating(dice, lsp):
    assert sturdy(lsp=2).do("culture-shock", duration="1 week", assimilating=True, dice=dice).mind.lsp == lsp


@pytest.mark.parametrize(
    ("traits", "fields", "expected"),
    [
        ("", {"distance": "jarring"}, [8, 8]),
        ("", {"distance": "vast", "tl": 5}, [3, 3]),
        ("Language Talent, Broad-Minded", {"distance": "alien"}, [7, 6]),
        ("Cultural Adaptability", {"distance": "alien", "tl": 10}, [6, 6]),
        ("", {"tl": 10, "bought_tl": True}, [10, 10]),
        ("Cultural Adaptability", {"tl": 8}, []),
        ("", {"learned": True, "tl": 3, "bought_tl": True}, []),
    ],
)
def test_s23_modifiers(traits, fields, expected):
    subject = sturdy(traits=traits)
    subject.do("culture-shock", duration="1 week", assimilating=True, dice=[3] * len(expected), **fields)
    assert (targets(subject), points(subject)) == (expected, (100, 0))


def test_s24_fourteen_successes_end_it_across_events():
    subject = sturdy().do("withdrawal", duration="11 days", dice=[10] * 10 + [11]).do("battle")
    assert (subject.mind.sp, subject.conditions["days clean"].effect) == (98, "10 of the 14 that end withdrawal")
    subject.do("withdrawal", duration="9 days", dice=[10] * 4).do("withdrawal", duration="1 day")
    assert "days clean" not in subject.conditions
    assert subject.do("withdrawal", duration="1 day", afresh=True, dice=[10]).mind.clean_days == 1


def test_s24_a_relapse_costs_the_count_and_no_sp():
    subject = sturdy().do("withdrawal", duration="4 days", available=True, dice=[9, 9, 12, 9])
    assert (subject.mind.sp, subject.mind.clean_days) == (100, 1)


def test_s24_how_addictive():
    subject = sturdy(traits="Addiction (Opium; highly addictive)")
    assert targets(subject.do("withdrawal", duration="1 day", dice=[3])) == [5]
    assert targets(subject.do("withdrawal", duration="1 day", addictive="totally", dice=[3])) == [0]
