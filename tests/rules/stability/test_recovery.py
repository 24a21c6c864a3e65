import pytest

from tests.rules.stability.helpers import character, points, sturdy, targets
from witsend.core.errors import InvalidInput, Refused
from witsend.core.facts import PassedOn
from witsend.core.game_time import DAY, HOUR, MINUTE, MONTH, WEEK, YEAR


@pytest.mark.parametrize(
    ("sheet", "period", "dice"),
    [
        ({"sp": 1}, 10 * MINUTE, []),
        ({"sp": 0}, HOUR, []),
        ({"sp": -9}, HOUR, []),
        ({"sp": -10}, DAY, [10]),
        ({"sp": 1, "unhinged": 1}, HOUR, []),
        ({"sp": 1, "unhinged": 3}, WEEK, []),
        ({"sp": -10, "unhinged": 3}, MONTH, [10]),
        ({"sp": 1, "grounded": 2}, 5 * MINUTE, []),
        ({"sp": -10, "grounded": 1}, DAY // 2, [10]),
        ({"sp": 1, "grounded": 1, "unhinged": 1}, HOUR // 2, []),
    ],
)
def test_s30_periods(sheet, period, dice):
    subject = character(**sheet).do("rest", duration=f"{period - 1}s")
    assert subject.mind.sp == sheet["sp"]
    assert subject.do("rest", duration="1s", dice=dice).mind.sp == sheet["sp"] + 1


def test_s30_deep_down_it_takes_a_plain_will_roll():
    subject = character(sp=-12, grounded=1).do("rest", duration="24h", dice=[11, 10])
    assert (subject.mind.sp, targets(subject)) == (-11, [10, 10])


def test_s30_an_indulgence_helps_once_in_an_unbroken_rest():
    subject = character(sp=2).do("rest", duration="10m", indulgence=True).do("rest", duration="10m")
    assert subject.do("rest", duration="10m", indulgence=True).mind.sp == 6
    assert subject.do("wait", duration="1m").do("rest", duration="10m", indulgence=True).mind.sp == 8


def test_s30_an_indulgence_needs_ten_minutes_of_rest_and_sp_above_0():
    subject = character(sp=2).do("rest", duration="5m", indulgence=True)
    assert subject.mind.sp == 2
    assert subject.do("rest", duration="5m", indulgence=True).mind.sp == 4
    assert character(sp=-1).do("rest", duration="1h", indulgence=True).mind.sp == 0
    assert character(sp=0).do("rest", duration="1h", indulgence=True).mind.sp == 2


@pytest.mark.parametrize(("grounded", "target", "lsp"), [(0, 10, 2), (1, 15, 2), (2, 15, 1)])
def test_s31_a_day_sheds_lsp_and_only_the_period_gives_sp(grounded, target, lsp):
    subject = character(lsp=3, grounded=grounded).do("rest", duration="24h", dice=[target])
    assert (points(subject), targets(subject)) == ((8, lsp), [target])


def test_s31_lsp_first_and_no_roll_for_nothing():
    assert points(character(lsp=21).do("rest", duration="24h", dice=[11])) == (-11, 21)
    assert points(character(lsp=21).do("rest", duration="24h", dice=[10, 10])) == (-10, 20)
    subject = character(grit=1, lsp=0).do("rest", duration="10 years", dice=[11, 10])
    assert (points(subject), subject.record.time) == ((11, -1), 10 * YEAR)
    assert len(subject.facts) < 50


@pytest.mark.parametrize(
    ("tl", "unhinged", "sessions"),
    [(0, 0, 0), (3, 0, 1), (4, 0, 2), (5, 0, 3), (6, 0, 7), (8, 0, 7), (9, 0, 14), (11, 0, 28), (13, 0, 35), (9, 2, 3)],
)
def test_s32_sessions_in_a_week(tl, unhinged, sessions):
    subject = sturdy(lsp=1, unhinged=unhinged).do(
        "therapy", duration="7 days", skill=5, tl=tl, dice=[12] * (7 + sessions)
    )
    assert [check.rule for check in subject.checks].count("S32") == sessions


@pytest.mark.parametrize(("roll", "after"), [(12, (95, 4)), (4, (95, 3)), (13, (95, 5)), (17, (94, 5))])
def test_s32_the_therapists_roll(roll, after):
    assert points(sturdy(lsp=5).do("therapy", duration="24h", skill=12, dice=[16, roll])) == after


def test_s32_a_critical_success_restores_the_last_lsp_and_then_an_sp():
    subject = character(sp=2, lsp=1, unhinged=3).do("therapy", duration="2 days", skill=12, tl=11, dice=[15, 15, 4])
    assert points(subject) == (3, 0)


def test_s32_without_lsp_it_restores_sp():
    assert character(sp=2, unhinged=3).do("therapy", duration="2 days", skill=12, tl=11, dice=[4]).mind.sp == 4


@pytest.mark.parametrize(
    ("fields", "target"),
    [({"skill": 11}, 10), ({"skill": 12}, 11), ({"skill": 11, "ward": True}, 12), ({"skill": 11, "ward_bonus": -3}, 7)],
)
def test_s32_what_helps_the_patient(fields, target):
    assert targets(sturdy(lsp=5).do("therapy", duration="24h", tl=5, dice=[9], **fields)) == [target]


def test_s30_a_period_keeps_the_length_that_it_began_with():
    subject = character(sp=-10, unhinged=1).do("therapy", duration="2 days", skill=12, dice=[10])
    assert subject.do("therapy", duration="5 days", skill=12, dice=[13, 13, 10]).mind.sp == -8


def test_s33_meditation():
    subject = character(sp=4, skills="Meditation 12, Theology 9").do("meditate", modifier=1, dice=[13])
    subject.do("meditate", skill="Theology", dice=[10]).do("meditate", skill=10, dice=[10])
    assert (subject.mind.sp, subject.record.time) == (6, 6 * MINUTE)
    with pytest.raises(Refused, match="skill"):
        character().do("meditate")


@pytest.mark.parametrize(("skill", "target"), [("meditation", 12), ("13", 13), (0, 0), ("Religious Ritual 14", 14)])
def test_s33_a_skill_is_a_name_a_level_or_both(skill, target):
    assert targets(character(skills="Meditation 12").do("meditate", skill=skill, dice=[10])) == [target]


def test_s33_a_negative_level_is_refused():
    with pytest.raises(InvalidInput, match="not a skill"):
        character().do("meditate", skill=-3)


def test_s34_first_aid_ends_a_breakdown():
    subject = character(sp=1).do("lose", sp=1, dice=[15], choose={"breakdown": "stunned"})
    assert "stunned" in subject.do("first-aid", skill=14, time="0", dice=[5]).conditions
    assert "stunned" not in subject.do("first-aid", skill=14, dice=[14]).conditions
    assert subject.mind.sp == 0
    assert (subject.do("first-aid", skill=14, in_depth=True, dice=[9, 4]).mind.sp, subject.record.time) == (
        5,
        32 * MINUTE,
    )


@pytest.mark.parametrize(
    ("sp", "fields", "after", "fp"),
    [
        (-30, {"sp": 1}, (-29, 2), 4),
        (-11, {"sp": 2}, (-9, 2), 5),
        (-1, {"sp": 2}, (1, 2), 3),
        (5, {}, (8, 2), 3),
        (8, {"sp": 9, "lsp": 9}, (10, 0), 12),
    ],
)
def test_s35_healing_and_its_price(sp, fields, after, fp):
    subject = character(sp=sp, lsp=2).do("heal", iq=12, dice=[12], **fields)
    assert (points(subject), f" {fp} FP" in subject.notes) == (after, True)


def test_s35_a_healer_is_of_average_iq_unless_told():
    assert targets(character(sp=5).do("heal", sp=2, dice=[10])) == [10]


def test_s35_penalties_and_failures():
    subject = sturdy(sp=80).do("heal", iq=12, sp=1, dice=[9]).do("heal", iq=12, unconscious=True, dice=[8, 4])
    assert (targets(subject), subject.mind.sp, "4 FP" in subject.notes) == ([7], 81, True)
    subject.do("wait", duration="24h").do("heal", iq=12, dice=[18, 1, 5])
    assert (targets(subject), subject.mind.sp) == ([12], 76)


def test_s35_an_empathic_healer_takes_it_on():
    assert (
        PassedOn("Dov", "spend", {"sp": 3, "lsp": 0})
        in character(sp=7).do("heal", iq=12, empathic="Dov", dice=[9]).facts
    )


def test_s35_cure_affliction():
    subject = character(sp=-9).do("lose", sp=1, dice=[15, 1])
    assert "scar" not in subject.do("heal", iq=12, cure=True, dice=[9]).conditions


@pytest.mark.parametrize(
    ("roll", "fields", "seconds"),
    [(9, {}, HOUR), (6, {}, 3 * HOUR), (6, {"extended": 3}, 9 * HOUR), (6, {"for_good": True}, None)],
)
def test_s35_suppressing(roll, fields, seconds):
    subject = character(sp=7).do("heal", iq=12, suppress=15, psychiatric_only=True, dice=[roll], **fields)
    assert (subject.conditions["disadvantages suppressed"].seconds, subject.mind.sp) == (seconds, 7)


def test_s35_psychiatric_only_cannot_heal():
    with pytest.raises(InvalidInput, match="only suppress"):
        character().do("heal", iq=12, psychiatric_only=True)
