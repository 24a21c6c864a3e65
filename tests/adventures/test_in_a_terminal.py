"""`witsend adventure`."""

import json

import pytest
from click.testing import CliRunner

from tests.cli.test_at_a_terminal import converse
from tests.terminal import Terminal
from witsend.cli import witsend

CRYPT = """
title: The crypt
steps:
  - {do: fear, label: The porch}
  - {label: They open it, chance: 40%, steps: [{do: lose, sp: 2, who: {random: 1}}]}
  - {do: lose, sp: 1, repeat: 1d3, label: Whispers}
"""


@pytest.fixture
def run(party, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "crypt.yaml").write_text(CRYPT)

    def run(*words, fails=False):
        result = CliRunner().invoke(witsend, ["adventure", *words], catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.output

    return run


def test_an_adventure_is_loaded_and_played_step_by_step(run, party):
    assert "no adventure yet" in run("next", fails=True)
    assert "Next: The porch" in run("load", "crypt.yaml")
    played = run("next", "--dice", "Ada=5,Bram=5,Cleo=5", "--with", "modifier=-1", "--title", "A door", "--private")
    assert "1. Yes (40%)" in played
    (entry,) = party.log(limit=1)
    assert (entry.note, entry.audience) == ("The porch", "player")
    assert "takes no dice" in run("next", "--dice", "4", fails=True)
    assert "at random" in run("take", "yes")
    run("next", "br")
    assert party.status().characters["Bram"].counters["sp"] == 7
    assert json.loads(run("show", "--json"))["next"]["kind"] == "times"
    run("take", "2")
    run("skip")
    run("wait")
    assert party.status().clock == 600
    assert json.loads(run("odds", "--json"))["characters"]["Bram"]["final"]["sp"] == {"6": 1}
    assert "come to its end" in run("next")
    assert "[x] The porch" in run("show")
    run("restart")
    assert run() == "The crypt: Not yet begun.\n"


def test_a_tuned_file_replaces_the_adventure_only_when_asked(run, party, tmp_path):
    run("load", "crypt.yaml")
    run("save", "saved.yaml")
    (tmp_path / "saved.yaml").write_text((tmp_path / "saved.yaml").read_text().replace("40%", "10%"))
    assert "--replace" in run("load", "saved.yaml", fails=True)
    run("load", "saved.yaml", "--replace")
    assert "10% chance" in run("show", "crypt")
    assert "is a campaign" in run("save", party.path.name, fails=True)
    run("forget", "crypt")
    assert party.adventures.all() == []


def test_the_gm_is_asked_through_it(run, party, tmp_path):
    run("load", "crypt.yaml")
    exchanges = [
        ("Enter rolls for them", "skip"),
        ("Enter leaves it to the plan", "perhaps"),
        ("no way 'perhaps'", "1"),
        ("Enter rolls for them", "undo"),
        ("Enter leaves it to the plan", "no"),
        ("Enter rolls it", "1"),
        ("Enter rolls for them", "Ada, Cleo"),
    ]
    status, rest = converse(Terminal(tmp_path), "adventure play", *exchanges)
    assert (status, "come to its end" in rest) == (0, True)
    assert [one.counters["sp"] for one in party.status().characters.values()] == [11, 10, 10]
