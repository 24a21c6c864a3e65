import pytest

from tests.rules.demonlord.party import character, gone_mad, insanity, stages
from witsend.core.answers import TableAnswers
from witsend.core.errors import Refused
from witsend.core.facts import Changed
from witsend.core.play import play
from witsend.rules.demonlord import RULES, Rest


def test_d7_a_rest_takes_8_hours_and_rolls_nothing_unasked():
    ada = character("Ennui", insanity=3).do("rest")
    assert (ada.record.time, insanity(ada)) == (8 * 3600, 3)


@pytest.mark.parametrize(("d20", "after"), [(12, 2), (11, 4)])
def test_d7_shaking_off_has_a_bane_and_can_backfire(d20, after):
    assert insanity(character(insanity=3).do("rest", [d20, 2], shake_off=True)) == after


def test_d7_it_is_not_offered_at_0():
    assert not character().do("rest", shake_off=True, ask_players=True).checks


@pytest.mark.parametrize(("wait", "dice", "after"), [("15h 59m", [], 4), ("16h", [20, 1], 3)])
def test_d7_one_rest_in_24_hours_gives_rolls(wait, dice, after):
    ada = character(insanity=5).do("rest", [20, 1], shake_off=True).do("wait", duration=wait)
    assert insanity(ada.do("rest", dice, shake_off=True)) == after


def test_d7_a_rest_without_rolls_does_not_put_off_the_next_with_them():
    ada = character(13).do("rest", [2]).do("rest", recover=True).do("rest", recover=True)
    assert ada.do("rest", [12, 1, 2], recover=True).checks


def test_d7_the_order_is_shake_off_then_recovery_then_hope_and_a_fright_hinders():
    ada = gone_mad(1, 13, 1, 2).do("gain").do("rest", [9, 12, 3, 4], shake_off=True, recover=True)
    assert [(check.rule, check.succeeded) for check in ada.checks] == [("D7", False), ("D15", False)]
    assert ada.checks[1].adds[0].reason == "from 2 banes (-1 frightened, -1 despair)"
    assert ada.mind.madnesses.held[0].hopeful


def test_d7_the_rolls_can_be_put_to_the_player():
    ada = character("Ennui", insanity=3)
    for decided, question in [({}, "shake off"), ({"shake_off": "no"}, "recover from Ennui")]:
        played = play(RULES, ada.setting, ada.mind, Rest(ask_players=True).chain(), TableAnswers([], decided, None))
        assert question in played.pause.question.choice.question
        assert played.pause.question.choice.by == "player"
    ada.do("rest", [20], ask_players=True, choose={"shake_off": "no", "recover": "yes"})
    assert (insanity(ada), stages(ada)) == (3, {})


@pytest.mark.parametrize(("will", "d6", "left"), [(12, 2, 2), (7, 2, 5), (15, 6, 0)])
def test_d8_a_quirk_removes_1d6_and_the_will_modifier_at_least_1(will, d6, left):
    assert insanity(character(will=will, insanity=6).do("quirk", [d6])) == left


def test_d8_quirks_last_and_come_once_between_rests():
    ada = character(insanity=9).do("quirk", [1], called="Counts doors").do("wait", duration="1 week")
    with pytest.raises(Refused, match="must rest"):
        ada.do("quirk")
    ada.do("rest").do("quirk", [1])
    assert [(quirk.called, quirk.lasting) for quirk in ada.record.conditions] == [("Counts doors", True), ("", True)]


def test_d9_magic_removes_1_or_the_amount_given():
    ada = character(insanity=6)
    assert [
        insanity(ada.do("cure")),
        insanity(ada.do("cure", [2], amount="1d3")),
        insanity(ada.do("cure", amount=9)),
    ] == [5, 3, 0]


@pytest.mark.parametrize(("dice", "left"), [([10, 2], 4), ([9], 6)])
def test_d9_magic_needs_will(dice, left):
    assert insanity(character(insanity=6, options={"magic_needs_will": True}).do("cure", dice, amount="1d3")) == left


def test_d10_restore_mind_takes_an_hour_and_removes_1d6():
    ada = character(will=14, insanity=6).do("restore-mind", [4])
    assert (insanity(ada), ada.record.time) == (2, 3600)


def test_d10_broken_concentration_does_nothing():
    ada = character(insanity=6).do("restore-mind", broken=True)
    assert (insanity(ada), ada.record.time) == (6, 3600)


@pytest.mark.parametrize(
    ("stage", "d20", "after"), [(4, 10, {"Ennui": 2}), (2, 10, {}), (1, 10, {}), (3, 9, {"Ennui": 3})]
)
def test_d10_a_success_eases_a_madness_by_two_stages_instead(stage, d20, after):
    ada = character("Ennui", stage=stage, insanity=3).do("restore-mind", [d20], madness="Ennui")
    assert (stages(ada), insanity(ada)) == (after, 3)


@pytest.mark.parametrize(
    ("will", "stage", "dice", "stage_after", "gained"),
    [
        (12, 2, [18], 1, 0),
        (12, 2, [17], 2, 0),
        (10, 1, [20], None, 0),
        (10, 2, [10], 2, 0),
        (10, 2, [9], 3, 0),
        (8, 2, [3], 3, 0),
        (8, 2, [2], 3, 1),
        (10, 4, [9, 2], 4, 2),
        (8, 4, [1, 3], 4, 4),
    ],
)
def test_d15_recovery(will, stage, dice, stage_after, gained):
    ada = character("Ennui", will=will, stage=stage).do("rest", dice, recover=True)
    assert (stages(ada).get("Ennui"), insanity(ada)) == (stage_after, gained)


def test_d15_the_gain_for_0_or_less_is_settled_before_the_stage_rises():
    ada = character("Ennui", will=8, stage=4, insanity=7).do("rest", [1, 6, 6, 2], recover=True)
    assert [(fact.before, fact.after) for fact in ada.facts if isinstance(fact, Changed)] == [(7, 8), (8, 4), (4, 6)]


def test_d15_one_roll_for_each_madness_oldest_first():
    ada = character("Ennui", "Obsession", stage=2).do("rest", [20, 9], recover=True)
    assert stages(ada) == {"Ennui": 1, "Obsession": 3}


def test_d15_no_roll_for_a_madness_gained_in_this_rest():
    assert stages(character(insanity=9).do("rest", [2, 1, 1, 6, 2], shake_off=True, recover=True)) == {"Ennui": 2}
