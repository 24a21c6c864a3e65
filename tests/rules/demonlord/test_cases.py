from pathlib import Path

import pytest
import yaml

from tests.subject import Subject

CASES = Path(__file__).parents[2] / "cases"


@pytest.mark.parametrize(
    "case", yaml.safe_load((CASES / "play.yaml").read_bytes())["demonlord"], ids=lambda case: case["rule"]
)
def test_worked_play(case):
    subject = Subject("demonlord", **case["sheet"])
    for step in case["steps"]:
        subject.do(step["do"], **{name: value for name, value in step.items() if name != "do"})
    assert subject.counters == case["expect"]
