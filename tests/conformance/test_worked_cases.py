from pathlib import Path

import pytest
import yaml

from tests.subject import Subject

CASES = yaml.safe_load((Path(__file__).parents[1] / "cases" / "play.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("rules", "case"),
    [pytest.param(rules, case, id=f"{rules}-{case['rule']}") for rules, cases in CASES.items() for case in cases],
)
def test_a_worked_case_ends_with_its_counters(rules, case):
    ada = Subject(rules, **case["sheet"])
    for step in case["steps"]:
        ada.do(step["do"], seed=1, **{name: value for name, value in step.items() if name != "do"})
    assert ada.counters == case["expect"]
