"""Exact odds with each of the story engine's short cuts, beside those without it."""

import json
import math

import pytest

from witsend.odds.story.exact import halves, readings, risks
from witsend.odds.story.exact.forwards import Forwards
from witsend.planning import forecast, read_scenario, tune
from witsend.rules import rule_set

BLOW, FRIGHT = {"do": "lose", "sp": 4}, {"do": "fear", "modifier": -4, "severity": 2}
FRAIL = [{"name": "Ada", "iq": 8, "will": 9}, {"name": "Bram", "iq": 9, "will": 8}]
SCARRING = {
    "straight": {"steps": [BLOW, FRIGHT, FRIGHT, {"do": "rest", "duration": "3 days"}, FRIGHT]},
    "two ways": {"steps": [BLOW, FRIGHT | {"chance": 0.4, "label": "Maybe"}, FRIGHT | {"when": {"sp": "< 0"}}]},
    "another milestone stops": {"steps": [BLOW, FRIGHT, FRIGHT, FRIGHT], "stop_at": "collapse"},
    "a scar stops": {"steps": [BLOW, FRIGHT, FRIGHT, FRIGHT], "stop_at": "scarred"},
    "a scar is tested": {"steps": [BLOW, FRIGHT, FRIGHT, FRIGHT | {"if": {"reached": "scarred", "by": "anyone"}}]},
    "a victim": {"steps": [BLOW, FRIGHT, FRIGHT | {"who": {"random": 1}}, FRIGHT]},
}


def figures(scenario):
    """Every chance and tally after each step, under its path in the JSON."""

    def flattened(thing, path):
        if isinstance(thing, dict | list):
            for key, part in thing.items() if isinstance(thing, dict) else enumerate(thing):
                yield from flattened(part, (*path, key))
        elif isinstance(thing, float):
            yield path, thing

    printed = json.loads(forecast(scenario).to_json())
    assert printed["method"] == "exact"
    return dict(flattened([printed["steps"], printed["branches"]], ()))


def assert_alike(ours, theirs):
    for path in ours.keys() | theirs.keys():
        assert ours.get(path, 0) == pytest.approx(theirs.get(path, 0), abs=1e-4 if "tallies" in path else 3e-6), path


@pytest.mark.parametrize("story", SCARRING.values(), ids=SCARRING)
@pytest.mark.parametrize("milestone", ["scarred", "breaking"])
def test_a_side_milestone_changes_no_figure(milestone, story, monkeypatch):
    scenario, stability = {"rules": "stability", "party": FRAIL, **story}, type(rule_set("stability"))
    monkeypatch.setattr(stability, "side_milestone", milestone)
    aside = figures(scenario)
    monkeypatch.setattr(stability, "side_milestone", "")
    assert_alike(aside, figures(scenario))
    assert max(chance for path, chance in aside.items() if path[-2:] == ("anyone", "scarred")) > 0.01


def test_a_side_milestone_holds_when_many_columns_are_pushed_in_parts():
    attacks = [{"do": "attack", "damage": damage} for damage in ("2d", "3d", "2d-1", "3d", "1d+2", "2d+1", "1d+3")]
    steps = [attacks[0] | {"hazard": "cold"}, attacks[1], *(one | {"chance": 0.5} for one in attacks[2:6]), attacks[6]]
    result = forecast({"rules": "stability", "party": [{"name": "Ada", "iq": 20, "will": 4}], "steps": steps})
    assert result.party.anyone["scarred"] == pytest.approx(0.5797533, abs=1e-6)


def test_a_side_milestone_that_cannot_be_reached_has_no_chance_at_all():
    result = forecast({"rules": "stability", "party": [{"name": "Ada", "iq": 20}], "steps": [{"do": "fear"}] * 2})
    assert result.characters["Ada"].ever["scarred"] == 0


def test_merging_those_who_have_stopped_changes_no_figure(monkeypatch):
    steps = [{"do": "horror", "intensity": "extreme", "chance": 0.8}, {"do": "gain", "amount": "1d6"}] * 2
    party = [{"name": "Ada", "will": 8, "insanity": 4}, {"name": "Bram", "will": 9}]
    scenario = {"rules": "demonlord", "party": party, "steps": steps, "stop_at": "long_term"}
    merged = figures(scenario)
    monkeypatch.setattr(readings, "_FEW_STOPPED", math.inf)
    assert_alike(merged, figures(scenario))


