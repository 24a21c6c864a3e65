import json
import pickle
import re
from pathlib import Path

import pytest

from tests.odds.story.oracle import RULES
from tests.terminal import Terminal
from witsend import InvalidInput, compare, forecast
from witsend.formats.yaml_files import load_yaml
from witsend.planning.comparing.mappings import load_mappings, mapping_text
from witsend.rule_files import example_files, rules_from_text
from witsend.rules import PACKAGES

NEUTRAL = {
    "rules": "neutral",
    "party": [{"name": "Ada", "nerve": "steely"}],
    "steps": [
        {"do": "scene", "intensity": "major", "repeat": 2},
        {"do": "rest", "duration": "20m"},
        {"do": "scene", "intensity": "minor", "chance_each": 0.5, "for": {"Ada": {"intensity": "severe"}}},
    ],
}
ORDINARY = {
    "rules": "stability",
    "options": {"sanity_attribute": True},
    "party": [{"name": "Ada", "iq": 12, "sanity": 11, "sp": 8}],
    "stop_at": "breaking",
    "steps": [{"do": "fear", "repeat": 3}],
}


def fate(comparison, side):
    return comparison.results[side].characters["Ada"]


def test_a_side_is_the_forecast_of_what_the_mapping_says():
    wait = {"do": "wait", "duration": "10m"}
    major, severe = {"do": "fear", "modifier": -2}, {"do": "fear", "modifier": -4, "severity": 2, "chance_each": 0.5}
    by_hand = forecast(
        {
            "rules": "stability",
            "gap": 0,
            "party": [{"name": "Ada", "iq": 12, "will": 13, "fearlessness": 2}],
            "steps": [major, wait, major, wait, {"do": "rest", "duration": "20m"}, severe, wait],
        }
    )
    comparison = compare(NEUTRAL)
    assert list(comparison.results) == list(PACKAGES)
    expected = [by_hand.anyone("shock", step) for step in (0, 2, 4, 7)]
    assert fate(comparison, "stability").reaches["rattled"].by_point == pytest.approx(expected, abs=1e-6)
    assert fate(comparison, "cypher").reaches["marked"] is None
    assert "severe: horror, intensity severe" in str(comparison)
    assert b"<svg" in comparison.chart("svg")


def test_a_measure_can_test_a_counter():
    # Will 13 fails a plain challenge on 1 to 6, and any failure gains Insanity.
    onset = fate(compare(NEUTRAL, rules=["demonlord"]), "demonlord").reaches["rattled"]
    assert onset.by_point[:3] == pytest.approx([0, 0.3, 1 - 0.7**2])
    assert onset.likely_by == 2


def test_mending_follows_the_downtime():
    # Two flat LSP come back at best one a day, and Fearfulness not before six months.
    comparison = compare(
        {"party": NEUTRAL["party"], "steps": [{"do": "scene"}]},
        rules=["stability", "fearfulness"],
        mapping={"stability": {"scenes": {"moderate": {"do": "lose", "lsp": 2}}, "mends": "lsp"}},
    )
    lsp, fearfulness = fate(comparison, "stability").mending, fate(comparison, "fearfulness").mending
    assert (lsp.harm, lsp.left["1 day"]) == pytest.approx((2, 1 - 181 / 216 / 2))
    assert lsp.time_until(0.5) == "2 days"
    assert fearfulness.left["3 months"] == pytest.approx(1)
    assert fearfulness.left["6 months"] < 0.9


def test_a_side_that_has_mended_by_the_end_is_not_passed_over():
    rested = NEUTRAL | {"steps": [*NEUTRAL["steps"], {"do": "downtime", "duration": "1 week"}]}
    assert "Under 'cypher', no harm is left" in str(compare(rested, rules=["fearfulness", "cypher"]))


