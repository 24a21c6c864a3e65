"""A pause is always seen, and so is a server that has stopped or has another campaign open. No tap is lost."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.web.browsing import assert_accessible, owed, panel, tap
from tests.web.serving import DISPLAY, GM, home
from witsend import Campaign


def test_a_pause_shows_in_an_open_panel_and_stops_its_rolls(table, campaign, visit):
    gm = visit(table.link(GM))
    tap(gm, "Ghoul pack")
    gm.get_by_label("Ada's real dice").fill("9")
    table.client("Bram").post(f"{home('Bram')}/pause")
    expect(panel(gm).get_by_text("Someone has asked for a pause")).to_be_in_viewport()
    expect(gm.get_by_role("button", name="Roll for them")).to_be_disabled()
    assert_accessible(gm)
    tap(panel(gm), "Carry on")
    expect(panel(gm).get_by_text("Someone has asked for a pause")).to_be_hidden()
    tap(gm, "Roll for them")
    expect(panel(gm)).to_be_hidden()
    assert "rolled 9" in str(campaign.log("Ada", limit=1)[0])


def test_a_pause_reaches_the_gm_on_a_page_that_is_not_live(table, visit):
    gm = visit(table.link(GM))
    gm.goto(f"{table.origin}/start")
    table.client("Ada").post(f"{home('Ada')}/pause")
    expect(gm).to_have_title(re.compile("^Pause asked for"))
    tap(gm, "Carry on")
    expect(gm.get_by_text("Someone has asked for a pause")).to_have_count(0)


@pytest.mark.parametrize("path", ["/event/do", "/answer", "/roll-the-rest", "/wait", "/entries/5/reroll"])
def test_a_tap_that_crosses_with_a_pause_plays_nothing(gm, table, campaign, path):
    campaign.do("fear", "Bram", dice=9)
    campaign.do("fear", "Ada", ask=True)
    table.client("Ada").post(f"{home('Ada')}/pause")
    before, ticket = campaign.dump(), campaign.status().pending[0].ticket
    form = {"event": "fear", "who": "Bram", "ticket": ticket, "dice": "9", "duration": "1h", "roll": "Bram"}
    assert "asked for a pause" in gm.post(path, data=form).text
    assert campaign.dump() == before


def test_the_display_shows_a_pause_however_large_the_party(table, campaign, visit):
    campaign.import_files(("party.csv", b"name,iq\n" + b"".join(b"No. %d,10\n" % number for number in range(30))))
    display = visit(table.link(DISPLAY))
    table.client("Ada").post(f"{home('Ada')}/pause")
    expect(display.get_by_text("Someone has asked for a pause")).to_be_in_viewport(ratio=1)


def test_a_server_that_stops_answering_is_reported_and_typed_dice_are_kept(table, campaign, visit):
    campaign.do("fear", "Ada", ask=True)
    ada, bram, thawed = visit(table.link("Ada"), phone=True), visit(table.link("Bram"), phone=True), threading.Event()
    table.server.servers[0].get_loop().call_soon_threadsafe(thawed.wait)  # as when the GM's laptop goes to sleep
    try:
        ada.get_by_role("textbox").fill("9")
        tap(ada, "Enter")
        tap(bram, "Ask for a pause")
        expect(ada.locator("#notice")).to_contain_text("cannot be reached")
        expect(bram.locator("#notice")).to_contain_text("Ask for it aloud")
        expect(bram.locator("#offline")).to_contain_text("Out of touch")
        expect(ada.get_by_role("textbox")).to_have_value("9")
    finally:
        thawed.set()
    expect(bram.locator("#offline")).to_be_empty()


def test_a_phone_keeps_its_dice_until_its_campaign_is_open_again(table, campaign, visit):
    campaign.do("fear", "Ada", ask=True)
    ada, gm = visit(table.link("Ada"), phone=True), table.client(GM)
    ada.get_by_role("textbox").fill("9")
    gm.post("/start", data={"name": "other", "rules": "cypher"})
    expect(ada.locator("#offline")).to_contain_text("has not opened your campaign")
    gm.post("/start/open", data={"name": "nightfall"})
    expect(ada.locator("#offline")).to_be_empty()
    tap(ada, "Enter")
    expect(owed(ada, "Ada")).to_have_count(0)
    assert "rolled 9" in str(campaign.log("Ada", limit=1)[0])


def test_a_link_waits_for_its_campaign_when_none_is_open(table):
    link, ada = table.link("Ada"), table.client("Ada")
    table.site.campaign = None
    assert [ada.get(address).status_code for address in (link, home("Ada"), link[:-1])] == [503, 503, 403]


def test_a_page_acts_on_no_other_campaign_than_its_own(gm, table, campaign, visit):
    other = Campaign.create(campaign.path.with_stem("other"), "stability")
    other.add("Ada")
    page, before = visit(table.link(GM)), other.dump()
    made_for = page.locator("#page").get_attribute("data-campaign")
    tap(page, "Fear")
    gm.post("/start/open", data={"name": "other"})
    assert gm.post("/event/do", data={"event": "fear", "who": "Ada"}, headers={"X-Campaign": made_for}).is_error
    expect(page.locator(".campaign-name")).to_have_text("other")
    expect(panel(page)).to_be_hidden()
    assert other.dump() == before


def test_the_first_tap_on_a_page_counts_though_its_scripts_are_slow(table, visit):
    page = visit(table.link(GM))

    def dawdle(route):
        page.wait_for_timeout(500)
        route.continue_()

    page.route("**/static/requests.js", dawdle)
    page.get_by_role("link", name="Campaign").click()
    page.get_by_role("button", name="Paste a table").click()
    expect(page.get_by_label("The table")).to_be_visible()
