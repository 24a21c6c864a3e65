from pathlib import Path

import pytest
import yaml

from tests.subject import Subject

CASES = yaml.safe_load((Path(__file__).parents[2] / "cases" / "play.yaml").read_text(encoding="utf-8"))["stability"]


@pytest.mark.parametrize("case", CASES, ids=[case["rule"] for case in CASES])
def test_worked_case(case):
    subject = Subject("stability", **case["sheet"])
    for step in case["steps"]:
        fields = dict(step)
        subject.do(fields.pop("do"), seed=0, **fields)
    assert subject.counters == case["expect"]
