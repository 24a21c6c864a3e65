import json
import pickle
import subprocess
import sys

import pytest

from tests.rule_files.small_files import CASES, with_actions
from witsend import WitsEndError, forecast
from witsend.planning import load_scenario
from witsend.rule_files import rules_from_text


def one_event(text, party="A"):
    scenario = {"rules": rules_from_text(text), "party": [{"name": name} for name in party], "steps": [{"do": "go"}]}
    return forecast(scenario)


def test_a_bad_night_has_the_odds_of_an_independent_model():
    found = json.loads(forecast(CASES / "a-bad-night.yaml").to_json())
    assert found["method"] == "exact"
    for name, expected in json.loads((CASES / "a-bad-night.expected.json").read_bytes())["characters"].items():
        assert found["characters"][name]["ever"] == pytest.approx(expected["ever"], abs=1e-6)
        for counter, chances in expected["final"].items():
            assert found["characters"][name]["final"][counter] == pytest.approx(chances, abs=1e-6)


def test_a_row_that_says_to_roll_twice_more_is_followed_to_any_depth():
    rows = "[{roll: 1-5, name: One, do: {change: {stress: 1}}}, {roll: 6, name: Two, do: [{table: t}, {table: t}]}]"
    odds = one_event(with_actions("[{table: t}]", f"tables: {{t: {{dice: d6, rows: {rows}}}}}")).characters["A"]
    # There are 1, 1, 2 and 5 trees with 1, 2, 3 and 4 leaves.
    expected = [trees * (5 / 6) ** leaves / 6 ** (leaves - 1) for leaves, trees in enumerate((1, 1, 2, 5), 1)]
    assert [odds.final["stress"][leaves] for leaves in (1, 2, 3, 4)] == pytest.approx(expected, abs=1e-6)


def test_others_are_touched_in_a_forecast_too():
    actions = "[{roll: d2, as: coin}, {if: coin == 1, then: {others: jolt}}]"
    odds = one_event(with_actions(actions, "  jolt: {do: {change: {stress: 1}}}"), party="ABC").characters["A"]
    assert odds.final["stress"] == pytest.approx({0: 0.25, 1: 0.5, 2: 0.25}, abs=0.015)


@pytest.mark.parametrize("action", ["event", "others"])
def test_an_endless_chain_is_refused(action):
    with pytest.raises(WitsEndError, match=r"endless chain|over 50 times"):
        one_event(with_actions(f"[{{if: grit > 0, then: {{{action}: go}}}}]"), party="AB")


def test_rolls_that_can_fall_in_too_many_ways_are_refused():
    actions = "[{roll: 100d100, as: a}, {roll: 100d100, as: b}, {set: {stress: a * b % 10}}]"
    with pytest.raises(WitsEndError, match="ways within an event"):
        one_event(with_actions(actions))


def test_a_scenario_reaches_a_process_that_has_never_seen_its_rule_file():
    scenario = load_scenario(CASES / "a-bad-night.yaml")
    code = "import pickle, sys, witsend; print(witsend.forecast(pickle.load(sys.stdin.buffer)).anyone('gone'))"
    done = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(scenario), capture_output=True, check=True)
    assert float(done.stdout) == pytest.approx(0.381183111, abs=1e-6)
