from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from witsend.formats.yaml_files import load_yaml, load_yaml_file
from witsend.planning import example_adventure
from witsend.planning.scenario.schema import scenario_schema
from witsend.rules import PACKAGES, rule_set

ROOT = Path(__file__).parents[2]
SCENARIOS = [*sorted(ROOT.glob("tests/cases/forecast/*.yaml")), *(example_adventure(rule_set(n)) for n in PACKAGES)]
VALIDATOR = Draft202012Validator(scenario_schema())


def test_it_is_a_valid_schema():
    Draft202012Validator.check_schema(VALIDATOR.schema)


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_good_scenarios_pass(path):
    VALIDATOR.validate(load_yaml_file(path))


@pytest.mark.parametrize(
    "rest",
    [
        "steps: [{do: horror}]",
        "steps: [{do: fear, modifer: 1}]",
        "steps: [{repeat: 2, steps: [{do: rest}]}]",
        "steps: [{do: fear, chance: 30}]",
        "steps: [{label: Cellar}]",
        "steps: []\nstop_at: mad",
        "steps: []\nparty: [{name: Ada, iq: high}]",
        "steps: []\nhorrors: {Ghouls: {do: fear, body: odd}}",
    ],
)
def test_faulty_ones_do_not(rest):
    assert not VALIDATOR.is_valid(load_yaml(f"rules: stability\n{rest}"))
