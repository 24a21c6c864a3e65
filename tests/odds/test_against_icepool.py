"""Models written for icepool, which shares no code with the rules and counts in exact fractions."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from icepool import Die, d6, d20

from tests.odds.oracle import furthest_apart
from witsend.planning import forecast

BASELINE = Path(__file__).parents[2] / "benchmarks" / "icepool_campaign.py"


def as_chances(die):
    return {outcome: float(die.probability(outcome)) for outcome in die}


def test_a_frail_character_under_stability(tmp_path):
    steps = [{"do": "fear", "modifier": -5}, {"do": "battle", "injured": True}, {"do": "rest", "duration": "90m"}]
    steps += [{"do": "fear", "modifier": -3}, {"do": "rest", "duration": "24h"}]
    path = tmp_path / "frail.yaml"
    path.write_text(json.dumps({"rules": "stability", "party": [{"name": "Ada", "iq": 5, "will": 8}], "steps": steps}))
    expected = json.loads(subprocess.run([sys.executable, BASELINE, path], capture_output=True, check=True).stdout)
    result = json.loads(forecast(path).to_json())
    ada, slack = result["characters"]["Ada"], result["error_bound"] + 1e-12
    assert expected["ever"]["collapse"] > 0.5
    assert all(furthest_apart(ada["final"][name], chances) <= slack for name, chances in expected["final"].items())
    assert all(abs(ada["ever"][name] - chance) <= slack for name, chance in expected["ever"].items())


def test_twenty_frights_under_fearfulness():
    def fright(counter, roll):
        margin = roll - (10 - counter)
        return counter + max(0, margin - 3) if counter < 8 and roll > 4 else counter

    counter = Die([0]).map(fright, 3 @ d6, repeat=20)
    result = forecast({"rules": "fearfulness", "party": [{"name": "Ada"}], "steps": [{"do": "fright", "repeat": 20}]})
    assert (
        furthest_apart(result.characters["Ada"].final["fearfulness"], as_chances(counter)) <= result.error_bound + 1e-12
    )
    assert [round(result.anyone("unplayable", checks), 3) for checks in (5, 10, 20)] == [0.160, 0.529, 0.901]


def test_banes_under_demonlord():
    gained = (d20 + 5 - d6.highest(2) < 10).if_else(d6, 0)
    steps = [{"do": "horror", "intensity": "extreme", "repeat": 2}]
    result = forecast({"rules": "demonlord", "party": [{"name": "Ada", "will": 15}], "steps": steps})
    assert result.characters["Ada"].final["insanity"] == pytest.approx(as_chances(2 @ gained))


def test_a_step_that_may_not_happen_under_cypher():
    lost = Die({0: 3, 1: 1}) * (d20 < 12).if_else(2, 0)
    steps = [{"do": "attack", "damage": 2, "level": 4, "chance": 0.25, "repeat": 4}]
    result = forecast({"rules": "cypher", "party": [{"name": "Ada", "intellect": 20}], "steps": steps})
    assert result.characters["Ada"].final["pool"] == pytest.approx(as_chances(20 - 4 @ lost))
