import json
import re
from base64 import b64decode
from colorsys import rgb_to_hls
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib.colors import to_rgb

from tests.odds.story.oracle import RULES
from witsend.core.errors import InvalidInput
from witsend.planning import example_adventure, forecast, load_scenario
from witsend.planning.forecasting.charts import milestone_chart
from witsend.planning.reports.findings import Table
from witsend.rule_files import rules_from_text
from witsend.rules import rule_set

AWKWARD = "<b>$x^$ & \u96e8"
DOCS = Path(__file__).parents[2] / "docs"


def run(*steps, party=({"name": "Ada", "iq": 12},), **keys):
    return forecast({"rules": "stability", "party": party, "steps": list(steps), **keys})


def texts_in(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_the_answer_is_about_the_worst_real_risk_and_names_the_step_behind_it():
    steps = [{"do": "battle"}, {"do": "lose", "sp": 10, "chance": 0.25, "label": "The well"}, {"do": "battle"}]
    findings = run(*steps).findings
    assert findings.answer == "Breaking, at 0 SP or less: the chance that it happens to Ada is 25.0%."
    assert (findings.most_damaging.label, findings.most_damaging.steps) == ("The well", (2,))
    assert "The most damaging step is The well, at step 2." in str(findings)
    assert "the answer is 'disadvantage'" in str(findings)


def test_repeats_add_up_and_counters_decide_where_no_milestone_is_near():
    damage = run({"do": "lose", "sp": 2}, {"do": "battle", "repeat": 3}).findings.most_damaging
    assert (damage.label, damage.steps, damage.counters["sp"]) == ("battle", (2, 3, 4), 3)


def test_a_harmless_adventure_blames_no_step():
    assert "No step does any damage." in run({"do": "rest", "duration": "1h"}).findings.details


def test_a_simulated_answer_gives_its_interval_and_its_runs():
    findings = forecast(example_adventure(rule_set("cypher")), simulate=1_000, seed=7).findings
    assert re.search(r"about \d+\.\d% \(\d+\.\d% to \d+\.\d%\)", findings.answer)
    assert "1,000 runs with seed 7" in findings.assumptions[0]


def test_the_page_needs_nothing_else_and_keeps_users_text_as_text():
    page = run({"do": "fear", "label": AWKWARD}, party=[{"name": AWKWARD}], title=AWKWARD).to_html()
    assert "<b>" not in page
    pictures = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert [picture.partition(",")[0] for picture in pictures] == ["data:image/svg+xml;base64"] * 2
    assert all(AWKWARD in texts_in(b64decode(picture.partition(",")[2])) for picture in pictures)


def test_a_chart_of_a_large_party_shows_those_most_at_risk():
    party = [{"name": f"Extra {will}", "will": will} for will in range(18, 5, -1)]
    steps = [{"do": "horror", "intensity": "extreme", "repeat": 2}]
    shown = texts_in(run(*steps, party=party, rules="demonlord", stop_at="mad").chart("svg"))
    assert "Extra 6: Insanity" in shown
    assert shown.count(": Insanity") == 12


def test_charts_are_svg_or_png():
    result = run({"do": "fear", "repeat": 25}, stop_at="breaking")
    assert result.chart("png").startswith(b"\x89PNG")
    with pytest.raises(InvalidInput, match="svg or png"):
        result.chart("gif")


def test_the_manual_shows_what_the_example_gives():
    shown = (DOCS / "forecasts.md").read_text(encoding="utf-8")
    findings = forecast(example_adventure(rule_set("stability"))).findings
    assert all(line in shown for line in (findings.answer, *findings.details, *findings.tables[0].lines()))


def test_the_manuals_scenario_is_read(tmp_path):
    text = re.search(r"```yaml\n(.*?)```", (DOCS / "scenario-files.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    (tmp_path / "adventure.yaml").write_text(text, encoding="utf-8")
    assert len(load_scenario(tmp_path / "adventure.yaml").steps) == 13


def test_wide_letters_keep_a_table_in_line():
    table = Table("", ("", "\u96e8\u96e8"), (("Ada", "1%"), ("\u96e8", "10%")))
    assert table.lines() == ["     \u96e8\u96e8", "Ada    1%", "\u96e8    10%"]


def test_the_report_says_what_each_branch_costs():
    crypt = {"do": "lose", "sp": 12, "chance": 0.4, "label": "They open the crypt"}
    ways = [{"label": "The cellar", "do": "lose", "sp": 12, "chance": 0.1}, {"label": "The attic"}]
    findings = run(crypt, {"one_of": ways}, {"if": {"reached": "shock"}, "steps": []}, stop_at="breaking").findings
    assert findings.details[:2] == (
        "If they open the crypt, 100%; if not, 10.0%.",
        "If it comes to 'The cellar', 100%; if not, 40.0%.",
    )
    assert findings.tables[1].rows[2:] == (
        ("The attic", "90.0%", "40.0%", "100%"),
        ("if anyone has reached shock", "46.0%", "100%", "0%"),
    )


def test_whoever_is_there_already_is_named_and_the_answer_is_for_the_others():
    party = [{"name": "Ada", "sp": 0}, {"name": "Bram"}, {"name": "Cleo"}]
    result = run({"do": "lose", "sp": 10, "who": "Bram", "chance": 0.25}, party=party)
    assert result.findings.answer.endswith("to someone else is 25.0%. Ada has reached 'breaking' already.")
    assert result.findings.most_damaging.milestones["breaking"] == pytest.approx(0.25)
    assert (result.party.anyone["breaking"], result.party.newly["breaking"]) == (1, pytest.approx(0.25))
    assert run({"do": "attack", "damage": "3d", "repeat": 3}, party=party).characters["Ada"].ever["breaking"] == 1
    assert "breaking 25.0%" in texts_in(result.chart("svg"))


def test_steps_are_named_in_level_text_and_milestones_differ_in_hue():
    svg = milestone_chart(forecast(example_adventure(rule_set("stability"))), "svg").decode()
    assert set(re.findall(r"rotate\((-?\d+)", svg)) <= {"0", "-0"}
    lines = set(re.findall(r"stroke: (#\w{6}); stroke-width: 2", svg))
    assert len(lines) == 5
    assert all(0.3 < rgb_to_hls(*to_rgb(colour))[1] < 0.6 for colour in lines)


@pytest.mark.parametrize("simulate", [None, 1_000])
def test_rules_with_no_milestones_are_forecast_by_their_counters(simulate):
    rules = rules_from_text(re.sub("milestones: .*", "", RULES))
    steps = [{"do": "scare", "label": "Boo", "chance": 0.5}]
    result = forecast({"rules": rules, "party": [{"name": "Ada"}, {"name": "Bram"}], "steps": steps}, simulate=simulate)
    assert result.findings.most_damaging.label == "Boo"
    assert json.loads(result.to_json())["branches"][0]["chance"] == pytest.approx(0.5, abs=0.06)
    assert "Where they end up" in result.to_html()
