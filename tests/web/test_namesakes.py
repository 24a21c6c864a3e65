import re

import pytest

from tests.web.serving import DISPLAY, GM, home, listening, seat_of
from witsend import Amendment, Campaign

ARRIVALS = {
    "added": lambda campaign: campaign.add("Ada"),
    "imported": lambda campaign: campaign.import_files(("party.csv", b"name,iq\nAda,13\n")),
}


@pytest.mark.parametrize("how", ARRIVALS)
def test_a_namesake_does_not_inherit_a_link(table, campaign, how):
    ada, old = table.client("Ada"), table.link("Ada")
    with listening(ada, home("Ada")) as events:
        next(events)
        campaign.remove("Ada")
        ARRIVALS[how](campaign)
        assert list(events) == [("gone", "")]
    assert (ada.get(home("Ada")).status_code, ada.get(old).status_code) == (403, 403)
    namesake = table.client("Ada")
    assert namesake.get(home("Ada")).status_code == 200
    campaign.undo()
    campaign.undo()
    assert [one.get(home("Ada")).status_code for one in (ada, namesake)] == [200, 403]


def test_a_link_outlasts_an_undone_removal_an_amendment_and_an_import(table, campaign):
    ada = table.client("Ada")
    table.client(GM).post(f"/characters/{seat_of('Ada')}/remove")
    assert ada.get(home("Ada")).status_code == 403
    assert "Ada" not in campaign.status().characters
    campaign.undo()
    campaign.amend(2, Amendment(fields={"iq": 14}))
    ARRIVALS["imported"](campaign)
    assert ada.get(home("Ada")).status_code == 200


def test_a_link_to_a_missing_campaign_names_no_path(table, campaign):
    link = table.link("Ada")
    campaign.path.unlink()
    response = table.client().get(link)
    assert (response.status_code, "nightfall" in response.text) == (503, False)


@pytest.mark.parametrize("newcomer", ["Adam", "Ada"])
def test_a_panel_left_open_hits_nobody_else(gm, campaign, newcomer):
    form = {"event": "fear", "who": "Ada", "opened_at": campaign.last_entry()}
    campaign.remove("Ada")
    campaign.add(newcomer)
    before = campaign.dump()
    assert "Ada has left" in gm.post("/event/do", data=form).text
    assert campaign.dump() == before


@pytest.mark.parametrize("path", ["/event/do", "/event/forget"])
def test_a_forgotten_horror_is_not_taken_for_one_that_starts_the_same(gm, campaign, path):
    before = campaign.dump()
    assert "no event or saved horror 'Ghoul'" in gm.post(path, data={"event": "Ghoul", "who": "Ada"}).text
    assert campaign.dump() == before


def test_the_bare_address_leads_a_player_to_their_own_page(table):
    assert table.client("Ada").get("/").headers["location"] == home("Ada")
    assert table.client().get("/").status_code == 403


def test_a_renamed_character_keeps_their_link_and_a_newcomer_of_the_old_name_gets_another(gm, table, campaign):
    ada, old_link = table.client("Ada"), table.link("Ada")
    with listening(ada, home("Ada")) as events:
        next(events)
        renamed = gm.post(f"/characters/{seat_of('Ada')}/rename", data={"name": "Eve"})
        assert renamed.headers["location"] == f"/characters/{seat_of('Eve')}"
        assert "<h1>Eve</h1>" in next(html for kind, html in events if kind == "page")
    campaign.add("Ada")
    links = dict(zip(("Eve", "Bram", "Ada"), re.findall('href="(/join/[^"]+)"', gm.get("/players").text), strict=False))
    assert table.origin + links["Eve"] == old_link
    for name, link in links.items():
        assert f"<h1>{name}</h1>" in table.client().get(link, follow_redirects=True).text


def test_the_log_is_filtered_by_a_removed_character(gm, campaign):
    campaign.set("Ada", sp=5, why="The amulet")
    campaign.remove("Ada")
    campaign.add("Adam")
    assert "Ada (removed)" in gm.get("/log").text
    assert "The amulet" in gm.get("/log?who=Ada").text


def test_a_new_campaign_in_a_lost_ones_place_inherits_no_link(table, campaign):
    links, lost = (
        [table.link(who) for who in ("Ada", DISPLAY)],
        campaign.path.rename(campaign.path.with_suffix(".lost")),
    )
    Campaign.create(campaign.path, "stability").add("Ada")
    assert [table.client().get(link).status_code for link in links] == [403, 403]
    lost.replace(campaign.path)
    assert [table.client().get(link).status_code for link in links] == [303, 303]


def test_a_link_from_the_first_release_still_opens(table):
    (folder := table.site.config / "links").mkdir(parents=True, exist_ok=True)
    (folder / f"{table.site.seat_id(seat_of('Ada'))}-2").write_text("an-old-token")
    assert table.client().get(f"/join/{seat_of('Ada')}/an-old-token").status_code == 303
    assert table.link("Ada").endswith("/an-old-token")
