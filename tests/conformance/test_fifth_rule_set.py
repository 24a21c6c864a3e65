"""A rule set that the product has never heard of works from the command line, given one line of registration."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conformance import nerve

ROOT = Path(__file__).parents[2]
LAUNCHER = f"""
import sys
sys.path.append({str(ROOT)!r})
from witsend.rules import PACKAGES
PACKAGES["nerve"] = "tests.conformance.nerve"
from witsend.cli import main
main()
"""


@pytest.fixture
def witsend(tmp_path, monkeypatch):
    monkeypatch.delenv("WITSEND_CAMPAIGN", raising=False)

    def run(words):
        command = [sys.executable, "-X", "utf8", "-c", LAUNCHER, *words.split()]
        done = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_it_can_be_played(witsend):
    witsend("new night.witsend --rules nerve")
    witsend("add Ada nerve=8")
    assert "A bonus or penalty to Nerve" in witsend("do scare --help")
    assert "Keep calm" in witsend("do scare Ada --modifier -1 --dice 8")
    witsend("answer Ada --choose reaction=endure --dice 3")
    witsend("do breathe Ada --duration 90m")
    assert json.loads(witsend("status --json"))["characters"]["Ada"]["counters"] == {"stress": 2}
    assert "The GM decides which." in witsend("rules N2")


def test_it_can_be_forecast(witsend, tmp_path):
    scenario = {"rules": "nerve", "party": [{"name": "Ada"}], "steps": [{"do": "scare"}]}
    (tmp_path / "cellar.yaml").write_text(json.dumps(scenario), encoding="utf-8")
    forecast = json.loads(witsend("forecast cellar.yaml --json"))
    assert forecast["characters"]["Ada"]["ever"]["rattled"] == pytest.approx(15 / 36)


def test_the_guide_quotes_it_faithfully():
    guide = (ROOT / "docs" / "adding-a-rule-set.md").read_text(encoding="utf-8")
    package = Path(nerve.__file__).parent
    source = "".join((package / name).read_text(encoding="utf-8") for name in ("__init__.py", "rulebook.toml"))
    examples = re.findall(r"```\w+\n(.*?)```", guide, re.DOTALL)
    assert examples
    assert [example for example in examples if example not in source and "entry-points" not in example] == []