def test_options_are_laid_over_those_of_an_ordinary_scenario():
    comparison = compare(ORDINARY, options=[{"harsh_penalties": "yes"}])
    harsh = ORDINARY | {"options": {"sanity_attribute": True, "harsh_penalties": True}}
    for side, scenario in {"as written": ORDINARY, "harsh penalties": harsh}.items():
        assert fate(comparison, side).reaches["shock"].chance == pytest.approx(
            forecast(scenario).anyone("shock"), abs=1e-6
        )
    assert "highest under 'harsh penalties'" in comparison.findings.answer


def test_two_sets_of_options_for_a_neutral_scenario():
    options = [{"any_hit_below_half": False}, {"any_hit_below_half": True}]
    frail = NEUTRAL | {"party": [{"name": "Ada", "nerve": "frail"}]}
    usual, harsher = compare(frail, rules=["cypher"], options=options).results.values()
    assert usual.characters["Ada"].reaches["broken"].chance < harsher.characters["Ada"].reaches["broken"].chance


def test_a_rule_set_with_no_mapping_is_left_out_until_it_is_given_one(monkeypatch):
    monkeypatch.setitem(PACKAGES, "nerve", "tests.conformance.nerve")
    assert "nerve" not in [rules.name for rules in load_mappings()]
    with pytest.raises(InvalidInput, match="come with no mapping"):
        compare(NEUTRAL, rules=["nerve"])
    with pytest.raises(InvalidInput, match="does not say what to do for: frail"):
        load_mappings({"nerve": {"marked": "never"}})


def test_the_printed_mapping_changes_nothing_when_it_is_passed_back():
    assert compare(NEUTRAL, mapping=load_yaml(mapping_text())).to_json() == compare(NEUTRAL).to_json()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stabilty: {}", "line 1: .*Did you mean 'stability'"),
        ("cypher:\n  scenes:\n    major: {do: attack, damage: lots}", "line 3: damage"),
        ("cypher:\n  rest:\n    - {do: recovery, every: 0}", "line 3: Give 'every'"),
        ("cypher:\n  rest:\n    - do: recovery\n      stp: 1h", "line 4: .*Did you mean 'step'"),
        ("cypher:\n  characters: {frail: {}}", "line 2: .*needs intellect"),
        ("cypher:\n  broken: mad", "line 2: There is no milestone"),
        ("cypher:\n  downtime: {do: recovery, every: 1s}", "more than 10,000 steps"),
    ],
)
def test_a_fault_in_a_mapping_is_placed(tmp_path, text, message):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(InvalidInput, match=message):
        compare(NEUTRAL, rules=["cypher"], mapping=tmp_path / "own.yaml")


@pytest.mark.parametrize(
    ("scenario", "asked", "message"),
    [
        (ORDINARY | {"options": {}}, {}, "for the stability rules alone"),
        (ORDINARY, {"rules": ["cypher"]}, "cannot be played under the cypher rules"),
        ([ORDINARY, NEUTRAL], {}, "Neutral drafts are compared with each other"),
        ([ORDINARY, ORDINARY], {"options": [{}]}, "one of those at a time"),
        (ORDINARY, {"options": [{"harsh": True}]}, "no option 'harsh'"),
        (ORDINARY, {"options": [{}]}, "are the same"),
        (NEUTRAL, {"options": [{"fate_roll": False}]}, "Say which"),
        (NEUTRAL | {"steps": [{"do": "fear"}]}, {}, "no event 'fear' in a neutral scenario"),
        (NEUTRAL | {"steps": [{"do": "rest", "duration": "1h"}]}, {}, "no scenes"),
        (NEUTRAL | {"steps": [{"do": "scene", "when": {"sp": 1}}]}, {}, "no counter for 'when'"),
        (NEUTRAL | {"party": ["frail", "frail"]}, {}, "is taken"),
    ],
)
def test_mistakes_are_named(scenario, asked, message):
    with pytest.raises(InvalidInput, match=message):
        compare(scenario, **asked)


