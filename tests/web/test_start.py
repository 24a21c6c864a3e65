"""The start page and the backups."""

import mimetypes
import re
from html import unescape

from tests.web.serving import GM, home
from witsend import Campaign

NERVES = b"""rule_set: nerves
title: Nerves
counters: {stress: {start: 0, min: 0, max: 10, worse: high}}
milestones: {frayed: stress >= 7}
events:
  scare: {do: [{change: {stress: 1d3}}]}
"""


def restore_newest(gm):
    form = dict(re.findall(r'name="(campaign|backup)" value="([^"]+)"', gm.get("/backups").text)[:2])
    gm.post("/backups/restore", data={name: unescape(value) for name, value in form.items()}).raise_for_status()


def test_a_lost_campaign_is_pointed_out_and_comes_back_under_its_name(serve, campaign):
    dump = campaign.dump()
    campaign.path.unlink()
    gm = serve().client(GM)
    assert "nightfall is missing" in gm.get("/start").text
    restore_newest(gm)
    assert Campaign.open(campaign.path).dump() == dump


def test_restoring_replaces_nothing(table, gm, campaign):
    restore_newest(gm)
    gm.post("/start/restore", files={"files": ("nightfall.json", campaign.dump())}).raise_for_status()
    names = sorted(path.stem for path in table.folder.glob("*.witsend"))
    assert (names, table.site.campaign.path.stem) == (["nightfall", "nightfall 2", "nightfall 3"], "nightfall 3")


def test_a_backup_is_named_by_the_list_and_never_by_a_path(gm):
    assert gm.post("/backups/restore", data={"campaign": "nightfall", "backup": "../nightfall.witsend"}).is_error


def test_a_rule_file_starts_a_campaign_and_a_faulty_one_names_its_line(table, gm):
    faulty = NERVES.replace(b"stress: 1d3", b"stres: 1d3")
    refusal = gm.post("/start/rule-file", files={"files": ("mine.yaml", faulty)}).text
    assert re.search(r"mine.yaml.*[Ll]ine 6.*stress", refusal)
    gm.post("/start/rule-file", files={"files": ("mine.yaml", NERVES)}).raise_for_status()
    assert (table.site.campaign.path.name, table.site.campaign.rules.title) == ("nerves.witsend", "Nerves")


def test_each_worked_rule_file_can_be_tried(table, gm):
    examples = re.findall(r'name="example" value="([^"]+)"', gm.get("/start").text)
    for example in examples:
        gm.post("/start/demo", data={"example": example}).raise_for_status()
        assert table.site.campaign.status().characters
    assert len(examples) == 3


def test_after_a_restart_the_campaign_last_played_is_open_again(serve, campaign):
    Campaign.create(campaign.path.with_stem("another"), "cypher")
    first = serve()
    first.client(GM).post("/start/open", data={"name": "nightfall"}).raise_for_status()
    cookies = first.client("Ada").cookies
    second = serve()
    second.server.reopen_last_played()
    phone = second.client()
    phone.cookies = cookies
    assert "Ada" in phone.get(home("Ada")).raise_for_status().text


def test_media_types_are_not_taken_from_the_system(serve):
    mimetypes.add_type("text/plain", ".svg")
    assert serve().client().get("/static/icons.svg").headers["content-type"].startswith("image/svg+xml")
