"""What a page needs of a campaign: values to start a form from, and safety against a stale one."""

import pytest

from witsend import Amendment, OutOfDate, Refused
from witsend.table import GM, SCREEN


def test_an_entry_to_amend_holds_the_rolls_that_came_later(campaign):
    entry = campaign.do("fear", fields={"dark": True}, dice={"Ada": 9}, ask=True).entry
    campaign.answer("Bram", dice=12)
    amendable = campaign.amendable(entry)
    assert amendable.command.fields == {"dark": True}
    assert {name: [roll.total for roll in rolls] for name, rolls in amendable.answers.items()} == {
        "Ada": [9],
        "Bram": [12],
    }
    with pytest.raises(Refused):
        campaign.used_by(SCREEN).amendable(entry)


def test_a_reroll_that_comes_out_the_same_is_still_made(campaign):
    entry = campaign.do("fear", "Ada", dice=9).entry
    luck = Amendment(rolls={"Ada": None}, seed=1)
    first = campaign.amend(entry, luck)
    assert campaign.amend(entry, luck).entry == first.entry + 1


def test_an_empty_text_takes_a_saved_value_away(campaign):
    campaign.save_horror("The body", "fear", {"body": "mutilated", "dark": True})
    assert campaign.do("The body", "Ada", fields={"body": ""}, dice=9).details == "fear, dark"


def test_stale_options_do_not_put_an_old_value_back(campaign):
    stale = campaign.used_by(last_seen=campaign.revision())
    campaign.configure(players_see="nothing")
    with pytest.raises(OutOfDate):
        stale.configure(players_see="bands")


def test_answers_are_told_with_their_event_as_if_nobody_had_waited(campaign):
    campaign.do("lose", "Ada", fields={"sp": 2}, audience="gm")
    campaign.configure(players_see="numbers")
    campaign.do("fear", dice=[14, 9])
    at_once = [campaign.used_by(viewer).log(limit=1)[0].results for viewer in (GM, SCREEN)]
    campaign.undo()
    campaign.do("fear", ask=True)
    campaign.answer("Bram", dice=9)
    campaign.answer("Ada", dice=14)
    assert [campaign.used_by(viewer).log(limit=1, by_event=True)[0].results for viewer in (GM, SCREEN)] == at_once


def test_odds_are_given_up_when_patience_runs_out(campaign):
    with pytest.raises(Refused, match="too long"):
        campaign.odds("isolation", fields={"duration": "50 years"}, patience=0)


def test_odds_say_which_milestones_are_already_held(campaign):
    campaign.set("Ada", sp=1)
    chances = campaign.odds("fear")
    assert chances.held == {"Ada": ("shock",), "Bram": ()}
    assert chances.anyone_else["shock"] == pytest.approx(chances.characters["Bram"].ever["shock"])


def test_an_edit_that_moves_no_counter_is_summed_up_by_what_it_did(campaign):
    assert campaign.set("Ada", absent=True).results[0].summary == "Is absent"
