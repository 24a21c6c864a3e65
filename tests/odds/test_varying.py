"""Variations that differ in a number are worked out as one, and each must come out as it would alone."""

from random import Random

import pytest

from witsend.conformance.inputs import some_values
from witsend.core.errors import InvalidInput
from witsend.core.fields import fields_of
from witsend.core.names import public_name
from witsend.core.rows import RollOnTable
from witsend.core.steps import Outcome
from witsend.odds import parallel
from witsend.odds.story.program import Program
from witsend.odds.subject import Optimisations
from witsend.planning import Workings, tune
from witsend.rule_files import example_files, rules_from_text
from witsend.rules import PACKAGES, rule_set
from witsend.rules.stability.recovery.rest import Rest, Resting

ONE_BY_ONE = Optimisations(symbolic_numbers=False)
RULES = [*map(rule_set, PACKAGES), *(rules_from_text(path.read_text("utf-8")) for path in example_files().values())]
SHAKEN = {
    "stability": {"iq": 12, "will": 9, "sp": 4, "lsp": 2},
    "demonlord": {"will": 9, "insanity": 7},
    "cypher": {"intellect": 6},
    "bonds": {"pow": 8, "bonds": "Sister", "san": 33},
}
NIGHT = {
    "rules": "stability",
    "party": [{"name": "Ada", "iq": 11, "will": 10}, {"name": "Bram", "iq": 9}],
    "steps": [
        {"do": "fear", "sanity_blasting": True},
        {"do": "rest", "duration": "3 days"},
        {"do": "fear", "chance": 0.5, "for": {"Bram": {"modifier": 1}}},
        {"do": "strain", "duration": "3 days", "who": {"random": 1}},
    ],
}


def chances(tuned):
    return [chance for trial in tuned.tried for chance in (trial.chance, *trial.characters.values())]


def tuned_night(values="-4..3", **how):
    return chances(tune(NIGHT, vary="modifier", values=values, target="breaking=25%", **how))


def numbers_of(rules):
    events = (event for event in rules.events if event is not RollOnTable)  # which needs a campaign's table
    return [(event, field) for event in events for field in fields_of(event).values() if field.kind == "number"]


@pytest.mark.parametrize("rules", list(filter(numbers_of, RULES)), ids=lambda rules: rules.name)
def test_every_number_of_every_event(rules):
    random, compared = Random(0), 0
    for event, field in numbers_of(rules):
        step = {"do": public_name(event), "repeat": 2, **some_values(rules, event, random)}
        step |= {"duration": "25h"} if "duration" in step else {}
        scenario = {"rules": rules, "party": [{"name": "Ada", **SHAKEN.get(rules.name, {})}], "steps": [step]}
        lowest = max(field.about.low, min(1, field.about.high - 2))
        for milestone in list(rules.milestones)[:2]:
            asked = {"vary": field.name, "values": range(lowest, lowest + 3), "target": (milestone, 0.5)}
            try:
                apart = chances(tune(scenario, **asked, workings=Workings(ONE_BY_ONE)))
            except InvalidInput:  # the other fields do not go with these values
                continue
            assert chances(tune(scenario, **asked)) == pytest.approx(apart, abs=2e-6), (step, field.name)
            compared += 1
    assert compared >= len(numbers_of(rules))


def test_a_story_that_branches():
    assert tuned_night() == pytest.approx(tuned_night(workings=Workings(ONE_BY_ONE)), abs=2e-6)


def test_a_simulation_gives_each_variant_its_own_chances(monkeypatch):
    exact = tuned_night()
    monkeypatch.setattr(Program, "can_be_exact", False)
    simulated = tuned_night()
    assert simulated != exact
    assert simulated == pytest.approx(exact, abs=0.02)


def test_a_step_that_only_hands_the_number_on_is_not_run_for_each_value(monkeypatch):
    runs, run = [], Resting.run
    monkeypatch.setattr(Resting, "run", lambda *arguments: runs.append(1) or run(*arguments))
    tuned_night("-4,3")
    for_two = len(runs)
    tuned_night("-4..3")
    assert len(runs) - for_two < 1.5 * for_two


def test_stand_ins_reach_a_process_that_starts_afresh(monkeypatch):
    expected = tuned_night()
    monkeypatch.setattr("witsend.processes.can_fork", lambda: False)
    monkeypatch.setattr(parallel, "_SECONDS_TO_FORK", 0)
    monkeypatch.setattr(parallel, "_SECONDS_TO_SPAWN", 0)
    monkeypatch.setattr(Workings, "forget", lambda self, forget=Workings.forget: forgotten.append(1) or forget(self))
    forgotten = []
    assert tuned_night(cores=2) == pytest.approx(expected, abs=2e-6)
    assert len(forgotten) == 1  # when they are made


def test_a_number_that_a_rule_keeps_in_the_mind_is_tuned_value_by_value(monkeypatch):
    def keeps_it(rest, turn, mind):
        return Outcome(
            type(mind)(sp=mind.sp, lsp=mind.lsp, hazards=(("cold", rest.modifier),)), (Resting(3600, rest.care(turn)),)
        )

    monkeypatch.setattr(Rest, "run", keeps_it)
    kept = tuned_night("0..3")
    assert kept == pytest.approx(tuned_night("0..3", workings=Workings(ONE_BY_ONE)), abs=2e-6)
