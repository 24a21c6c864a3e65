"""An evening that the last release of format 1 stored, with secrets, an adventure, corrections and open rolls."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.table.looking import counters, everything
from witsend import SCREEN, Amendment, Campaign, CampaignFileError, InvalidInput, Viewer
from witsend.core.campaign_names import backups_folder

EVENING = Path(__file__).with_name("evening")
STORED, EXPORTED = EVENING / "format-1.witsend", EVENING / "format-1.json"
EXPECTED = json.loads((EVENING / "expected.json").read_bytes())
PORCH = 10


@pytest.fixture
def old(tmp_path):
    return Campaign.open(shutil.copy(STORED, tmp_path))


def format_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def assert_whole(campaign):
    viewers = {"gm": campaign, "screen": campaign.used_by(SCREEN), "Bram": campaign.used_by(Viewer.player("Bram"))}
    for who, seen in viewers.items():
        assert {name: view.counters for name, view in seen.status().characters.items()} == EXPECTED["counters"][who]
        assert [report.title for report in seen.log(limit=None)] == EXPECTED["titles"][who]
    assert [report.mark for report in campaign.log(limit=None)] == EXPECTED["marks"]
    assert [[one.character, one.question.purpose] for one in campaign.status().pending] == EXPECTED["pending"]
    assert (campaign.status().night_title, campaign.departed(), campaign.check()) == ("The house", ["Gone"], [])


def test_it_is_read_whole_and_left_as_it_is_even_if_it_is_read_only(old):
    old.path.chmod(0o444)
    assert_whole(old)
    assert old.amend(PORCH, Amendment(strike=True, roll_missing=True), preview=True).revised
    assert (old.path.read_bytes(), list(old.path.parent.iterdir())) == (STORED.read_bytes(), [old.path])


def test_the_first_write_migrates_it_and_keeps_a_copy_for_the_old_release(old):
    campaign_id, revision = old.id, old.revision()
    old.used_by(last_seen=revision).redo()
    assert (format_of(old.path), old.id, old.has_revision(revision)) == (2, campaign_id, True)
    (kept,) = [path for path in backups_folder(old.path).iterdir() if format_of(path) == 1]
    assert_whole(Campaign.open(kept))


def test_a_write_that_is_refused_migrates_nothing(old):
    with pytest.raises(InvalidInput):
        old.do("fear", "Nobody")
    assert old.path.read_bytes() == STORED.read_bytes()


@pytest.mark.parametrize("source", [STORED, EXPORTED])
def test_its_backups_and_exports_are_restored_as_the_same_campaign(source, old, tmp_path):
    restored = Campaign.restore(source, tmp_path / "restored.witsend")
    assert_whole(restored)
    assert (restored.id, restored.revision()) == (old.id, old.revision())


def test_a_paused_span_goes_on_and_part_of_a_day_still_counts(old):
    old.answer("Cleo", dice="9,9")
    assert old.status("Cleo").characters["Cleo"].time == 3 * 24 * 3600
    assert old.do("strain", "Dan", fields={"duration": "4h"}, ask=True).results[0].summary == "Pending"


def test_a_roll_that_an_amendment_left_open_frees_the_entry_behind_it(old):
    old.amend(PORCH, Amendment(fields={"modifier": 1}))
    old.answer("Zoë", dice=3)
    assert "Held back" not in str(old.log("Zoë", limit=None))


def test_old_entries_can_be_amended_with_the_dice_that_they_were_last_given(old):
    assert old.amendable(PORCH).answers["Ada"][0].total == 16
    assert old.amendable(2).command.fields["combat_reflexes"] is False
    old.amend(PORCH, Amendment(rolls={"Ada": 5}))
    assert (counters(old, "Ada"), counters(old, "Bram")) == ((9, 0), (7, 0))


def test_all_of_it_can_be_undone_and_redone(old):
    before, undone = everything(old), 0
    while old.can_undo_redo()[0]:
        old.undo()
        undone += 1
    assert old.status().characters == {}
    for _ in range(undone):
        old.redo()
    assert (everything(old), old.check()) == (before, [])


def test_an_adventure_keeps_its_meaning_and_its_place(old):
    (dreams,) = old.adventures.get("house").remaining.steps
    assert (dreams.repeat, dreams.steps[0].chance, dreams.steps[0].chance_each) == (2, None, 0.25)


def test_what_a_file_gave_is_still_known_to_be_the_files(old):
    assert old.state().member("Cleo").profile.from_file == {"iq": 13, "fearlessness": 2}


def test_a_damaged_one_is_called_so(old):
    with closing(sqlite3.connect(old.path, isolation_level=None)) as connection:
        connection.execute("""UPDATE state SET document = '{"standing": 3}' WHERE key = 'play/Ada'""")
    with pytest.raises(CampaignFileError, match="is damaged"):
        old.status()
