import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import assert_accessible, card, follow, latest, owed, panel, tap
from tests.web.serving import GM, seat_of
from witsend.rules import PACKAGES
from witsend.table.demo import create_demo


@pytest.mark.parametrize("rules", PACKAGES)
def test_a_saved_horror_on_the_whole_party_takes_two_taps(serve, visit, tmp_path, rules):
    campaign = create_demo(tmp_path / "demo.witsend", rules)
    horror, gm = next(iter(campaign.status().horrors)), visit(serve(campaign).link(GM), phone=True)
    gm.get_by_role("button", name=horror).tap()
    expect(gm.locator("#odds-anyone dt")).to_have_count(len(campaign.rules.milestones))
    assert_accessible(gm)
    gm.get_by_role("button", name="Roll for them").tap()
    expect(gm.locator("#notice")).to_contain_text(horror)
    assert [told.character for told in campaign.log(limit=1)[0].results] == list(campaign.rules.demo.party)
    assert_accessible(gm)


def test_a_double_tap_applies_once(table, campaign, visit):
    campaign.do("lose", "Ada", fields={"sp": 12}, ask=True)
    gm, before = visit(table.link(GM)), campaign.last_entry()
    second_tap_counted = gm.get_by_role("button", name="Roll", exact=True).evaluate(
        """button => {
            const tap = () => new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
            const [first, second] = [tap(), tap()];
            button.dispatchEvent(first);
            return document.querySelector("[data-panel='/undo']").dispatchEvent(second); // as if it had moved there
        }"""
    )
    expect(latest(gm)).to_contain_text(re.compile("Success|Failure"))
    assert not second_tap_counted
    assert campaign.last_entry() == before + 1


def test_quick_taps_on_the_clock_add_up(table, visit):
    gm = visit(table.link(GM))
    gm.get_by_role("button", name="+1h").click(click_count=3, delay=20)
    expect(gm.locator(".clock")).to_contain_text("03:00")


def test_trying_again_after_a_lost_answer_applies_once(table, campaign, visit):
    gm, before = visit(table.link(GM)), campaign.last_entry()
    gm.route("**/event/do", lambda route: (route.fetch(), route.abort()), times=1)
    tap(gm, "Ghoul pack")
    tap(gm, "Roll for them")
    expect(panel(gm)).to_contain_text("cannot be reached")
    tap(gm, "Roll for them")
    expect(panel(gm)).to_be_hidden()
    assert campaign.last_entry() == before + 1


def test_a_change_keeps_what_was_typed_and_updates_the_rest(table, campaign, visit):
    gm = visit(table.link(GM))
    follow(gm, "Ada")
    gm.get_by_label("SP", exact=True).fill("3")
    gm.get_by_label("SP", exact=True).fill("12")  # typed in, and put back
    gm.get_by_label("LSP", exact=True).fill("2")
    gm.get_by_label("Why").fill("The amu")
    campaign.set("Ada", sp=7)
    expect(gm.get_by_label("SP", exact=True)).to_have_value("7")
    gm.keyboard.type("let\n")
    expect(latest(gm)).to_contain_text("The amulet")
    assert campaign.status().characters["Ada"].counters == {"sp": 7, "lsp": 2}


def test_the_odds_in_an_open_panel_follow_the_party(table, campaign, visit):
    gm = visit(table.link(GM))
    tap(gm, "Ghoul pack")
    expect(gm.locator("#odds-anyone")).to_contain_text("0%")
    campaign.set("Ada", sp=1)
    expect(gm.locator("#odds-anyone")).to_contain_text("Anyone else")


def test_an_undo_that_went_stale_shows_what_it_would_now_take_back(table, campaign, visit):
    gm = visit(table.link(GM))
    tap(gm, "Undo")
    expect(panel(gm)).to_contain_text("Ghoul pack")
    campaign.set("Ada", sp=7)
    tap(gm, "Undo it")
    expect(panel(gm)).to_contain_text("has changed since you last looked")
    expect(panel(gm)).to_contain_text("SP 7 to 12")
    tap(gm, "Undo it")
    expect(card(gm, "Ada")).to_contain_text("12 / 12")
    assert "Ghoul pack" in campaign.status().horrors


def test_a_phone_catches_up_when_it_wakes_and_is_shut_out_when_revoked(table, campaign, visit):
    ada = visit(table.link("Ada"), phone=True)
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    ada.evaluate(set_hidden, True)
    campaign.set("Ada", sp=7)
    ada.evaluate(set_hidden, False)
    expect(ada.locator("#state")).to_contain_text("7 / 12")
    table.client(GM).post(f"/players/{seat_of('Ada')}/revoke")
    expect(ada.get_by_role("heading", level=1)).to_have_text("The door is shut")
    assert_accessible(ada)


