"""A die lands on the roll that it was thrown for."""

import pytest

from witsend import InvalidInput, stability
from witsend.core.facts import Rolled

DREAD = stability.Dread(level=12, monster_will=12)


def rolls(report, purpose):
    return {
        telling.character: [
            fact.total for fact in telling.facts if isinstance(fact, Rolled) and fact.purpose == purpose
        ]
        for telling in report.results
    }


@pytest.mark.parametrize(
    "dice",
    [
        "14,9",
        "14 9",
        [14, "3+3+3"],
        "14, 3 3 3",
        "Ada=14,Bram=9",
        "bram=9; a=6 4 4",
        "Ada=14 Bram=9",
        {"Bram": 9, "Ada": [14]},
    ],
)
def test_one_die_each_is_not_taken_for_a_follow_up_roll(campaign, dice):
    campaign.set("Ada", sp=2)
    assert rolls(campaign.do("fear", dice=dice, seed=1), "fear roll") == {"Ada": [14], "Bram": [9]}


def test_a_name_again_gives_their_next_roll(campaign):
    campaign.set("Ada", sp=2)
    assert rolls(campaign.do("fear", dice="Ada=17,Bram=9,Ada=4"), "breakdown roll") == {"Ada": [4], "Bram": []}


def test_any_other_number_of_dice_goes_in_the_order_of_the_rules(campaign):
    campaign.set("Ada", sp=2)
    assert rolls(campaign.do("fear", dice="17,4,9"), "fear roll") == {"Ada": [17], "Bram": [9]}


@pytest.mark.parametrize("ask", [False, True])
@pytest.mark.parametrize("dice", ["3,4", "Bram=4,Ada=3"])
def test_their_dice_never_go_to_a_monster(campaign, dice, ask):
    entry = campaign.do(DREAD, dice=dice, seed=1, ask=ask).entry
    assert [answers[0].total for answers in campaign.amendable(entry).answers.values()] == [3, 4]


def test_someone_who_is_out_of_play_is_not_counted(campaign):
    campaign.add("Cleo", iq=10, sp=-200)
    campaign.set("Ada", sp=2)
    assert rolls(campaign.do("fear", dice="14,9", seed=1), "fear roll") == {"Ada": [14], "Bram": [9], "Cleo": []}


@pytest.mark.parametrize(
    ("dice", "message"),
    [
        ("Ada=14,9", "Name every roll"),
        ("14,Bram=9", "Name every roll"),
        ("Ada=", "Name every roll"),
        ("Ada=14,Ada=9", "Ada has no roll to make for 9"),
        ("Adam=9", "Adam has no roll to make for 9"),
        ("Bram=19", "Bram, fear roll: 19 cannot be rolled"),
    ],
)
def test_a_die_that_has_no_roll_of_its_own_is_refused(campaign, dice, message):
    campaign.add("Adam")
    with pytest.raises(InvalidInput, match=message):
        campaign.do("fear", "Ada", "Bram", dice=dice)


@pytest.mark.parametrize("typed", ["6 5 4", "6,5,4", "6+5+4", "15"])
def test_one_question_takes_one_roll(campaign, typed):
    campaign.do(stability.Strain(duration="3 days"), "Ada", ask=True)
    report = campaign.answer(dice=typed, ticket=campaign.status().pending[0].ticket)
    assert rolls(report, "strain roll") == {"Ada": [15]}


def test_answers_for_several_go_one_to_each(campaign):
    campaign.set("Ada", sp=2)
    campaign.do("fear", ask=True)
    assert rolls(campaign.answer(dice="17,9"), "fear roll") == {"Ada": [17], "Bram": [9]}


def test_an_answer_for_ada_is_not_given_to_adam(campaign):
    campaign.add("Adam")
    campaign.do("fear", "Adam", ask=True)
    with pytest.raises(InvalidInput, match="no pending roll or choice for Ada"):
        campaign.answer("Ada", dice=9)