def test_the_command_takes_back_a_changed_mapping(tmp_path):
    terminal = Terminal(tmp_path)
    (tmp_path / "mere.yaml").write_text(terminal("compare --example"))
    (tmp_path / "own.yaml").write_text(terminal("compare --print-mapping").replace("intellect: 9", "intellect: 99"))
    result = terminal.json("compare mere.yaml --rules cypher,fearfulness --mapping own.yaml")
    assert result["mapping"]["cypher"]["characters"]["frail"] == {"intellect": 99}
    assert result["sides"]["cypher"]["characters"]["Frail"]["reaches"]["rattled"]["chance"] == 0
    (tmp_path / "short.json").write_text(json.dumps(ORDINARY))
    assert list(terminal.json("compare short.json --options harsh-penalties")["sides"]) == [
        "as written",
        "harsh penalties",
    ]


def test_the_manuals_neutral_scenario_and_mapping_are_read():
    manual = (Path(__file__).parents[2] / "docs/comparing.md").read_text(encoding="utf-8")
    scenario, mapping = map(load_yaml, re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL))
    assert compare(scenario, rules=["stability"], mapping=mapping).characters == ["Ada", "Frail"]


def test_two_drafts_are_set_side_by_side():
    pair = ORDINARY | {"party": [{"name": "Ada"}, {"name": "Bram"}]}
    longer = pair | {"party": [{"name": "Ada"}], "steps": [{"do": "lose", "sp": 10, "chance": 0.9}]}
    comparison = compare([pair, longer])
    found = [result.anyone["breaking"].chance for result in comparison.results.values()]
    assert found == pytest.approx([forecast(pair).anyone("breaking"), 0.9])
    assert comparison.findings.tables[1].rows[1] == ("draft 2", "90.0% (step 1)", "90.0% (step 1)", "-")
    assert b"anyone" in comparison.chart("svg")


def test_drafts_under_different_rules_meet_on_the_neutral_measures():
    other = {"rules": "demonlord", "party": [{"name": "Ada"}], "steps": [{"do": "gain"}]}
    comparison = compare([ORDINARY, other])
    assert comparison.measures == ["rattled", "broken", "marked"]
    assert fate(comparison, "draft 2").reaches["rattled"].chance == 1


def test_house_rules_are_set_against_the_book():
    house = {"rules": "stability", "options": {"shock_at": "1/2"}, "party": [{"name": "Ada", "iq": 12}]}
    comparison = compare(house | {"steps": [{"do": "lose", "sp": 7}]})
    assert [fate(comparison, side).reaches["shock"].chance for side in ("by the book", "house rules")] == [0, 1]


def test_a_rule_file_is_set_against_the_book_or_against_another_draft_of_it():
    assert list(compare(NEUTRAL, rules=[example_files()["contagion"], "cypher"]).results) == ["contagion", "cypher"]
    scare = {"rules": rules_from_text(RULES), "party": [{"name": "Ada"}], "steps": [{"do": "scare", "amount": 2}]}
    comparison = compare(scare, rules=[rules_from_text(RULES.replace("1d4", "1d8"))])
    assert [fate(comparison, side).reaches["tense"].chance for side in comparison.results] == [0.5, 0.75]


def test_a_neutral_story_branches_and_its_downtime_follows_a_retreat():
    steps = [{"do": "scene", "chance": 0.5}, {"do": "scene", "intensity": "minor"}]
    story = {"party": NEUTRAL["party"], "end_when": {"reached": "rattled"}, "steps": steps}
    scenes = {"moderate": {"do": "lose", "sp": 9}, "minor": {"do": "lose", "sp": 1}}
    ada = fate(compare(story, rules=["stability"], mapping={"stability": {"scenes": scenes}}), "stability")
    assert ada.reaches["rattled"].by_point == [0, 0.5, 0.5]
    assert (ada.mending.harm, ada.mending.left["1 month"]) == pytest.approx((5.5, 0), abs=1e-4)


def test_the_rules_that_a_comparison_makes_can_go_to_another_process():
    rules = compare(NEUTRAL, rules=["demonlord"]).results["demonlord"].forecast.scenario.rules
    assert pickle.loads(pickle.dumps(rules)).milestones == rules.milestones