def test_open_pages_tell_of_a_missing_file_until_it_comes_back(table, visit, campaign):
    gm, ada = visit(table.link(GM)), visit(table.link("Ada"), phone=True)
    away = campaign.path.rename(campaign.path.with_suffix(".away"))
    expect(gm.locator("#offline")).to_contain_text("nightfall.witsend")
    expect(ada.locator("#offline")).to_contain_text("The GM's screen says why")
    away.rename(campaign.path)
    expect(gm.locator("#offline")).to_be_empty()
    expect(ada.locator("#offline")).to_be_empty()


def test_an_optional_roll_is_put_to_the_player(serve, visit, tmp_path):
    campaign = create_demo(tmp_path / "demo.witsend", "demonlord")
    campaign.do("add-madness", "Bram", fields={"madness": campaign.rules.tables["long_term"].rows[0].name}, seed=1)
    bram = visit(serve(campaign).link("Bram"), phone=True)
    campaign.do("rest", "Bram", fields={"ask_players": True})
    while campaign.status().pending:
        ticket = campaign.status().pending[0].ticket
        bram.locator(f"#owed-{ticket} [value=no]").press("Enter")
        expect(bram.locator(f"#owed-{ticket}")).to_have_count(0)
    assert campaign.log(limit=1)[0].author == "Bram's player"


def test_a_horror_is_played_by_keyboard_alone(table, visit):
    gm = visit(table.link(GM))

    def reach(name):
        target = gm.get_by_role("button", name=name).first
        expect(target).to_be_visible()
        assert any(gm.keyboard.press("Tab") or target.evaluate("it => it.matches(':focus')") for _ in range(30))
        gm.keyboard.press("Enter")

    reach("Ghoul pack")
    reach("Ask for rolls")
    expect(owed(gm, "Ada").get_by_role("textbox")).to_be_focused()
    gm.keyboard.type("9\n")
    expect(owed(gm, "Bram").get_by_role("textbox")).to_be_focused()


def test_enter_moves_from_one_characters_dice_to_the_next_before_it_rolls(table, campaign, visit):
    gm = visit(table.link(GM))
    tap(gm, "Ghoul pack")
    gm.get_by_label("Ada's real dice").focus()
    gm.keyboard.type("9\n15\n")
    expect(latest(gm).locator("summary")).to_have_text(["Ada Success, SP -1", "Bram Failure, SP -2"])


def test_a_file_dropped_anywhere_is_brought_in_and_markup_stays_text(table, visit):
    gm, name = visit(table.link(GM)), "<b>Eve</b>" + "e" * 90
    dropped = gm.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'party.csv')); return data; }",
        f"name,iq\n{name},11\n",
    )
    gm.dispatch_event("#party", "drop", {"dataTransfer": dropped})
    tap(gm, "Done")
    expect(card(gm, name).get_by_role("heading")).to_have_text(name)
    assert_accessible(visit(table.link(name), phone=True))
    for page in ("Log", "Rules"):
        follow(gm, page)
        assert_accessible(gm)


def test_a_trait_and_a_helper_are_picked_and_a_typographic_minus_is_kept(table, campaign, visit):
    campaign.set("Bram", traits="Bad Temper (12)", skills="Psychology 14")
    gm = visit(table.link(GM))
    tap(gm, "Self control")
    tap(panel(gm), "Bad Temper")
    expect(panel(gm).get_by_role("checkbox", name="Ada")).not_to_be_checked()
    panel(gm).get_by_label("Modifier", exact=True).first.fill("\u20132")
    gm.keyboard.press("ArrowDown")
    gm.get_by_label("Bram's real dice").fill("3")
    tap(gm, "Roll for them")
    expect(latest(gm)).to_contain_text(re.compile("Modifier.? -3", re.IGNORECASE))
    tap(gm, "All events")
    tap(panel(gm), "First aid")
    panel(gm).get_by_role("button", name="Bram", exact=True).press("Enter")
    expect(gm.locator("#odds-anyone")).to_contain_text("%")


def test_the_middle_of_a_long_result_opens(table, campaign, visit):
    campaign.do("isolation", "Ada", fields={"duration": "20 days"}, dice=[8] * 20)
    gm = visit(table.link(GM))
    latest(gm).locator("summary").first.click()
    expect(gm.get_by_text("Day 10.")).to_be_hidden()
    gm.get_by_text("more lines").click()
    expect(gm.get_by_text("Day 10.")).to_be_visible()
