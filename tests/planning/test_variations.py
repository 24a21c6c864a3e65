"""The shared passes against the slow, obvious way: a whole forecast of each variation."""

import pytest
from msgspec import structs

from witsend import InvalidInput, Refused, forecast, tune, what_matters
from witsend.odds import exact
from witsend.planning import Cancelled, Workings, read_scenario
from witsend.planning.tuning import variations

SCENARIOS = {
    "stability": {
        "party": [{"name": "Ada", "iq": 9, "will": 12}, {"name": "Bram", "iq": 12, "will": 13}],
        "stop_at": "breaking",
        "steps": [
            {"do": "fear", "modifier": -3},
            {"do": "attack", "damage": "1d", "chance": 0.4, "who": ["Ada"]},
            {"do": "rest", "duration": "10 days", "when": {"sp": "< 5"}},
            {"do": "attack", "damage": "2d+2", "repeat": 2},
        ],
    },
    "fearfulness": {
        "party": [{"name": "Ada"}],
        "gap": 0,
        "steps": [
            {"do": "fright", "modifier": -2, "repeat": 2},
            {"do": "downtime", "duration": "3 months", "repeat": 2},
            {"do": "fright", "kind": "both"},
        ],
    },
    "demonlord": {
        "party": [{"name": "Ada", "will": 9, "insanity": 3}],
        "steps": [{"do": "horror", "intensity": "major"}, {"do": "quirk"}, {"do": "horror", "intensity": "extreme"}],
    },
    "cypher": {
        "party": [{"name": "Ada", "intellect": 8}, {"name": "Bram", "intellect": 10, "track": 1}],
        "steps": [{"repeat": 2, "steps": [{"do": "attack", "damage": 5, "level": 3}, {"do": "recovery"}]}],
    },
}


def scenario_of(rules):
    return read_scenario({"rules": rules, **SCENARIOS[rules]})


@pytest.mark.parametrize("rules", SCENARIOS)
def test_leaving_a_step_out_agrees_with_a_forecast_without_it(rules):
    scenario, workings = scenario_of(rules), Workings()
    orders = [scenario.order[:place] + scenario.order[place + 1 :] for place in range(len(scenario.order) + 1)]
    *without, whole = (forecast(structs.replace(scenario, order=order), workings=workings) for order in orders)
    for milestone in scenario.rules.milestones:
        matters = what_matters(scenario, milestone)
        assert matters.risks.error_bound <= 1e-6
        assert matters.chance == pytest.approx(whole.anyone(milestone), abs=1e-6)
        assert [one.chance for one in matters.steps] == pytest.approx([f.anyone(milestone) for f in without], abs=1e-6)


def test_a_repeated_step_is_ranked_once_and_a_rest_helps():
    matters = what_matters(scenario_of("fearfulness"), "unplayable")
    assert len(matters.steps) == 5
    assert [(one.label.split()[0], one.change > 0) for one in matters.ranked] == [
        ("fright", False),
        ("fright", False),
        ("downtime", True),
    ]
    assert "helps most" in str(matters)
    assert b"<svg" in matters.chart("svg")


def test_an_unknown_milestone_is_named():
    with pytest.raises(InvalidInput, match="Did you mean 'marked'"):
        what_matters(scenario_of("fearfulness"), "market")


def test_where_the_states_are_too_many_each_value_is_simulated_as_a_forecast_would_be(monkeypatch):
    monkeypatch.setattr(exact, "MEMORY_BUDGET", 0)
    scenario = scenario_of("cypher")
    tuning = tune(scenario, vary="damage", values="4..5", target="unhinged=0.5")
    assert "simulated" in str(tuning)
    assert tuning.tried[1].chance == forecast(scenario).anyone("unhinged")
    monkeypatch.setattr(variations, "MAX_SIMULATED_STEPS", 10)
    with pytest.raises(Refused, match="fewer values"):
        what_matters(scenario, "unhinged")


def test_the_work_can_be_called_off():
    def call_off(progress):
        raise Cancelled

    with pytest.raises(Cancelled):
        what_matters(scenario_of("cypher"), "unhinged", progress=call_off)
