import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.formats.making import character_in, gcs_sheet
from witsend.cli import witsend
from witsend.table import Campaign


def run(*arguments):
    return CliRunner().invoke(witsend, ["-c", "night.witsend", *arguments], catch_exceptions=False)


@pytest.fixture(autouse=True)
def campaign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ada.gcs").write_text(json.dumps(gcs_sheet()))
    campaign = Campaign.create("night.witsend", "stability")
    campaign.import_files("ada.gcs")
    campaign.do("lose", "Ada", fields={"sp": 6})
    return campaign


def test_json_and_backup_hold_the_same_campaign(campaign):
    run("export", "json")
    run("restore", "night.json", "again")
    run("export", "backup", "spare")
    assert Campaign.open("again.witsend").dump() == Campaign.open("spare.witsend").dump() == campaign.dump()
    assert "witsend restore" in run("import", "night.json").output


@pytest.mark.parametrize(
    ("kind", "file"), [("log", "night-log.csv"), ("recap", "night-recap.md"), ("sheet", "night-party.html")]
)
def test_a_file_is_named_after_the_campaign_and_replaced_only_on_request(kind, file):
    assert json.loads(run("export", kind, "--json").output) == {"file": file}
    assert run("export", kind, "-o", "-").stdout_bytes == Path(file).read_bytes()
    assert "already exists" in run("export", kind).output
    assert run("export", kind, "--force").exit_code == 0


def test_a_gcs_copy_has_the_counters():
    run("export", "gcs", "Ada", "ada.gcs")
    assert character_in(Path("ada-stability.gcs").read_bytes()).counters == {"sp": 5, "lsp": 1}


@pytest.mark.parametrize("target", ["ada.gcs", "night.witsend", "night.bak"])
def test_neither_the_original_nor_a_campaign_is_ever_replaced(campaign, target):
    campaign.backup("night.bak")
    before = Path(target).read_bytes()
    result = run("export", "gcs", "Ada", "ada.gcs", "-o", str(Path(target).absolute()), "--force")
    assert (result.exit_code, Path(target).read_bytes()) == (1, before)


def test_a_missing_folder_is_a_clear_error():
    assert "cannot be written" in run("export", "log", "-o", "nowhere/log.csv").output


def test_a_backup_is_never_a_file_called_dash():
    assert "cannot be printed" in run("export", "backup", "-").output
    assert not list(Path().glob("-*"))


@pytest.mark.parametrize("kind", ["log", "json", "recap", "sheet"])
def test_what_is_printed_cannot_drive_the_terminal(campaign, kind):
    hostile = "\x1b[2J\x9b31m\u202e\x07"
    campaign.do("battle", note=hostile, title="x")
    campaign.narrate(hostile)
    printed = run("export", kind, "-o", "-").stdout_bytes.decode()
    assert not set(printed) & set("\x1b\x9b\u202e\x07")
    assert kind != "json" or json.loads(printed) == json.loads(campaign.dump())
