"""Pages at the smallest sizes that groups bring."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import assert_accessible, latest, panel, tap
from tests.web.serving import DISPLAY, GM, home
from witsend.rules import PACKAGES
from witsend.table.demo import create_demo

BROKEN_WORDS = """() => {
    const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (!text.parentElement.checkVisibility() || text.parentElement.closest(".unseen, .skip")) continue;
        for (const word of text.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = [...range.getClientRects()].filter((box) => box.width).map((box) => Math.round(box.top));
            if (new Set(lines).size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


@pytest.mark.parametrize("rules", PACKAGES)
def test_at_320_pixels_no_word_breaks_and_the_buttons_for_a_roll_are_in_reach(serve, visit, tmp_path, rules):
    campaign = create_demo(tmp_path / "nightfall.witsend", rules)
    campaign.configure(players_see="numbers")
    table = serve(campaign)
    for horror in campaign.status().horrors:
        campaign.do(horror, ask=True)
        if campaign.status().pending:
            break
    first = campaign.status().pending[0].character
    gm, player = visit(table.link(GM), phone=True), visit(table.link(first), phone=True)
    table.client(first).post(f"{home(first)}/pause")
    for page in (gm, player):
        page.set_viewport_size({"width": 320, "height": 568})
        expect(page.get_by_text("Someone has asked for a pause").first).to_be_visible()
        assert page.evaluate(BROKEN_WORDS) == []
    roll, footer = player.locator(".owed button").last.bounding_box(), player.locator("footer").bounding_box()
    assert roll["y"] + roll["height"] <= footer["y"]
    campaign.answer(roll="all", seed=1)
    expect(player.locator(".lines .standing").first).to_be_visible()
    assert player.evaluate(BROKEN_WORDS) == []
    campaign.undo(), campaign.undo()
    tap(gm, horror)
    expect(panel(gm).locator("#odds-anyone")).to_contain_text("%")
    assert gm.evaluate(BROKEN_WORDS) == []
    assert gm.evaluate("document.documentElement.scrollWidth") == 320


def test_the_display_fits_eight_troubled_characters(table, campaign, visit):
    for name in ("Cleo", "Dov", "Esme", "Father Fitzwilliam", "Greta", "Hal"):
        campaign.add(name)
    campaign.set("all", start={"Haunted": "1h", "Sleepless": ""})
    campaign.do("lose", fields={"sp": 8})
    display = visit(table.link(DISPLAY))
    display.set_viewport_size({"width": 1366, "height": 768})
    for part in (*display.locator(".me").all(), display.locator(".latest")):
        expect(part).to_be_in_viewport(ratio=1)
    assert_accessible(display)


def test_a_result_on_a_phone_leaves_the_next_roll_in_view(serve, visit, tmp_path):
    campaign = create_demo(tmp_path / "demo.witsend", "demonlord")
    campaign.do("Buried alive", "Ada", ask=True)
    ada = visit(serve(campaign).link("Ada"), phone=True)
    ada.set_viewport_size({"width": 320, "height": 640})
    expect(ada.locator(".queue")).to_contain_text("Type only what the dice show")
    ada.get_by_role("textbox").fill("2")
    ada.keyboard.press("Enter")
    expect(ada.locator(".question")).to_contain_text("Roll 1d3")
    result, roll = ada.locator(".toast").bounding_box(), ada.locator(".owed").bounding_box()
    assert result["y"] >= roll["y"] + roll["height"]


def test_horrors_show_their_particulars_and_tags_leave_room_for_a_title(serve, visit, tmp_path):
    campaign = create_demo(tmp_path / "demo.witsend", "demonlord")
    campaign.do("The body in the well", "Ada", audience="gm", seed=1)
    gm = visit(serve(campaign).link(GM))
    particulars = gm.get_by_role("button", name="Buried alive").locator("small")
    assert particulars.evaluate("it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 1")
    title, header = (latest(gm).locator(part).bounding_box() for part in ("h3", "header"))
    assert title["width"] == pytest.approx(header["width"], abs=1)


def test_the_kind_of_an_entry_does_not_pick_up_the_style_of_that_name(gm):
    assert 'class="toast"' in gm.post("/campaign", data={"f.players_see": "bands"}).text
