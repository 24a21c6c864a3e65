from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from witsend.formats.yaml_files import load_yaml, load_yaml_file
from witsend.planning import example_adventure
from witsend.planning.scenario.schema import scenario_schema
from witsend.rules import PACKAGES, rule_set

ROOT = Path(__file__).parents[2]
SCENARIOS = [*sorted(ROOT.glob("tests/cases/[fa]*/*.yaml")), *(example_adventure(rule_set(n)) for n in PACKAGES)]
VALIDATOR = Draft202012Validator(scenario_schema())


def test_it_is_a_valid_schema():
    Draft202012Validator.check_schema(VALIDATOR.schema)


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_good_scenarios_pass(path):
    VALIDATOR.validate(load_yaml_file(path))


def test_so_do_the_keys_that_no_example_has():
    text = """
        rules: stability
        whole_names: true
        tables: {breakdown: mine.csv}
        steps:
          - {begin: strain, modifier: -1}
          - one_of: [{label: Nothing, chance: 50%}, {end: strain}]
          - {if: {reached: shock, by: Ada}, else: [{do: first-aid, skill: Bram}]}
    """
    VALIDATOR.validate(load_yaml(text))


@pytest.mark.parametrize(
    "rest",
    [
        "steps: [{do: horror}]",
        "steps: [{do: fear, modifer: 1}]",
        "steps: [{repeat: 2, steps: [{do: rest}]}]",
        "steps: [{do: fear, chance: 30}]",
        "steps: [{label: Cellar}]",
        "steps: [{do: fear, chance_each: 30}]",
        "steps: [{do: fear, who: {lowest: luck}}]",
        "steps: [{do: fear, if: {by: 2}}]",
        "steps: [{do: fear, chance: 0.5, else: [{do: faer}]}]",
        "steps: [{one_of: [{do: fear, modifer: 1}]}]",
        "steps: [{steps: [], when: {sp: 1}}]",
        "steps: [{begin: fear}]",
        "steps: [{begin: strain, duration: 1h}]",
        "steps: []\nend_when: {reached: mad}",
        "steps: []\nreactions: [{reached: shock, others: {do: faer}}]",
        "steps: []\nstop_at: mad",
        "steps: []\nparty: [{name: Ada, iq: high}]",
        "steps: []\nhorrors: {Ghouls: {do: fear, body: odd}}",
    ],
)
def test_faulty_ones_do_not(rest):
    assert not VALIDATOR.is_valid(load_yaml(f"rules: stability\n{rest}"))
