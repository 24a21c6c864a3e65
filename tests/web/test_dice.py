"""A die lands on the roll that it was thrown for, and a correction changes only what it corrects."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import owed, tap
from tests.web.forms import Untouched
from tests.web.serving import GM, home, seat_of
from witsend import Campaign
from witsend.core.facts import Rolled


def rolls(campaign, entry, name):
    return [one for one in campaign.amendable(entry).answers.get(name, ()) if isinstance(one, Rolled)]


@pytest.mark.parametrize("typed", ["6 5 4", "6,5,4", "6+5+4", " 15 "])
@pytest.mark.parametrize("button", [{}, {"roll": "true"}], ids=["enter", "roll"])
def test_a_box_takes_one_roll_whichever_button_sends_it(table, campaign, typed, button):
    entry = campaign.do("fear", "Ada", ask=True).entry
    form = {"ticket": campaign.status().pending[0].ticket, "dice": typed} | button
    assert table.client("Ada").post(f"{home('Ada')}/answer", data=form).is_success
    assert [roll.total for roll in rolls(campaign, entry, "Ada")] == [15]


def test_two_totals_in_one_box_answer_nothing(gm, campaign):
    campaign.set("Ada", sp=1)
    before = campaign.dump()
    assert gm.post("/event/do", data={"event": "fear", "who": "Ada", f"dice.{seat_of('Ada')}": "14 9"}).is_error
    assert campaign.dump() == before


def test_rolling_the_rest_first_takes_the_dice_that_were_typed(table, campaign, visit):
    entry, gm = campaign.do("fear", ask=True).entry, visit(table.link(GM))
    owed(gm, "Bram").get_by_role("textbox").fill("19")
    tap(gm, "Roll the rest")
    expect(gm.locator("#notice")).to_contain_text("19 cannot be rolled")
    assert len(campaign.status().pending) == 2
    owed(gm, "Bram").get_by_role("textbox").fill("1 2 3")
    tap(gm, "Roll the rest")
    expect(gm.locator("#queue")).to_have_count(0)
    assert rolls(campaign, entry, "Bram")[0].faces == (1, 2, 3)


def test_the_question_says_what_to_roll(serve, tmp_path):
    campaign = Campaign.create(tmp_path / "pit.witsend", "demonlord")
    campaign.add("Ada")
    campaign.do("challenge", "Ada", fields={"boons": 2}, dice=[9], ask=True)
    assert "Roll 2d6 and take the highest" in serve(campaign).client("Ada").get(home("Ada")).text


def test_luck_rerolls_the_characters_own_roll_or_one_die_of_it(gm, campaign):
    entry = campaign.do("dread", "Ada", fields={"level": 14, "monster_will": 14}, dice={"Ada": ["6+5+4"]}, seed=1).entry
    monsters = rolls(campaign, entry, "Ada")[1]
    panel = gm.get(f"/entries/{entry}/luck", params={"who": "Ada"})
    assert ("Ada:1:3" in panel.text, monsters.purpose in panel.text.lower()) == (True, False)
    assert "Luck" in gm.post(f"/entries/{entry}/reroll", data={"roll": "Ada:1:1", "dice": "1"}).text
    assert rolls(campaign, entry, "Ada")[0].faces == (1, 5, 4)
    gm.post(f"/entries/{entry}/reroll", data=Untouched(gm.get("/")).having("roll"))
    assert monsters in rolls(campaign, entry, "Ada")


def test_amending_one_field_leaves_an_unticked_one_unticked(gm, campaign):
    campaign.set("Ada", combat_reflexes=True)
    gm.post(f"/characters/{seat_of('Ada')}", data={"f.combat_reflexes": "false", "f.will": "12"})
    address = f"/entries/{campaign.last_entry()}"
    assert gm.post(address, data=Untouched(gm.get(address)).having("seed") | {"f.will": "13"}).is_success
    sheet = campaign.status().characters["Ada"].sheet
    assert (sheet["will"], sheet["combat_reflexes"]) == (13, False)


def test_an_adjustment_is_shown_when_amending_and_can_be_taken_off(gm, campaign):
    entry = campaign.do("fear", exceptions={"Ada": {"victim": "loved"}}, seed=1).entry
    form, victim = Untouched(gm.get(f"/entries/{entry}")).having("seed"), f"for.{seat_of('Ada')}.victim"
    assert form[victim] == ["loved"]
    assert gm.post(f"/entries/{entry}", data=form | {victim: ""}).is_success
    assert campaign.amendable(entry).command.exceptions == {}


@pytest.mark.parametrize("players_see", ["numbers", "bands", "nothing"])
def test_a_player_who_taps_roll_is_told_their_dice_and_a_private_result_is_marked(table, campaign, players_see):
    campaign.configure(players_see=players_see)
    entry, ada = campaign.do("fear", "Ada", ask=True, audience="player").entry, table.client("Ada")
    notice = ada.post(f"{home('Ada')}/answer", data={"ticket": campaign.status().pending[0].ticket, "roll": "true"})
    for _ in range(5):  # more than a phone lists
        campaign.do("wait", fields={"duration": "1m"})
    faces, page = rolls(campaign, entry, "Ada")[0].typed, ada.get(home("Ada")).text
    assert (faces in notice.text, faces in page, "Private" in page) == (True, True, True)
