"""A mistake is reported on loading, with its line and the nearest name."""

import pytest
from jsonschema import Draft202012Validator

from tests.rule_files.small_files import NERVES, with_actions
from witsend.core.errors import InvalidInput
from witsend.formats.yaml_files import load_yaml
from witsend.rule_files import example_files, rules_from_text
from witsend.rule_files.schema import rule_file_schema


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        ("milestones:", "milestone:", "Did you mean 'milestones'"),
        ("default: 8", "defualt: 8", "Did you mean 'default'"),
        ("default: 8", "default: 80", "out of range"),
        ("start: grit // 2", "start: girt // 2", "Did you mean 'grit'"),
        ("start: grit // 2", "start: grit / 2", "Write //"),
        ("worse: high", "worse: up", "Choose from: high, low"),
        ("tense: stress < 7", "tense: stres < 7", "Did you mean 'stress'"),
        ("out_of_play: resolve == 0", "out_of_play: resolve = 0", "Write == to compare"),
        ("{modifier: {default: 0}", "{seed: {default: 0}", "in use already"),
        ("{roll: 2d6, as: nerve}", "{rol: 2d6, as: nerve}", "Did you mean 'roll'"),
        ("{roll: 2d6, as: nerve}", "{roll: 2d6}", "Give it a name"),
        ("{roll: 2d6, as: nerve}", "{roll: 2d6, as: grit}", "a field of the sheet already"),
        ("nerve > grit", "2d6 > grit", "roll them first"),
        ("nerve > grit", "cost > grit", "cost holds dice"),
        ("nerve > grit", "shock > grit", "no number called 'shock'"),
        ("roll: 2d6", "roll: 2d6 + grit", "Roll them first"),
        ("{stress: -1d3}", "{stress: 1d3 + grit}", "Roll them first"),
        ("roll: cost", "roll: cots", "Did you mean 'cost'"),
        ("{stress: shock}", "{stres: shock}", "Did you mean 'stress'"),
        ("count: 1", "count: 7", "not a face"),
        ("table: panic", "table: pnaic", "Did you mean 'panic'"),
        ("every: 4h", "every: 0", "at least a second"),
        ("every: 4h", "every: often", "not a duration"),
        ("{set: {stress: 5}}", "{set: {stress: 5}, note: Hm}", "separate actions"),
        ("{set: {stress: 5}}", "{event: {do: scar}}", "Did you mean 'scare'"),
        ("{set: {stress: 5}}", "{others: {do: rest, duration: 4h}}", "takes time"),
        ("roll: 7-9", "roll: 8-9", "gap"),
        ("lasts: 5m", "lasts: a while", "not a time"),
        ("reach: panicked", "reach: panick", "Did you mean 'panicked'"),
        ("rule_set: nerves", "rule_set: stability", "built-in"),
        ("  push:", "  wait:", "Every rule set has"),
    ],
)
def test_a_slip_is_named_with_its_line(right, wrong, advice):
    line = NERVES[: NERVES.index(right)].count("\n") + 1
    with pytest.raises(InvalidInput, match=advice) as refusal:
        rules_from_text(NERVES.replace(right, wrong, 1))
    assert str(refusal.value).startswith(f"line {line}: ")
    assert str(refusal.value).count("line ") == 1


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os').getcwd()",
        "grit.__class__",
        "(lambda: 1)()",
        "[1][0]",
        "2 ** 9999",
        "1 << 9999",
        "'a' * 9999",
        "f'{grit}'",
        "(x := 1)",
        "min(*grit)",
        "1 if grit else 2",
        "__class__",
        "99999999999",
        "1e9",
        "-" * 400 + "1",
        "(" * 240 + "1" + ")" * 240,
        "1+" * 400 + "1",
    ],
    ids=lambda text: text[:24],
)
def test_an_expression_is_no_way_into_python(text):
    with pytest.raises(InvalidInput, match=r"^line 6: "):
        rules_from_text(with_actions(f'[{{if: "{text}", then: {{note: In}}}}]'))


def test_events_that_always_lead_to_each_other_are_refused():
    with pytest.raises(InvalidInput, match="line 6: go always leads back to itself"):
        rules_from_text(with_actions("[{event: back}]", "  back: [{note: Again}, {others: go}]"))


@pytest.mark.parametrize("text", [NERVES, *(path.read_text("utf-8") for path in example_files().values())], ids=len)
def test_the_schema_takes_the_worked_files_and_notices_a_misspelt_key(text):
    Draft202012Validator.check_schema(schema := rule_file_schema())
    validator = Draft202012Validator(schema)
    validator.validate(load_yaml(text))
    for key in ("start", "change", "every"):
        assert not validator.is_valid(load_yaml(text.replace(f"{key}:", f"{key}s:")))
