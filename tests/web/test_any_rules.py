"""The same evening under every rule set and a rule file, by keyboard alone, and a player's choice on a phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.browsing import assert_accessible, card, latest, panel
from tests.web.forms import Untouched
from tests.web.serving import GM, home, seat_of
from witsend import Campaign
from witsend.core.fields import fields_of
from witsend.core.names import public_name
from witsend.rule_files import example_files
from witsend.rules import PACKAGES
from witsend.table.demo import create_demo


def reach(page, button):
    """Tab until it has the focus, and press it."""
    expect(button).to_be_enabled()
    assert any(button.evaluate("it => it.matches(':focus')") or page.keyboard.press("Tab") for _ in range(150))
    page.keyboard.press("Enter")


def press(page, name):
    reach(page, page.get_by_role("button", name=re.compile(f"^{name}", re.IGNORECASE)).first)


@pytest.mark.parametrize("rules", [*PACKAGES, str(example_files()["contagion"])], ids=lambda rules: Path(rules).stem)
def test_an_event_is_played_answered_and_undone_by_keyboard(serve, visit, tmp_path, rules):
    campaign = create_demo(tmp_path / "demo.witsend", rules)
    ready = (one for one in campaign.rules.events if not any(field.required for field in fields_of(one).values()))
    event = next(iter(campaign.status().horrors), None) or public_name(next(ready)).replace("-", " ")
    gm = visit(serve(campaign).link(GM))
    press(gm, event)
    expect(gm.locator("#odds-anyone")).to_contain_text("%")
    press(gm, "Ask for rolls")
    expect(latest(gm)).to_contain_text(event, ignore_case=True)
    expect(panel(gm)).to_be_hidden()
    assert_accessible(gm)
    while pending := campaign.status().pending:
        owed = gm.locator(f"#owed-{pending[0].ticket}")
        reach(gm, owed.locator(".rolls, .options button").first)
        expect(owed).to_have_count(0)
    press(gm, "Undo")
    press(gm, "Undo it")
    expect(latest(gm)).to_contain_text("Undo")


def test_a_check_is_the_loss_and_one_tap_and_the_phone_offers_each_bond_with_its_cost(serve, visit, tmp_path):
    campaign = Campaign.create(tmp_path / "cell.witsend", "bonds", {"players_see": "numbers"})
    campaign.add("Ada", pow=12, cha=11, bonds="Sister, Partner 8")
    table = serve(campaign)
    gm, ada = visit(table.link(GM)), visit(table.link("Ada"), phone=True)
    expect(card(gm, "Ada")).to_contain_text("Sister 11 Partner 8")
    press(gm, "Check")
    expect(gm.get_by_label("Loss", exact=True)).to_be_focused()
    gm.keyboard.type("1/1d8")
    gm.get_by_label("Ada's real dice").fill("00")
    gm.keyboard.press("Enter")
    expect(ada.get_by_role("button", name="Partner")).to_contain_text("1d4")
    assert_accessible(ada)
    campaign.configure(players_see="bands")
    assert not {"60", "52", "48"} & set(
        re.findall(r"\b\d+\b", re.sub("<[^>]*>", " ", table.client("Ada").get(home("Ada")).text))
    )
    ada.get_by_role("button", name="Partner").tap()
    expect(card(gm, "Ada")).not_to_contain_text("Partner 8")


def test_the_gm_gives_one_answer_for_all_who_face_the_same_choice(serve, tmp_path):
    campaign = create_demo(tmp_path / "demo.witsend", "bonds")
    campaign.do("lose", fields={"amount": 1})
    gm = serve(campaign).client(GM)
    assert len(campaign.status().pending) > 1
    gm.post("/answer-for-all", data=Untouched(gm.get("/")).having("who") | {"answer": "never"})
    assert not campaign.status().pending


def test_a_bond_is_set_on_the_characters_page_and_that_is_amended(serve, tmp_path):
    campaign = Campaign.create(tmp_path / "cell.witsend", "bonds")
    campaign.add("Ada", bonds="Sister 9")
    gm, page = serve(campaign).client(GM), f"/characters/{seat_of('Ada')}"
    assert gm.post(page, data=Untouched(gm.get(page)).having("f.bond Sister") | {"f.bond Sister": "5"}).is_success
    entry = f"/entries/{campaign.last_entry()}"
    assert gm.post(entry, data=Untouched(gm.get(entry)).having("f.bond Sister") | {"f.bond Sister": "6"}).is_success
    assert campaign.status().characters["Ada"].counters["bond Sister"] == 6
