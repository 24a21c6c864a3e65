import json
from pathlib import Path

import pytest

from tests.odds.oracle import furthest_apart
from witsend.planning import forecast

CASES = sorted((Path(__file__).parents[1] / "cases" / "forecast").glob("*.yaml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_scenario_gives_its_expected_odds(path):
    result = json.loads(forecast(path).to_json())
    expected = json.loads(path.with_suffix(".expected.json").read_bytes())["characters"]
    assert result["method"] == "exact"
    assert result["error_bound"] <= 1e-6
    assert list(result["characters"]) == list(expected)
    slack = result["error_bound"] + 1e-9
    for name, its in expected.items():
        found = result["characters"][name]
        assert all(furthest_apart(found["final"][counter], its["final"][counter]) <= slack for counter in its["final"])
        assert all(abs(found["ever"][milestone] - chance) <= slack for milestone, chance in its["ever"].items())
