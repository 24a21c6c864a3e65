"""A rule set that the product has never heard of works from a wheel, and from a single file."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.conformance import nerve

PACKAGE = Path(nerve.__file__).parent
SOURCE, RULEBOOK = ((PACKAGE / name).read_text("utf-8") for name in ("__init__.py", "rulebook.toml"))
COMPARISON = {
    "characters": {"frail": {"nerve": 5}, "average": {"nerve": 7}, "steely": {"nerve": 9}},
    "scenes": {scene: {"do": "scare"} for scene in ("minor", "moderate", "major", "severe", "extreme")},
    "rest": {"do": "breathe"},
    "downtime": {"do": "breathe"},
    "rattled": "rattled",
    "broken": "fled",
    "marked": "never",
    "mends": "stress",
}
WITH_COMPARISON = SOURCE.replace("    choices = (", f"    comparison = { ({'nerve': COMPARISON})!r}\n    choices = (")


def as_a_wheel(folder):
    """Unpacked into a folder on the path, as an installer leaves it."""
    with ZipFile(folder / "nerve_rules-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("nerve_rules/__init__.py", WITH_COMPARISON)
        wheel.writestr("nerve_rules/rulebook.toml", RULEBOOK)
        wheel.writestr("nerve_rules-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: nerve-rules\nVersion: 1.0\n")
        wheel.writestr("nerve_rules-1.0.dist-info/entry_points.txt", "[witsend.rule_sets]\nnerve = nerve_rules:RULES\n")
        wheel.extractall(folder / "site")
    return folder / "site" / "nerve_rules-1.0.dist-info"


def as_a_single_file(folder):
    if sys.platform != "linux":
        pytest.skip("Only on Linux can the config folder be moved for a whole process.")
    (own := folder / "config" / "witsend" / "rule_sets").mkdir(parents=True)
    (own / "nerve.py").write_text(WITH_COMPARISON, "utf-8")
    (own / "nerve.toml").write_text(RULEBOOK, "utf-8")
    (own / "broken.py").write_text("raise ValueError('half written')", "utf-8")
    return own


@pytest.fixture
def witsend(tmp_path, monkeypatch):
    monkeypatch.delenv("WITSEND_CAMPAIGN", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)

    def run(words, succeeds=True):
        command = [sys.executable, "-X", "utf8", "-m", "witsend", *words.split()]
        done = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        assert (done.returncode == 0) == succeeds, done.stderr
        assert "Traceback" not in done.stderr
        return " ".join((done.stdout + done.stderr).split())

    return run


@pytest.mark.parametrize("install", [as_a_wheel, as_a_single_file])
def test_it_is_played_forecast_and_compared_and_a_campaign_says_when_it_is_gone(install, witsend, tmp_path):
    installed = install(tmp_path)
    witsend("new night.witsend --rules nerve")
    witsend("add Ada nerve=8")
    assert "Keep calm" in witsend("do scare Ada --modifier -1 --dice 8")
    witsend("answer Ada --choose reaction=endure --dice 3")
    assert "The GM decides which." in witsend("rules N2")

    scenario = {"rules": "nerve", "party": [{"name": "Ada"}], "steps": [{"do": "scare"}]}
    (tmp_path / "cellar.yaml").write_text(json.dumps(scenario), "utf-8")
    forecast = json.loads(witsend("forecast cellar.yaml --json"))
    assert forecast["characters"]["Ada"]["ever"]["rattled"] == pytest.approx(15 / 36)
    scenario = {"rules": "neutral", "party": [{"name": "Ada"}], "steps": [{"do": "scene", "intensity": "major"}]}
    (tmp_path / "neutral.yaml").write_text(json.dumps(scenario), "utf-8")
    assert "(41.7%)" in witsend("compare neutral.yaml --rules nerve --rules cypher")

    assert str(tmp_path).encode() not in (tmp_path / "night.witsend").read_bytes()
    installed.rename(installed.with_name("away"))
    assert "uses the 'nerve' rules, which are not on this computer" in witsend("status", succeeds=False)


def test_a_file_is_checked_where_it_is(witsend, tmp_path):
    (tmp_path / "nerve.py").write_text(SOURCE, "utf-8")
    assert "The nerve rules pass all" in witsend("rules check nerve.py")
    (tmp_path / "nerve.py").write_text(SOURCE.replace("max(0, min(", "max(-1, min("), "utf-8")
    assert "stress came to -1, which is out of bounds" in witsend("rules check nerve.py", succeeds=False)


def test_the_guide_quotes_it_faithfully():
    guide = (PACKAGE.parents[2] / "docs" / "adding-a-rule-set.md").read_text("utf-8")
    examples = re.findall(r"```(?:python|toml)\n(.*?)```", guide, re.DOTALL)
    assert examples
    assert [one for one in examples if one not in SOURCE + RULEBOOK and "entry-points" not in one] == []
