import json
import math
from pathlib import Path

import numpy as np
import pytest
from msgspec import structs

from tests.subject import Subject as Character
from witsend.core.dice import Dice
from witsend.core.steps import Outcome, Step
from witsend.odds import parallel
from witsend.odds.arrays import indices
from witsend.odds.markov import chain, edges
from witsend.odds.methods import matrix
from witsend.odds.methods.simulation import Group, interval, sample, sample_together, seeds_for
from witsend.odds.subject import Optimisations, Subject
from witsend.planning import Cancelled, Workings, example_adventure, forecast
from witsend.rules import PACKAGES, rule_set

CASES = Path(__file__).parents[1] / "cases" / "forecast"
MADDENING = {
    "rules": "demonlord",
    "party": [{"name": "Ada", "will": 6}],
    "steps": [{"repeat": 12, "steps": [{"do": "gain", "amount": "1d6"}, {"do": "rest", "recover": True}]}],
}


def assert_agree(simulated, worked_out):
    def close(found, true):
        return abs(found - true) <= 4.5 * math.sqrt(max(0, true * (1 - true)) / simulated.runs) + 3 / simulated.runs

    for name, odds in worked_out.characters.items():
        its = simulated.characters[name]
        assert all(close(its.ever[milestone], chance) for milestone, chance in odds.ever.items())
        for counter, chances in odds.final.items():
            assert sum(its.final[counter].values()) == pytest.approx(1)
            assert all(close(its.final[counter].get(value, 0), chance) for value, chance in chances.items())
        assert its.tallies == pytest.approx(odds.tallies, rel=0.15, abs=0.03)


@pytest.mark.parametrize("rules", PACKAGES)
def test_simulation_agrees_with_the_exact_odds(rules):
    path = example_adventure(rule_set(rules))
    assert_agree(forecast(path, simulate=10_001), forecast(path))


@pytest.mark.parametrize("case", ["stability", "demonlord"])
def test_forgetting_the_chain_changes_no_figure(case, monkeypatch):
    path = CASES / f"{case}.yaml"
    remembering = forecast(path, simulate=400).characters
    monkeypatch.setattr(chain, "_FEW_RUNS", 0)
    monkeypatch.setattr(edges, "EDGE_BUDGET", 0)
    monkeypatch.setattr(chain, "MIND_BUDGET", 0)
    forgetting = forecast(path, simulate=400)
    assert forgetting.characters == remembering
    assert_agree(forgetting, forecast(path))


def test_madnesses_that_are_only_asked_about_act_as_the_real_ones():
    steps = [
        {"do": "gain", "amount": "1d6"},
        {"do": "suppress", "madness": "Glooms"},
        {"do": "horror", "intensity": "extreme"},
        {"do": "challenge", "frightens": "1d3"},
        {"do": "suppress"},
        {"do": "add-madness", "madness": "Hope and Despair", "chance": 0.2},
        {"do": "add-madness", "madness": "Fractured Personality", "chance": 0.1},
        {"do": "personality", "number": 3},
        {"do": "restore-mind", "madness": "Glooms", "chance": 0.3},
        {"do": "cure"},
        {"do": "rest", "recover": True, "shake_off": True},
    ]
    scenario = MADDENING | {"steps": [{"do": "add-madness", "madness": "Glooms"}, {"repeat": 3, "steps": steps}]}
    asked_about = forecast(scenario, simulate=150).characters
    workings = Workings(Optimisations(symbolic_structs=False))
    assert forecast(scenario, simulate=150, workings=workings).characters == asked_about


def test_a_long_ordeal_is_simulated_to_its_end():
    steps = [{"do": "strain", "duration": "40 days"}]
    scenario = {"rules": "stability", "party": [{"name": "Ada", "iq": 12, "will": 11}], "steps": steps}
    assert_agree(forecast(scenario, simulate=5_000), forecast(scenario))


def test_a_seed_gives_the_same_figures_on_one_core_and_on_two(monkeypatch):
    monkeypatch.setattr(parallel, "_SECONDS_TO_FORK", 0)
    monkeypatch.setattr(parallel, "_SECONDS_TO_SPAWN", 0)
    path = CASES / "cypher.yaml"
    figures = [
        forecast(path, simulate=500, seed=seed, cores=cores).characters for seed, cores in [(1, 1), (1, 2), (-1, 1)]
    ]
    assert figures[0] == figures[1] != figures[2]


