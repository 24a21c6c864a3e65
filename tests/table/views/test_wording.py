"""What results, prompts and odds say."""

import pytest

from witsend import SCREEN, Campaign, Viewer
from witsend.rule_files import example_files

ADA = Viewer.player("Ada")


def lines(report, name="Ada"):
    return [line.text for telling in report.results if telling.character == name for line in telling.lines]


def test_a_prompt_leads_with_the_roll_that_will_do(campaign):
    campaign.set("Ada", unfazeable=True)
    campaign.do("fear", "Ada", ask=True)
    assert campaign.status().pending[0].prompt == (
        "Roll 3d6 (fear roll) against 13 (Will 11, +8 Unfazeable, but 14 or more always fails)."
    )


def test_a_prompt_says_which_die_counts(tmp_path):
    campaign = Campaign.create(tmp_path / "demons.witsend", "demonlord")
    campaign.add("Ada")
    campaign.do("creatures", fields={"difficulty": 25, "boons": 3}, ask=True)
    prompts = []
    while pending := campaign.status().pending:
        prompts.append(pending[0].prompt)
        campaign.answer(roll="one", seed=1)
    assert any("d6 and take the highest" in prompt for prompt in prompts)


@pytest.mark.parametrize("players_see", ["numbers", "bands", "nothing"])
@pytest.mark.parametrize("by_event", [False, True])
def test_a_player_sees_the_dice_that_they_were_asked_for(campaign, players_see, by_event):
    campaign.configure(players_see=players_see)
    campaign.do("fear", "Ada", ask=True)
    campaign.used_by(ADA).answer(dice="1+2+4")
    assert "7 (1+2+4)" in str(campaign.used_by(ADA).log(by_event=by_event)[-1])
    assert ("(1+2+4)" in str(campaign.used_by(SCREEN).log(by_event=by_event)[-1])) == (players_see == "numbers")


def test_a_private_result_is_marked(campaign):
    campaign.do("battle", "Ada", audience="player")
    campaign.do("battle", "Ada")
    assert [report.heading for report in campaign.used_by(ADA).log()] == ["Battle (private)", "Battle"]


def test_a_weeks_rolls_have_their_days(campaign):
    report = campaign.do("isolation", "Ada", fields={"duration": "7 days"}, dice=[5] * 7)
    assert [line.partition(".")[0] for line in lines(report) if "rolled" in line] == [f"Day {n}" for n in range(1, 8)]


def test_details_use_labels(campaign):
    assert campaign.do("lose", "Ada", fields={"sp": 2}).details == "SP 2"


def test_odds_give_the_chance_of_success(campaign):
    chances = campaign.odds("fear", "Ada", fields={"modifier": -1})
    assert chances.first_roll["Ada"].success == pytest.approx(108 / 216)
    assert next(chances.outlooks()).notes[0] == "Fear roll: 50.0% chance of success (1.9% critical)"
    assert campaign.odds("wait", fields={"duration": "1h"}).first_roll == {}


def test_events_that_move_no_counter_have_odds_too(tmp_path):
    cypher, demons = (Campaign.create(tmp_path / f"{rules}.witsend", rules) for rules in ("cypher", "demonlord"))
    cypher.add("Ada", intellect=12, track=2)
    demons.add("Ada")
    demons.do("add-madness", fields={"madness": "1"}, seed=1)
    assert cypher.odds("resist-impulse").first_roll["Ada"].success == pytest.approx(0.45)
    assert demons.odds("suppress").first_roll["Ada"].success == pytest.approx(0.55)


def test_the_size_of_a_pool_is_told_only_to_whoever_rolls_it(tmp_path):
    campaign = Campaign.create(tmp_path / "pool.witsend", example_files()["contagion"])
    campaign.add("Ada", stress=4)
    campaign.do("shock", fields={"amount": 1}, ask=True)
    assert ["5d6" in str(campaign.used_by(viewer).log()[-1]) for viewer in (ADA, SCREEN)] == [True, False]
