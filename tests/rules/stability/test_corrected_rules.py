"""Where low SP, immunity, a combat zone and a healer's suppression bear on other rules."""

import pytest

from tests.rules.stability.helpers import character, points, sturdy, targets
from witsend.core.errors import InvalidInput, Refused
from witsend.core.game_time import HOUR
from witsend.rules.stability import RULES


@pytest.mark.parametrize("will", [3, 6, 10, 14])
@pytest.mark.parametrize("die", [1, 4, 6])
def test_s9_immunity_is_never_worse_than_resistant(will, die):
    immune = character(will=will, base_sp=30, sp=-29, resistant="immune").do("lose", sp=1, dice=[die])
    luckiest = character(will=will, base_sp=30, sp=-29, resistant=8).do("lose", sp=1, dice=[3, die])
    assert points(immune) == points(luckiest)


def test_s11_the_characters_own_skill_rolls_take_the_penalty():
    subject = character(sp=3, skills="Meditation 15")
    assert targets(subject.do("meditate", dice=[16])) == [12]
    assert targets(subject.do("isolation", duration="24h", dice=[9])) == [12]
    assert targets(character(sp=3, skills="Meditation 12").do("isolation", duration="24h", dice=[9])) == [10]


@pytest.mark.parametrize(("sp", "per", "target"), [(5, 13, 8), (4, 13, 2), (4, 6, 1)])
def test_s11_will_is_halved_against_the_abyss(sp, per, target):
    assert targets(character(iq=13, per=per, sp=sp).do("abyss-stares-back", dice=[3])) == [target]


@pytest.mark.parametrize("fields", [{"trait": "Nightmares"}, {"number": 12, "frequency": True}])
def test_s17_what_comes_by_itself_costs_nothing_when_it_does_not_come(fields):
    subject = character(traits="Nightmares (12)")
    assert points(subject.do("self-control", dice=[12], **fields)) == (10, 0)
    assert points(subject.do("self-control", dice=[13], **fields)) == (9, 0)


@pytest.mark.parametrize(("grounded", "target", "lsp"), [(0, 10, 2), (1, 15, 2), (2, 15, 1)])
def test_s23_grounded_helps_only_the_roll_to_shed(grounded, target, lsp):
    subject = sturdy(lsp=3, grounded=grounded).do("culture-shock", duration="1 week", assimilating=True, dice=[9, 9])
    assert (targets(subject), subject.mind.lsp) == ([10, target], lsp)


def test_s32_a_therapist_can_treat_sp_while_there_are_lsp():
    subject = character(sp=-5, lsp=3, unhinged=2).do("therapy", skill=12, tl=12, duration="20h", dice=[9])
    assert points(subject) == (-5, 2)
    assert points(subject.do("therapy", skill=12, tl=12, duration="19h", treats_sp=True, dice=[15, 9])) == (-4, 2)


def test_s39_the_zone_holds_for_meditation():
    subject = character(options={"combat_stress": "zone"}).do("battle").do("lose", sp=1)
    for sp in (9, 9):
        assert subject.do("meditate", skill=12, combat_zone=True, dice=[9]).mind.sp == sp
    assert subject.do("meditate", skill=12, dice=[9]).mind.sp == 10


@pytest.mark.parametrize(("form", "dice"), [("unconscious", [9, 12]), ("debilitating", [12]), ("drunk", [12] * 5)])
def test_s13_a_push_stops_when_they_can_no_longer_act(form, dice):
    subject = character(sp=1).do("lose", sp=1, dice=[9])
    assert subject.do("push", seconds=5, dice=dice, choose={"breakdown": form}).record.time == 5


def test_s35_a_suppressed_disadvantage_stops_counting_for_its_time():
    subject = sturdy(traits="Cowardice (9)", fearfulness=2)
    subject.do("heal", iq=14, suppress=15, traits="cowardice, Fearfulness", dice=[9])
    assert subject.conditions["Cowardice suppressed"].seconds == 2 * HOUR
    assert targets(subject.do("fear", danger=True, dice=[5])) == [10]
    assert targets(subject.do("battle").do("disturbance", danger=True, dice=[5])) == [10]
    assert "suppressed" in subject.do("self-control", trait="Cowardice").notes
    assert not RULES.end_condition(subject.sheet, subject.mind, "Cowardice suppressed").suppressed_traits[1:]
    assert targets(subject.do("wait", duration="2h").do("fear", danger=True, dice=[5])) == [6]


def test_s35_only_what_they_have_can_be_suppressed():
    with pytest.raises(Refused, match="'Greed' is not among"):
        sturdy().do("heal", suppress=15, traits="Greed")
    with pytest.raises(InvalidInput, match="how many points"):
        sturdy(traits="Greed").do("heal", traits="Greed")


def test_amounts_can_be_dice():
    subject = sturdy().do("lose", sp="1d6+1", lsp="1d3", dice=[4, 2]).do("spend", sp="2d", dice=[7])
    assert points(subject) == (86, 2)
    assert points(subject.do("heal", sp="1d6", dice=[9, 5])) == (91, 2)


def test_a_helper_who_is_named_gives_their_best_skill():
    sheets = {"William": character(iq=13, skills="Leadership 11, Psychology 12").sheet}
    sheets["Wen"] = character(iq=14, traits="Empathy").sheet
    assert RULES.with_helpers("first-aid", {"skill": "William"}, sheets) == {"skill": 12}
    assert RULES.with_helpers("first-aid", {"skill": "Wen"}, sheets) == {"skill": 14}
    assert RULES.with_helpers("heal", {"iq": "William"}, sheets) == {"iq": 13}
    with pytest.raises(InvalidInput, match="no Psychology"):
        RULES.with_helpers("therapy", {"skill": "Wen"}, sheets)


def test_s35_rest_is_quick_while_unhinged_is_suppressed():
    subject = sturdy(sp=60, unhinged=1).do("heal", suppress=5, traits="Unhinged", dice=[9])
    assert subject.do("rest", duration="3h").mind.sp == 60 + 6 + 2
