"""Building, tuning and playing an adventure in a real browser."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.adventures.playing import Game
from tests.web.browsing import assert_accessible, latest, owed, panel, tap
from tests.web.serving import GM, home, listening
from witsend import Campaign
from witsend.adventure.model import MAX_STEPS
from witsend.core.percent import percent
from witsend.planning import forecast, tune
from witsend.planning.adventures.files import add_sample_adventure
from witsend.rule_files import example_files, rules_from_text
from witsend.table.demo import create_demo

CRYPT = """
title: The <b>crypt</b>
steps:
  - {use: Ghoul pack, modifier: -2, for: {Bram: {alone: true}}}
  - {do: rest, label: Tea, duration: 1h, when: {sp: "< 0"}}
  - {do: attack, label: The shriek, damage: 2d, who: [Bram], chance: 80%}
"""


@pytest.fixture
def crypt(campaign):
    return Game(campaign, CRYPT)


def open_at(visit, table, path, phone=False):
    page = visit(table.link(GM), phone)
    page.goto(table.origin + path)
    return page


def expect_odds(page, scenario, campaign):
    chances = forecast(scenario, campaign).party.newly.values()
    expect(page.locator(".tiles:not(.stale) b")).to_have_text(list(map(percent, chances)))


def add(page, button, entry, **typed):
    tap(page, button)
    panel(page).get_by_role("searchbox").fill(entry)
    panel(page).get_by_role("button", name=entry).first.press("Enter")
    expect(panel(page).get_by_label("Label")).to_be_visible()
    for label, text in typed.items():
        panel(page).get_by_label(label.replace("_", " "), exact=True).fill(text)
    return panel(page)


def save(page, button="Add it"):
    tap(panel(page), button)
    expect(panel(page)).to_be_hidden()


def test_every_part_of_an_adventure_is_built_without_yaml(table, campaign, visit):
    gm = open_at(visit, table, "/plans")
    gm.get_by_label("Title").fill("The stairs")
    tap(gm, "Start planning")
    add(gm, "Add a step", "Something that may happen", Label="The <i>crypt", Chance="40")
    save(gm)
    form = add(
        gm, "Add to The <i>crypt, if so", "An attack that harms", Damage="2d", Repeat="1d2", Only_if_SP_is="over 7"
    )
    form.get_by_role("radio", name="At random").check()
    tap(form, "Add it")
    expect(form).to_contain_text("'over 7' is not a test")
    assert_accessible(gm)
    form.get_by_label("Only if SP is").fill("'> 7'")
    save(gm)
    add(gm, "Add to The <i>crypt, if not", "Ghoul pack", Chance_for_each="25%").get_by_role(
        "checkbox", name="Ada"
    ).uncheck()
    save(gm)
    add(gm, "Add a step", "One of several ways", Way_1="Cellar", Chance_of_way_1="3 in 10", Way_2="Attic")
    save(gm)
    form = add(gm, "Add to Cellar", "Battle")
    form.get_by_role("radio", name="The lowest").check()
    form.get_by_label("Has reached").select_option("shock")
    save(gm)
    add(gm, "Add a reaction", "Ghoul pack").get_by_role("radio", name="Shock").check()
    save(gm)
    tap(gm, "Settings")
    panel(gm).get_by_label("Gap").fill("0")
    panel(gm).get_by_label("Who").select_option("At least 2")
    panel(gm).get_by_label("Has reached").select_option("shock")
    panel(gm).get_by_role("radio", name="Breaking").check()
    save(gm, "Save")

    shriek = {"do": "attack", "damage": "2d", "who": {"random": 1}, "when": {"sp": "> 7"}, "repeat": "1d2"}
    ghouls = {"use": "Ghoul pack", "who": "Bram", "chance_each": 0.25}
    battle = {"do": "battle", "who": {"lowest": "sp"}, "if": {"reached": "shock"}}
    scenario = {
        "gap": 0,
        "stop_at": "breaking",
        "end_when": {"reached": "shock", "by": 2},
        "reactions": [{"reached": "shock", "others": {"use": "Ghoul pack"}}],
        "steps": [
            {"label": "Crypt", "chance": 0.4, "steps": [shriek], "else": [ghouls]},
            {"one_of": [{"chance": 0.3, "steps": [battle]}, {"steps": []}]},
        ],
    }
    expect_odds(gm, scenario, campaign)
    tap(gm.locator(".tiles"), "Shock")
    crypt = next(branch for branch in forecast(scenario, campaign).branches.values() if branch.label)
    expect(gm.locator(".odds-of-way").first).to_have_text(f"40% If so Shock by the end {percent(crypt.taken['shock'])}")
    assert_accessible(gm)
    with gm.expect_download() as saved:
        gm.get_by_role("link", name="Save as a file").click()
    assert forecast(saved.value.path(), campaign).party.anyone == pytest.approx(
        forecast(scenario, campaign).party.anyone
    )


def test_steps_are_moved_by_keyboard_and_by_dragging(table, crypt, visit):
    gm = open_at(visit, table, "/plans")
    titles = gm.locator(".step strong")
    gm.get_by_role("button", name="Move Tea earlier").press("Enter")
    expect(titles).to_have_text(["Tea", "Ghoul pack", "The shriek"])
    expect(gm.get_by_role("button", name="Move Tea later")).to_be_focused()
    gm.locator(".step").first.drag_to(gm.get_by_role("button", name="Add to The shriek, if not"))
    expect(gm.locator(".lane .step strong")).to_have_text(["Tea"])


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

    game = Game(campaign, CRYPT)
    best = tune(game.plan.rest, vary="chance", values="0%..100% by 10%", target="shock=25%", by="Bram").best
    tap(gm, "Tune")
    panel(gm).get_by_label("Vary").select_option(label="The shriek: Chance")
    expect(panel(gm).get_by_label("Values to try")).to_have_value("0%..100% by 10%")
    panel(gm).get_by_label("Who").select_option("Bram")
    tap(panel(gm), "Tune")
    expect(gm.locator("#chart-sweep img")).to_be_visible()
    assert_accessible(gm)
    tap(gm, "Use chance")
    expect(gm.locator("#notice")).to_contain_text("Set chance to")
    assert forecast(game.plan.rest).characters["Bram"].ever["shock"] == pytest.approx(best.chance)


def test_playing_an_adventure_on_a_phone(table, campaign, visit):
    game = Game(
        campaign,
        """
        end_when: {reached: shock}
        reactions: [{reached: shock, others: {do: lose, sp: 1, label: The scream}}]
        steps:
          - {use: Ghoul pack, modifier: -2, for: {Bram: {alone: true}}}
          - one_of: [{label: Up, steps: []}, {label: Down, who: {random: 1}, steps: [{do: lose, sp: 6, repeat: 1d2}]}]
          - {do: battle}
        """,
    )
    gm = open_at(visit, table, f"/plans/{game.key}/play", phone=True)
    cue = gm.locator("#up-next")
    tap(cue, "Play this step")
    panel(gm).get_by_label("Ada's real dice").fill("9")
    tap(gm, "Ask for rolls")
    expect(cue).to_contain_text("Waiting for Bram")
    owed(gm, "Bram").get_by_role("textbox").fill("5")
    owed(gm, "Bram").get_by_role("textbox").press("Enter")
    expect(latest(gm)).to_contain_text("alone")
    expect(cue).not_to_contain_text("Waiting")
    assert_accessible(gm)
    tap(cue, "Down")
    cue.get_by_label("Bram").check()
    cue.get_by_label("Ada").uncheck()
    tap(cue, "Go on with them")
    cue.get_by_label("Times").fill("1")
    tap(cue, "Go on")
    expect(cue).to_contain_text("For Bram.")
    expect_odds(gm, game.plan.rest, campaign)

    tap(cue, "Play this step")
    expect(panel(gm).get_by_role("checkbox", name="Ada not in this step")).not_to_be_checked()
    tap(gm, "Roll for them")
    expect(cue).to_contain_text("Bram has reached shock. For Ada.")
    tap(cue, "Skip it")
    expect(gm.locator(".outlook")).to_contain_text("There already, and so not counted: Bram (shock)")
    tap(cue, "They leave")
    expect(cue).to_contain_text("The party has left.")
    tap(gm, "Undo")
    tap(gm, "Undo it")
    expect(cue).to_contain_text("Time to retreat")


@pytest.mark.parametrize("rules", ["demonlord", "bonds", min(example_files())])
def test_the_pages_work_with_other_rules(serve, tmp_path, rules):
    campaign = add_sample_adventure(create_demo(tmp_path / "demo.witsend", example_files().get(rules, rules)))
    table, adventure = serve(campaign), campaign.adventures.find().adventure
    gm = table.client(GM)
    gm.timeout = 60
    for address in ("menu", "settings", "tune", "play", *(f"steps/{step.key}" for step in adventure.every_step())):
        assert gm.get(f"/plans/{adventure.key}/{address}").status_code == 200
    with listening(gm, "/plans") as events:
        page = next(html for _, html in events if 'class="tiles' in html)
    assert page.count("aria-pressed") == len(campaign.rules.milestones)


def test_the_table_plays_on_during_a_long_forecast(table, campaign, gm):
    game = Game(campaign, "steps: [{repeat: 5000, steps: [{do: fear, modifier: -3}, {do: rest, duration: 2 days}]}]")
    assert "Working it out" in gm.get("/plans").text
    assert gm.post("/event/do", data={"event": "fear", "who": "Ada"}).status_code == 200
    assert not table.site.worker.job((game.key, "plan")).finished


def test_starting_to_plan_again_after_a_lost_answer_opens_the_same_adventure(gm):
    first, second = (gm.post("/plans", data={"title": "Stairs", "request": "1"}) for _ in range(2))
    assert first.headers["Location"] == second.headers["Location"]
    assert gm.get(second.headers["Location"]).status_code == 200


def test_a_stale_form_does_not_overwrite_a_step(gm, crypt):
    address = f"/plans/{crypt.key}/steps/{crypt.now.adventure.steps[1].key}"
    version = gm.get(address).text.split('name="version" value="')[1].split('"')[0]
    form = {"event": "rest", "who": "Ada", "f.duration": "2h", "version": version}
    assert [gm.post(address, data=form).status_code for _ in range(2)] == [200, 409]


def test_a_step_whose_horror_is_forgotten_can_be_removed(gm, campaign, crypt):
    here, step = f"/plans/{crypt.key}", crypt.up.step.key
    campaign.forget_horror("Ghoul pack")
    assert all("“Ghoul pack” needs mending" in gm.get(path).text for path in (here, f"{here}/play"))
    assert "There is no saved horror" in gm.get(f"{here}/steps/{step}").text
    gm.post(f"{here}/steps/{step}/remove")
    assert "needs mending" not in gm.get(here).text


def test_a_pause_holds_the_story_too(gm, table, campaign):
    game = Game(campaign, "steps: [{do: fear, chance: 50%}]")
    table.client("Ada").post(f"{home('Ada')}/pause")
    for move in ("decide", "wait"):
        assert "asked for a pause" in gm.post(f"/plans/{game.key}/{move}", data={"step": game.up.cue.step}).text
    assert not game.now.progress.has_begun


def test_no_edit_takes_an_adventure_past_what_a_file_can_hold(gm, campaign):
    game = Game(campaign, json.dumps({"steps": [{"do": "fear", "repeat": MAX_STEPS}]}))
    assert "at most 10,000 steps" in gm.post(f"/plans/{game.key}/steps", data={"event": "fear", "who": "Ada"}).text


def test_the_odds_stay_when_what_matters_most_is_refused(gm, table, crypt):
    gm.get("/plans")
    job = table.site.worker.job((crypt.key, "plan"))
    while not job.finished:
        time.sleep(0.05)
    # A real refusal comes only after a long simulation.
    job.found["results"] = {name: job.results[name] for name in ("outlook", "findings")}
    job.refusal = "Pick a milder milestone."
    page = gm.get("/plans").text
    assert ('class="tiles"' in page, page.count(job.refusal), "<progress" in page) == (True, 1, False)


def test_opening_and_saving_any_step_changes_nothing(table, campaign, visit):
    campaign.save_horror("Wraith", "fear", {"dark": True}, exceptions={"Ada": {"victim": "loved"}}, audience="gm")
    game = Game(
        campaign,
        """
        end_when: {reached: shock, by: Bram}
        reactions: [{reached: breaking, others: {do: battle, chance_each: 0.5%, when: {sp: 1..4}}}]
        steps:
          - {use: Wraith, dark: false, for: {Bram: {modifier: -2}}, repeat: 1d3}
          - who: {highest: sp}
            if: {reached: shock, by: 2}
            one_of: [{begin: strain, who: all, chance: 12.5%}, {steps: [{end: strain}]}]
            else: [{do: attack, damage: 2d, who: Bram, chance: 0%}]
        """,
    )
    before, gm = game.now.adventure, open_at(visit, table, "/plans")
    for number in range(gm.locator(".what").count()):
        gm.locator(".what").nth(number).press("Enter")
        save(gm, "Save")
        assert game.now.adventure == before

    game.take("1")
    gm.goto(f"{table.origin}/plans/{game.key}/play")
    tap(gm, "Play this step")
    tap(gm, "Roll for them")
    expect(panel(gm)).to_be_hidden()
    (entry,) = campaign.log(limit=1)
    assert (entry.audience, "loved" in str(entry), "dark" in str(entry.results)) == ("gm", True, False)


def test_rules_with_no_milestone_still_have_a_plan(serve, tmp_path):
    rules = "rule_set: plain\ncounters: {stress: {start: 0}}\nevents: {scare: {do: [{change: {stress: 1}}]}}"
    campaign = Campaign.create(tmp_path / "plain.witsend", rules_from_text(rules))
    campaign.add("Ada")
    game, table = Game(campaign, "steps: [{do: scare, chance: 50%}]"), serve(campaign)
    gm = table.client(GM)
    gm.timeout = 60
    with listening(gm, "/plans") as events:
        page = next(html for _, html in events if "chart-counters" in html)
    assert ("Where they end up" in page, "Add a reaction" in page) == (True, False)
    for address in ("menu", "settings", "play", f"steps/{game.up.cue.step}"):
        assert gm.get(f"/plans/{game.key}/{address}").status_code == 200