def many_ways(rules):
    if rules == "stability":
        party, scare, rest = FRAIL, FRIGHT, {"do": "rest", "duration": "3 days"}
    else:
        party = [{"name": "Ada", "will": 9}, {"name": "Bram", "will": 9, "insanity": 4}]
        scare, rest = {"do": "horror", "intensity": "severe"}, {"do": "rest", "shake_off": True, "recover": True}
    night = [scare | {"chance": 0.4}, scare | {"who": ["Ada"]}, scare | {"chance": 0.7}, rest]
    return {"rules": rules, "party": party, "steps": [*night * 3, scare]}


@pytest.mark.parametrize(
    ("rules", "vary", "milestone"), [("stability", "modifier", "scarred"), ("demonlord", "banes", "long_term")]
)
def test_tuning_from_both_ends_changes_no_figure(rules, vary, milestone, monkeypatch):
    scenario = read_scenario(many_ways(rules))
    assert halves.best_cut(scenario.program) is not None
    from_both = tune(scenario, vary=vary, values=[0, 1, 3], target=(milestone, 0.5)).risks
    monkeypatch.setattr(risks, "best_cut", lambda program: None)
    forwards = tune(scenario, vary=vary, values=[0, 1, 3], target=(milestone, 0.5)).risks
    assert max(from_both.error_bound, forwards.error_bound) <= 1e-6
    apart = from_both.error_bound + forwards.error_bound + 1e-12
    assert from_both.chances == pytest.approx(forwards.chances, abs=apart)
    assert from_both.characters == [pytest.approx(party, abs=apart) for party in forwards.characters]
    assert abs(forwards.chances[0] - forwards.chances[2]) > 0.01


def test_a_second_half_that_would_hold_too_much_is_simulated(monkeypatch):
    monkeypatch.setattr(halves, "_MOST_BYTES_BUILT", 0)
    assert tune(many_ways("demonlord"), vary="banes", values=[0, 1], target="long_term=50%").risks.runs


@pytest.mark.parametrize(
    "between", [[], [{"do": "rest", "duration": "3 days"}, {"do": "strain", "duration": "2 days"}]]
)
def test_from_both_ends_nobody_has_no_chance_at_all_of_escaping_what_is_certain(between):
    scares = {"do": "fear", "chance": 0.3, "repeat": 4}
    steps = [scares, *between, scares, {"do": "lose", "sp": 60}]
    scenario = read_scenario({"rules": "stability", "party": [{"name": "Ada"}], "steps": steps})
    assert halves.best_cut(scenario.program) is not None
    swept = tune(scenario, vary="modifier", values="-2..2", target="collapse=0%", by="nobody")
    assert (swept.risks.runs, swept.risks.chances) == (None, [0.0] * 5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("times", [3, 1_100], ids=["small", "more ways than a float can count"])
def test_some_stories_are_not_cut(times):
    steps = [FRIGHT | {"chance": 0.01}] * times
    assert halves.best_cut(read_scenario({"rules": "stability", "party": FRAIL, "steps": steps}).program) is None


@pytest.mark.parametrize("values", [[0], [0, 1, 2]])
def test_characters_with_one_sheet_and_all_variants_share_each_batch(values, monkeypatch):
    party = [{"name": "Ada", "will": 9}, {"name": "Bram", "will": 9, "insanity": 4}]
    scenario = {"rules": "demonlord", "party": party, "steps": [{"do": "horror", "intensity": "severe"}] * 3, "gap": 0}
    sweep = {"vary": "banes", "values": values, "target": "long_term=50%"}
    alone = [tune(scenario | {"party": [one]}, **sweep).risks.chances for one in party]
    widths, work_out = [], Forwards.work_out

    def counted(self, batch, before):
        widths.append(len(batch.nodes))
        return work_out(self, batch, before)

    monkeypatch.setattr(Forwards, "work_out", counted)
    together = tune(scenario, **sweep).risks.characters
    assert widths == [2 * len(values)] * 3
    assert together == [pytest.approx(pair, abs=2e-6) for pair in zip(*alone, strict=True)]
