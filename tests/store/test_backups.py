from datetime import UTC, datetime, timedelta

import pytest

from witsend import Campaign, CampaignFileError, InvalidInput
from witsend.store import CampaignFile
from witsend.store.backups import back_up, folder_for, newest_first


@pytest.fixture
def last_played_years_ago(tmp_path):
    campaign = Campaign.create(tmp_path / "first.witsend", "stability")
    campaign.add("Ada")
    dump = campaign.dump().replace(b'"at":"%d' % datetime.now(UTC).year, b'"at":"2001')
    return Campaign.restore(dump, tmp_path / "nightfall.witsend")


def test_the_first_entry_of_an_hour_makes_a_backup_that_restores(last_played_years_ago, tmp_path):
    campaign = last_played_years_ago
    campaign.do("battle")
    assert Campaign.restore(folder_for(campaign.path), tmp_path / "again.witsend").dump() == campaign.dump()


def test_a_backup_that_cannot_be_made_is_said_and_loses_nothing(last_played_years_ago):
    campaign = last_played_years_ago
    folder_for(campaign.path).write_text("in the way")
    assert "No automatic backup was made" in str(campaign.do("battle"))
    assert campaign.status().characters["Ada"].counters["sp"] == 9


def test_rotation_keeps_the_latest_five_and_the_last_of_ten_days(last_played_years_ago):
    file = CampaignFile(last_played_years_ago.path)
    for week in range(12):
        for hour in (19, 20, 21):
            back_up(file, datetime(2027, 1, 1, hour, tzinfo=UTC) + timedelta(weeks=week))
    kept = [backup.stem for backup in newest_first(folder_for(file.path))]
    assert kept[:6] == [f"2027-03-{when}00Z" for when in ("19-21", "19-20", "19-19", "12-21", "12-20", "05-21")]
    assert (len(kept), kept[-1]) == (13, "2027-01-15-2100Z")


def test_a_damaged_campaign_never_becomes_a_backup(last_played_years_ago):
    path = last_played_years_ago.path
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 100)
    with pytest.raises(CampaignFileError, match="damaged"):
        back_up(CampaignFile(path), datetime.now(UTC))
    assert list(folder_for(path).iterdir()) == []


def test_restoring_before_any_backup_was_made_says_so(tmp_path):
    with pytest.raises(InvalidInput, match="no automatic backups"):
        Campaign.restore(tmp_path / "new.witsend.backups", tmp_path / "again.witsend")
