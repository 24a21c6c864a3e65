"""Building, tuning and playing an adventure in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import assert_accessible, latest, owed, panel, tap
from tests.web.serving import GM, listening
from witsend.core.percent import percent
from witsend.planning import forecast, tune
from witsend.planning.adventures.files import add_sample_adventure, read_adventure
from witsend.planning.adventures.plans import Plan
from witsend.rules import PACKAGES
from witsend.table.demo import create_demo

CRYPT = """
title: The <b>crypt</b>
steps:
  - {use: Ghoul pack, modifier: -2, for: {Bram: {alone: true}}}
  - {do: rest, label: Tea, duration: 1h, when: {sp: "< 0"}}
  - {do: attack, label: The shriek, damage: 2d, who: [Bram]}
"""


@pytest.fixture
def crypt(campaign):
    campaign.adventures.save(adventure := read_adventure(CRYPT.encode(), campaign, ""))
    return f"/plans/{adventure.key}"


def open_at(visit, table, path, phone=False):
    page = visit(table.link(GM), phone)
    page.goto(table.origin + path)
    return page


def expect_odds(page, scenario, campaign):
    chances = forecast(scenario, campaign).party.anyone.values()
    expect(page.locator(".tiles:not(.stale) b")).to_have_text(list(map(percent, chances)))


def add_step(page, name):
    page.get_by_role("button", name="Add a step").click()
    panel(page).get_by_role("searchbox").fill(name)
    panel(page).get_by_role("button", name=name).first.press("Enter")
    expect(panel(page).get_by_label("Label")).to_be_visible()
    return panel(page)


def test_building_an_adventure(table, campaign, visit):
    gm = open_at(visit, table, "/plans")
    gm.get_by_label("Title").fill("The stairs")
    tap(gm, "Start planning")
    add_step(gm, "Ghoul pack").get_by_label("Repeat", exact=True).fill("3")
    tap(gm, "Add it")
    ghouls = {"use": "Ghoul pack", "repeat": 3}
    expect_odds(gm, {"steps": [ghouls]}, campaign)

    form = add_step(gm, "An attack that harms")
    for label, typed in {"Label": "The <i>shriek", "Damage": "2d", "SP is": "over 7", "Chance": "50%"}.items():
        form.get_by_label(label, exact=True).fill(typed)
    form.get_by_role("checkbox", name="Ada").uncheck()
    tap(gm, "Add it")
    expect(form).to_contain_text("'over 7' is not a test")
    assert_accessible(gm)
    form.get_by_label("SP is", exact=True).fill("> 7")
    tap(gm, "Add it")
    shriek = {"do": "attack", "damage": "2d", "who": "Bram", "when": {"sp": "> 7"}, "chance": 0.5}
    expect_odds(gm, {"steps": [ghouls, shriek]}, campaign)
    chart = gm.locator("#chart-milestones:not(.stale) img")
    drawn = chart.get_attribute("src")

    gm.get_by_role("button", name="Move The <i>shriek earlier").press("Enter")
    expect_odds(gm, {"steps": [shriek, ghouls]}, campaign)
    expect(gm.get_by_role("button", name="Move The <i>shriek later")).to_be_focused()
    expect(chart).not_to_have_attribute("src", drawn)
    gm.locator(".step").first.drag_to(gm.locator(".step").last, target_position={"x": 20, "y": 70})
    expect(gm.locator(".what strong")).to_have_text(["Ghoul pack", "The <i>shriek"])

    tap(gm, "Settings")
    panel(gm).get_by_label("Gap").fill("0")
    panel(gm).get_by_role("radio", name="Breaking").check()
    tap(panel(gm), "Save")
    campaign.set("Ada", sp=5)
    scenario = {"steps": [ghouls, shriek], "gap": 0, "stop_at": "breaking"}
    expect_odds(gm, scenario, campaign)
    with gm.expect_download() as saved:
        gm.get_by_role("link", name="Save as YAML").click()
    assert forecast(saved.value.path(), campaign).party == forecast(scenario, campaign).party


def test_loading_and_tuning_an_adventure(table, campaign, visit):
    gm = open_at(visit, table, "/plans")
    chooser = gm.locator("[type=file]")
    chooser.set_input_files({"name": "a.yaml", "mimeType": "text/yaml", "buffer": b"steps: [{do: feer}]"})
    expect(gm.locator("#notice")).to_contain_text("a.yaml: line 1: There is no event 'feer'")
    chooser.set_input_files({"name": "a.yaml", "mimeType": "text/yaml", "buffer": CRYPT.encode()})
    expect(gm.locator("h1")).to_have_text("The <b>crypt</b>")
    tap(gm.locator(".tiles"), "Shock")
    expect(gm.locator(".ranked:not(.stale)")).to_contain_text("“shock” goes from")
    expect(gm.locator(".ranked [scope=row]").first).to_contain_text("The shriek")
    expect(gm.locator("#answer .verdict")).to_contain_text("Mental shock")

    (key,) = campaign.state().adventures
    best = tune(Plan(campaign, key).rest, vary="modifier", values="-9..0", target="shock=80%", label="Ghoul pack").best
    tap(gm, "Tune")
    panel(gm).get_by_label("Vary").select_option(label="Ghoul pack: modifier")
    expect(panel(gm).get_by_label("Values to try")).to_have_value("-6..2")
    panel(gm).get_by_label("Values to try").fill("-9..0")
    panel(gm).get_by_label("Chance").fill("80")
    tap(panel(gm), "Tune")
    expect(gm.locator("#chart-sweep img")).to_be_visible()
    assert_accessible(gm)
    tap(gm, f"Use modifier {best.value}")
    expect(gm.locator(".tiles:not(.stale) b").first).to_have_text(percent(best.chance))
    assert Plan(campaign, key).adventure.steps[0].fields == {"modifier": best.value} != {"modifier": -2}


def test_playing_an_adventure_on_a_phone(table, campaign, crypt, visit):
    gm = open_at(visit, table, f"{crypt}/play", phone=True)
    tap(gm, "Play this step")
    panel(gm).get_by_label("Ada's real dice").fill("9")
    tap(gm, "Ask for rolls")
    owed(gm, "Bram").get_by_role("textbox").fill("5")
    tap(owed(gm, "Bram"), "Enter")
    expect(latest(gm)).to_contain_text("modifier -2; for Bram, alone")
    expect(gm.locator("#cue")).to_contain_text("for nobody")
    tap(gm, "Skip it")
    expect(gm.locator("#cue")).to_contain_text("Step 3 of 3")
    expect_odds(gm, {"steps": [{"do": "attack", "damage": "2d", "who": "Bram"}]}, campaign)
    assert_accessible(gm)

    tap(gm, "Play this step")
    expect(panel(gm).get_by_role("checkbox", name="Ada not in this step")).not_to_be_checked()
    panel(gm).get_by_label("Bram's real dice").fill("2")
    tap(gm, "Roll for them")
    expect(gm.locator("#cue")).to_contain_text("Every step has been played.")
    tap(gm, "Undo")
    tap(gm, "Undo it")
    expect(gm.locator("#cue")).to_contain_text("Step 3 of 3")


@pytest.mark.parametrize("rules", PACKAGES)
def test_the_demo_comes_with_an_adventure(serve, tmp_path, rules):
    campaign = add_sample_adventure(create_demo(tmp_path / "demo.witsend", rules))
    table, plan = serve(campaign), Plan(campaign, *campaign.state().adventures)
    gm = table.client(GM)
    gm.timeout = 60
    for panel_at in ("menu", "settings", "tune", "next", *(f"steps/{key}" for key in plan.keys)):
        assert gm.get(f"/plans/{plan.adventure.key}/{panel_at}").status_code == 200
    with listening(gm, "/plans") as events:
        page = next(html for _, html in events if 'class="tiles"' in html)
    assert page.count("aria-pressed") == len(campaign.rules.milestones)


def test_the_table_plays_on_during_a_long_forecast(table, campaign):
    endless = b"steps: [{repeat: 5000, steps: [{do: fear, modifier: -3}, {do: rest, duration: 2 days}]}]"
    campaign.adventures.save(adventure := read_adventure(endless, campaign, "Endless"))
    gm = table.client(GM)
    assert "Working it out" in gm.get("/plans").text
    assert gm.post("/event/do", data={"event": "fear", "who": "Ada"}).status_code == 200
    assert not table.site.worker.job((adventure.key, "plan")).finished


def test_a_stale_form_does_not_overwrite_a_step(table, campaign, crypt):
    gm, step = table.client(GM), Plan(campaign, *campaign.state().adventures).keys[1]
    version = gm.get(f"{crypt}/steps/{step}").text.split('name="version" value="')[1].split('"')[0]
    form = {"event": "rest", "who": "Ada", "f.duration": "2h", "version": version}
    assert [gm.post(f"{crypt}/steps/{step}", data=form).status_code for _ in range(2)] == [200, 409]


def test_a_step_whose_horror_is_forgotten_can_be_removed(table, campaign, crypt):
    gm, step = table.client(GM), Plan(campaign, *campaign.state().adventures).keys[0]
    campaign.forget_horror("Ghoul pack")
    assert all("no longer fits" in gm.get(path).text for path in (crypt, f"{crypt}/play"))
    assert "There is no saved horror" in gm.get(f"{crypt}/steps/{step}").text
    gm.post(f"{crypt}/steps/{step}/remove")
    assert "no longer fits" not in gm.get(crypt).text
