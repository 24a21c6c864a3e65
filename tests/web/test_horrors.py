"""Saving, renaming and replacing horrors."""

from playwright.sync_api import expect

from tests.web.browsing import assert_accessible, panel, tap
from tests.web.forms import Untouched
from tests.web.serving import GM, seat_of

VICTIM = f"for.{seat_of('Ada')}.victim"


def form_of(gm, event):
    return Untouched(gm.get("/event", params={"event": event})).having("event")


def test_a_horror_opens_as_it_was_saved_and_each_part_can_be_taken_off_for_once(gm, campaign):
    parts = {"audience": ["gm"], VICTIM: ["loved"], "choose.breakdown": ["lsp"]}
    assert gm.post("/event/save", data=form_of(gm, "fear") | parts | {"called": "The face"}).is_success
    form = form_of(gm, "The face")
    assert {name: form[name] for name in parts} == parts
    gm.post("/event/do", data=form | {"audience": "table", VICTIM: "", "choose.breakdown": "", "seed": "1"})
    done = campaign.amendable(campaign.last_entry()).command
    assert (done.audience, done.exceptions, done.choices) == ("table", {}, {})


def test_renaming_a_horror_leaves_one_and_a_copy_two(gm, campaign):
    assert gm.post("/event/save", data=form_of(gm, "Ghoul pack") | {"called": "Ghouls", "f.count": "8"}).is_success
    assert {name: horror.fields for name, horror in campaign.status().horrors.items()} == {"Ghouls": {"count": 8}}
    assert gm.post("/event/save", data=form_of(gm, "Ghouls") | {"f.count": "9"}).is_success
    gm.post("/event/save?copy=true", data=form_of(gm, "Ghouls") | {"called": "More ghouls"})
    assert list(campaign.status().horrors) == ["Ghouls", "More ghouls"]
    assert "More ghouls" in gm.post("/event/forget", data={"event": "More ghouls"}).text


def test_a_horror_is_replaced_only_after_asking(table, campaign, visit):
    gm = visit(table.link(GM))
    tap(gm, "Disturbance")
    panel(gm).get_by_text("Save as a horror").click()
    panel(gm).get_by_label("Name", exact=True).fill("Ghoul pack")
    for answer, event in (("Keep what I have", "fear"), ("Replace it", "disturbance")):
        panel(gm).get_by_role("button", name="Save", exact=True).press("Enter")
        expect(gm.locator("#confirm")).to_contain_text("Ghoul pack")
        assert_accessible(gm)
        tap(gm, answer)
        expect(gm.locator("[aria-busy]")).to_have_count(0)
        assert campaign.status().horrors["Ghoul pack"].event == event


def test_the_panel_warns_of_a_secret_and_the_notice_says_when_it_is_out(gm, campaign):
    campaign.set("Ada", sp=1, audience="gm")
    assert "A secret about Ada" in gm.get("/event?event=fear").text
    notice = gm.post("/event/do", data={"event": "lose", "who": "Ada", "f.sp": "1", "ask": "true"}).text
    assert ("A secret is out" in notice, "data-stays" in notice) == (True, True)
