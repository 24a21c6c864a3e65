import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.terminal import Terminal
from witsend import Campaign, CampaignFileError, InvalidInput
from witsend.core.campaign_names import backups_folder
from witsend.store import CampaignFile
from witsend.store.backups import back_up_if_due, backups_in

RELEASED = Path(__file__).parents[1] / "formats_released" / "1-stability.witsend"
EVENING = datetime(2031, 1, 1, 19, tzinfo=UTC)


def back_up(campaign, when, entries=None):
    back_up_if_due(CampaignFile(campaign.path), campaign.id, entries or campaign.last_entry(), when)


def backups_of(campaign):
    return backups_in(backups_folder(campaign.path))


def damage(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)


def test_the_party_is_backed_up_as_it_is_typed_in(campaign, tmp_path):
    assert Campaign.restore(backups_folder(campaign.path), tmp_path / "again.witsend").dump() == campaign.dump()


def test_a_long_log_is_copied_once_an_hour_or_when_it_has_grown_by_a_fiftieth(campaign):
    made = []
    for minutes, entries in ((0, 1_000), (10, 1_019), (20, 1_020), (59, 1_021), (60, 1_022)):
        back_up(campaign, EVENING + timedelta(minutes=minutes), entries)
        made.append([backup.entries for backup in backups_of(campaign) if backup.entries >= 1_000])
    assert made == [[1_000], [1_000], [1_020, 1_000], [1_020, 1_000], [1_022, 1_020]]


def test_a_backup_that_cannot_be_made_is_said_and_loses_nothing(campaign):
    shutil.rmtree(backups_folder(campaign.path))
    backups_folder(campaign.path).write_text("in the way")
    assert "No automatic backup was made" in str(campaign.do("battle", "Bram"))
    assert campaign.status().characters["Bram"].counters["sp"] == 9


def test_rotation_keeps_the_latest_five_and_the_last_of_ten_days(campaign):
    for week in range(12):
        for hour in range(3):
            back_up(campaign, EVENING + timedelta(weeks=week, hours=hour))
    kept = [f"{backup.made:%m-%d %H}" for backup in backups_of(campaign)]
    assert kept[:6] == ["03-19 21", "03-19 20", "03-19 19", "03-12 21", "03-12 20", "03-05 21"]
    assert (len(kept), kept[-1]) == (13, "01-15 21")


def test_a_new_campaign_of_a_lost_ones_name_leaves_its_backups_alone(campaign, tmp_path):
    lost, dump = backups_of(campaign)[0], campaign.dump()
    campaign.path.unlink()
    usurper = Campaign.create(campaign.path, "cypher")
    for day in range(20):
        back_up(usurper, EVENING + timedelta(days=day))
    with pytest.raises(InvalidInput, match=f"(?s)2 campaigns.*{lost.path.name}"):
        Campaign.restore(backups_folder(campaign.path), tmp_path / "again.witsend")
    assert Campaign.restore(lost.path, tmp_path / "again.witsend").dump() == dump


@pytest.mark.parametrize("line", ["status", "-c nightfall status"])
def test_a_missing_campaign_points_to_its_backups_and_the_advice_works(campaign, tmp_path, line):
    campaign.path.unlink()
    terminal = Terminal(tmp_path)
    advice = terminal.run(line).stderr.split("`")[1]
    terminal(advice.removeprefix("witsend "))
    assert "Bram" in terminal(line)


def test_the_newest_is_the_last_made_whatever_the_clock_said(campaign, tmp_path):
    back_up(campaign, EVENING + timedelta(days=9_000))
    campaign.add("Cleo")
    assert "Cleo" in Campaign.restore(backups_folder(campaign.path), tmp_path / "again.witsend").status().characters


def test_restoring_passes_over_a_damaged_backup_and_says_which_it_took(campaign, tmp_path):
    newest, older = backups_of(campaign)[:2]
    damage(newest.path)
    said = Terminal(tmp_path)("restore nightfall.witsend.backups again")
    assert f"It is the backup {older.path.name}. Newer, but damaged: {newest.path.name}." in said


def test_backups_of_format_1_go_by_their_length_and_are_never_pruned(tmp_path):
    campaign = Campaign.open(shutil.copy(RELEASED, tmp_path / "old.witsend"))
    (folder := backups_folder(campaign.path)).mkdir()
    shutil.copy(RELEASED, folder / "2099-01-01-1900Z.witsend")
    campaign.add("Zed")
    shutil.move(backups_of(campaign)[0].path, folder / "2026-01-01-1900Z.witsend")
    assert "Zed" in Campaign.restore(folder, tmp_path / "again.witsend").status().characters
    for day in range(12):
        back_up(campaign, EVENING + timedelta(days=day))
    assert {backup.made.year for backup in backups_of(campaign)} >= {2026, 2099}


def test_a_damaged_campaign_never_becomes_a_backup(campaign):
    before, file, campaign_id = backups_of(campaign), CampaignFile(campaign.path), campaign.id
    damage(campaign.path)
    with pytest.raises(CampaignFileError, match="damaged"):
        back_up_if_due(file, campaign_id, 99, EVENING)
    assert sorted(backups_folder(campaign.path).iterdir()) == sorted(backup.path for backup in before)


def test_restoring_before_any_backup_was_made_says_so(tmp_path):
    with pytest.raises(InvalidInput, match="no automatic backups"):
        Campaign.restore(tmp_path / "new.witsend.backups", tmp_path / "again.witsend")


def test_an_older_copy_in_the_files_place_does_not_cost_the_backup_of_what_it_lacks(campaign, tmp_path):
    campaign.backup(tmp_path / "old.witsend")
    for name in "CDEFGH":
        campaign.add(name)
    longest = backups_of(campaign)[0]
    (tmp_path / "old.witsend").replace(campaign.path)
    for name in "XYZ":
        campaign.add(name)
    assert longest in backups_of(campaign)
