import os
import sqlite3
from contextlib import closing

import pytest

from witsend import Campaign, CampaignFileError, UnknownName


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
    "newer Wit's End": [lambda path: sql(path, "PRAGMA user_version = 2")],
    "is damaged": [
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: sql(path, "UPDATE state SET document = '{' WHERE key = 'play/Ada'"),
        lambda path: sql(path, "DELETE FROM state WHERE key = 'campaign'"),
        lambda path: sql(path, "DROP TABLE state"),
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
