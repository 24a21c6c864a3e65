import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from witsend import Campaign, CampaignFileError, UnknownName
from witsend.store.file import CampaignFile, uri_of


@pytest.fixture
def path(tmp_path):
    campaign = Campaign.create(tmp_path / "100% night#fall.witsend", "stability")
    campaign.add("Ada")
    for _ in range(20):
        campaign.do("rest", fields={"duration": "1h"})
    return campaign.path


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements]


def folder(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir() if file.is_file()}


def foreign_database(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL", "CREATE TABLE recipes (name)")


SPOILS = {
    "not a Wit's End campaign": [
        lambda path: path.write_text("Dear diary"),
        lambda path: path.write_bytes(b""),
        foreign_database,
    ],
    "newer Wit's End": [lambda path: sql(path, "PRAGMA user_version = 3")],
    "is damaged": [
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: sql(path, "UPDATE state SET document = '{' WHERE key = 'play/Ada'"),
        lambda path: sql(path, "DELETE FROM state WHERE key = 'campaign'"),
        lambda path: sql(path, "DROP TABLE state"),
        lambda path: path.write_bytes(path.read_bytes().replace(b"CREATE TABLE log", b"CREATE T\xffBLE log")),
    ],
}


@pytest.mark.parametrize(("message", "spoil"), [(message, spoil) for message in SPOILS for spoil in SPOILS[message]])
def test_a_file_that_cannot_be_trusted_is_refused_untouched(path, message, spoil):
    spoil(path)
    before = folder(path)
    with pytest.raises(CampaignFileError, match=message):
        Campaign.open(path).do("battle")
    assert folder(path) == before


def test_the_campaign_is_one_whole_file_between_commands(path):
    assert list(folder(path)) == [path.name]
    assert sql(path, "PRAGMA journal_mode") == [[("delete",)]]


def test_creating_never_overwrites_and_leaves_nothing_after_a_slip(path):
    before = folder(path)
    with pytest.raises(CampaignFileError, match="already exists"):
        Campaign.create(path, "cypher")
    with pytest.raises(UnknownName, match="no field 'harsh'"):
        Campaign.create(path.with_name("other.witsend"), "stability", {"harsh": True})
    assert folder(path) == before


@pytest.mark.parametrize("statement", ["UPDATE log SET entry = ''", "DELETE FROM log"])
def test_the_log_is_append_only(path, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(path, statement)


def test_check_notices_a_state_that_the_log_does_not_lead_to(path):
    assert Campaign.open(path).check() == []
    sql(path, """UPDATE state SET document = replace(document, '"sp":10', '"sp":3')""")
    assert Campaign.open(path).check() == ["The stored play/Ada is not what the log leads to."]


def test_a_file_that_goes_missing_during_play_is_not_made_anew(path):
    campaign = Campaign.open(path)
    path.unlink()
    with pytest.raises(CampaignFileError, match="moved or deleted"):
        campaign.do("battle")
    assert not path.exists()


def test_a_damaged_entry_is_called_so_when_it_is_to_be_amended(path):
    sql(path, "DROP TRIGGER no_update_log", "UPDATE log SET entry = '{' WHERE id = 3")
    with pytest.raises(CampaignFileError, match="is damaged"):
        Campaign.open(path).amendable(3)


@pytest.mark.parametrize("look", [Campaign.open, lambda path: Campaign.restore(path, path.with_name("again"))])
def test_looking_at_a_campaign_does_not_free_the_lock_of_a_write_in_progress(path, look):
    write = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with CampaignFile(path).writing():
        look(path)
        rival = subprocess.run([sys.executable, "-c", write, path], capture_output=True, text=True)
    assert "database is locked" in rival.stderr


@pytest.mark.parametrize(
    ("typed", "uri"),
    [(r"\\nas\games\a b", "file:////nas/games/a%20b?mode=rw"), (r"C:\games\a", "file:///C:/games/a?mode=rw")],
)
def test_a_windows_path_is_given_to_sqlite_with_no_host(typed, uri):
    assert uri_of(PureWindowsPath(typed), "mode=rw") == uri
