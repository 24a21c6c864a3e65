import json
from pathlib import Path

import pytest

from witsend.planning import forecast

CASES = Path(__file__).parents[1] / "cases"
SIMULATED = {"contagion", "retreat"}


def furthest_apart(expected, found):
    """Over the figures that are expected. A value that is not found has no chance."""
    if isinstance(expected, dict):
        return max((furthest_apart(one, found.get(key, 0)) for key, one in expected.items()), default=0)
    return abs(expected - found)


@pytest.mark.parametrize("path", sorted(CASES.glob("[fa]*/*.yaml")), ids=lambda path: path.stem)
def test_a_scenario_gives_its_expected_odds(path):
    result = json.loads(forecast(path).to_json())
    expected = json.loads(path.with_suffix(".expected.json").read_bytes())
    assert (result["method"], result["runs"]) == (("simulated", 40_000) if path.stem in SIMULATED else ("exact", None))
    assert list(result["characters"]) == list(expected["characters"])
    assert (result["error_bound"] or 0) <= 1e-6
    slack = 0.01 if result["runs"] else result["error_bound"] + 1e-9
    assert furthest_apart({key: expected[key] for key in ("characters", "party") if key in expected}, result) <= slack
    branches = {branch.pop("label"): branch for branch in expected.get("branches", ())}
    found = {branch["label"]: branch for branch in result["branches"]}
    assert found.keys() == branches.keys()
    assert all(furthest_apart(branch, found[label]) <= slack / branch["chance"] for label, branch in branches.items())
