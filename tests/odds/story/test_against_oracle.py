"""The story engine beside the brute-force model, on random stories."""
# ruff: noqa: B023 - each lambda is used at once

import math
from random import Random

import pytest

from tests.odds.story.oracle import MILESTONES, Oracle
from tests.odds.story.random_stories import EVERYTHING, OWN_DICE, PARTY_TESTS, random_story
from witsend.odds.story.exact import risks
from witsend.odds.story.exact.halves import possible_cuts
from witsend.planning import forecast, read_scenario, tune, what_matters

KINDS = {"own dice": OWN_DICE, "party tests": PARTY_TESTS, "everything": EVERYTHING}


def close_to(chance, runs, share=1.0):
    """Within five standard errors of a simulation, of whose runs this share counts."""
    return pytest.approx(
        chance,
        abs=5 * math.sqrt((chance * abs(1 - chance) + 2 / runs / share) / runs / share) if runs else 2e-6 / share,
    )


def check(result, oracle):
    runs, party = result.runs, result.party
    for seat, odds in enumerate(result.characters.values()):
        for value in range(5):
            expected = oracle.chance(lambda party: party.stress[seat] == value)
            assert odds.final["stress"].get(value, 0) == close_to(expected, runs)
            assert party.worst["stress"].get(value, 0) == close_to(
                oracle.chance(lambda p: max(p.stress) == value), runs
            )
        for name in MILESTONES:
            assert odds.ever[name] == close_to(oracle.chance(lambda party: oracle.count(party, name, [seat])), runs)
            expected = oracle.chance(lambda party: oracle.count(party, name) > seat)
            assert party.at_least[name][seat + 1] == close_to(expected, runs)
    branches = {branch.label: branch for branch in result.branches.values()}
    assert branches.keys() >= {label for party in oracle.end for label in party.taken}
    for label, branch in branches.items():
        taken = oracle.chance(lambda party: label in party.taken)
        assert branch.chance == close_to(taken, runs)
        if taken > 0.01:
            both = oracle.chance(lambda party: label in party.taken and oracle.count(party, "frantic"))
            assert branch.anyone["frantic"] == close_to(both / taken, runs, taken)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("kind", KINDS)
def test_a_forecast_agrees(kind, seed):
    story = random_story(seed, KINDS[kind])
    result = forecast(story)
    check(result, Oracle(story))
    assert result.method == "exact" or result.scenario.program.ways > 1_000


@pytest.mark.parametrize("seed", range(30, 35))
@pytest.mark.parametrize("kind", ["own dice", "party tests"])
def test_so_does_a_simulation_of_what_could_be_exact(kind, seed):
    story = random_story(seed, KINDS[kind])
    check(forecast(story, simulate=20_000), Oracle(story))


def test_most_stories_with_party_tests_are_exact_too():
    assert sum(forecast(random_story(seed, PARTY_TESTS)).method == "exact" for seed in range(20, 30)) >= 9


def changed(value, label, keys):
    """A copy of part of a scenario, with these keys set on the step that has the label."""
    if isinstance(value, list):
        return [changed(item, label, keys) for item in value]
    if not isinstance(value, dict):
        return value
    return {key: changed(item, label, keys) for key, item in value.items()} | (
        keys if value.get("label") == label else {}
    )


def anyone_new(story, milestone="gone"):
    oracle = Oracle(story)
    return oracle.chance(lambda party: oracle.count(party, milestone))


@pytest.mark.parametrize("seed", range(42, 52))
@pytest.mark.parametrize("kind", KINDS)
def test_what_matters_agrees_with_stories_that_lack_a_step(kind, seed):
    story = random_story(seed, KINDS[kind])
    result = what_matters(story, "frantic")
    assert result.chance == close_to(anyone_new(story, "frantic"), result.risks.runs)
    labels = [omission.label for omission in result.steps]
    for omission in [one for one in result.steps if labels.count(one.label) == 1][:4]:
        without = changed(story, omission.label, {"do": "calm", "chance_each": 0.0})
        assert omission.chance == close_to(anyone_new(without, "frantic"), result.risks.runs)


@pytest.mark.parametrize("seed", range(61, 71))
@pytest.mark.parametrize("kind", KINDS)
def test_tuning_agrees_with_stories_that_are_rewritten(kind, seed):
    check_tuning(random_story(seed, KINDS[kind]), seed)


def test_tuning_from_both_ends_agrees_wherever_they_meet(monkeypatch):
    cuts = []

    def any_cut(program):
        cuts.append(Random(len(cuts)).choice(possible_cuts(program)) if program.characters_are_independent else None)
        return cuts[-1]

    monkeypatch.setattr(risks, "best_cut", any_cut)
    for seed in range(100, 160):
        check_tuning(random_story(seed, OWN_DICE), seed)
    assert sum(cut is not None for cut in cuts) > 20


def check_tuning(story, seed):
    vary, values = [
        ("amount", [0, 2]),
        ("chance", [0.0, 0.3]),
        ("repeat", [0, 2, "1d2"]),
        ("grit", [0, 3]),
        ("party.stress", [0, 3]),
    ][seed % 5]
    by = ["anyone", "Ada", "everyone"][seed % 3]
    of_party = seed % 5 >= 3
    aim = {"character": "Ada"} if of_party else {"label": "First"}
    result = tune(read_scenario(story), vary=vary, values=values, target=("frantic", 0.5), by=by, **aim)
    for trial in result.tried:
        keys = {vary.removeprefix("party."): trial.value}
        ada, *others = story["party"]
        oracle = Oracle(story | {"party": [ada | keys, *others]} if of_party else changed(story, "First", keys))
        expected = oracle.chance(lambda party: oracle.holds(party, {"reached": "frantic", "by": by}))
        assert trial.chance == close_to(expected, result.risks.runs)
        last = oracle.chance(lambda party: oracle.count(party, "frantic", oracle.seats[-1:]))
        assert trial.characters[oracle.names[-1]] == close_to(last, result.risks.runs)