def test_too_many_states_are_simulated_with_intervals(monkeypatch):
    monkeypatch.setattr(matrix, "MEMORY_BUDGET", 3_000_000)
    heard = []
    result = json.loads(
        forecast(MADDENING | {"steps": [MADDENING["steps"][0] | {"repeat": 4}]}, progress=heard.append).to_json()
    )
    assert (result["method"], result["runs"] >= 10_000, result["error_bound"]) == ("simulated", True, None)
    low, high = result["characters"]["Ada"]["intervals"]["ever"]["long_term"]
    assert low < result["characters"]["Ada"]["ever"]["long_term"] < high < low + 0.05
    assert (heard[0].method, heard[-1].method) == ("exact", "simulated")


@pytest.mark.parametrize("cores", [1, 2])
def test_a_simulation_can_be_called_off(cores, monkeypatch):
    monkeypatch.setattr(parallel, "_SECONDS_TO_FORK", 0)
    monkeypatch.setattr(parallel, "_SECONDS_TO_SPAWN", 0)
    heard = []

    def give_up(progress):
        heard.append(progress)
        if len(heard) == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        forecast(MADDENING, simulate=1_000_000, cores=cores, progress=give_up)
    assert heard[-1].done < 0.5


def test_a_roll_of_hundreds_of_branches_can_take_each():
    class SetBreakingPoint(Step, frozen=True):
        def run(self, turn, mind):
            return Outcome(structs.replace(mind, breaking_point=turn.roll("anything", Dice(1, 200))))

    ada = Character("bonds", pow=18, bonds="Sister")
    chain = Workings().chain(Subject(ada.rules, ada.setting, {}))
    after = sample(
        chain, np.full(20_000, chain.key_of(ada.mind)), (SetBreakingPoint(),), seeds_for(indices(20_000))
    ).keys
    counts = np.bincount(chain.counter("breaking_point", after))
    assert (len(counts), counts[0]) == (201, 0)
    assert 55 < counts[1:].min() < counts.max() < 150


def test_intervals_are_wilsons():
    assert interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 100) == pytest.approx((0, 0.0370), abs=1e-4)
    assert interval(1, 100) == pytest.approx((0.9630, 1), abs=1e-4)


def test_a_party_sampled_together_fares_as_each_does_alone():
    party = [Character("stability", iq=iq, will=9) for iq in (5, 8, 11)]
    days = [{"duration": "9 days"}, {"duration": "30h"}, {"duration": "4 days", "modifier": -3}]
    steps = [one.rules.event("strain", fields).chain() for one, fields in zip(party, days, strict=True)]
    chains = [Workings().chain(Subject(one.rules, one.setting, {})) for one in party]
    seeds = [seeds_for(indices(300), seat) for seat in range(3)]

    starts = [np.full(300, chains[0].key_of(one.mind, sheet=one.sheet)) for one in party]
    together = sample_together(chains[0], list(map(Group, starts, steps, seeds)))
    for seat, (one, own) in enumerate(zip(party, chains, strict=True)):
        alone = sample(own, np.full(300, own.key_of(one.mind)), steps[seat], seeds[seat])
        assert own.minds(alone.keys) == chains[0].minds(together[seat].keys)
        assert alone.tallies["scar_points"].tolist() == together[seat].tallies["scar_points"].tolist()
    assert together[0].tallies["scar_points"].any()


def test_no_runs_at_all_can_be_sampled():
    ada = Character("cypher", intellect=10)
    chain, steps = Workings().chain(Subject(ada.rules, ada.setting, {})), ada.rules.wait(60).chain()
    assert sample(chain, indices(0), steps, seeds_for(indices(0))).keys.tolist() == []


@pytest.mark.parametrize("case", ["stability", "fearfulness", "demonlord", "cypher", "bonds"])
def test_runs_go_the_same_way_along_edges_as_step_by_step(case, monkeypatch):
    path = CASES / f"{case}.yaml"
    step_by_step = forecast(path, simulate=400).characters
    monkeypatch.setattr(chain, "_FEW_RUNS", 0)
    monkeypatch.setattr(chain, "_FEW_LISTS", math.inf)
    assert forecast(path, simulate=400).characters == step_by_step
