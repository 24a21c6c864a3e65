import re
from html import escape

import pytest

from tests.web.serving import DISPLAY, GM, home, listening, seat_of
from witsend import Campaign
from witsend.rules import PACKAGES
from witsend.table.demo import create_demo
from witsend.web.framework import live

MARKUP = "<img src=x onerror=alert(1)>\"'&/.."


def without_ids_and_times(html):
    return re.sub(r"\b[0-9a-f]{16}\b|\d+ \w+, \d\d:\d\d", "", html)


@pytest.mark.parametrize("players_see", ["numbers", "bands", "nothing"])
@pytest.mark.parametrize("rules", PACKAGES)
def test_campaigns_that_differ_only_in_a_secret_look_the_same(serve, tmp_path, rules, players_see):
    seen = []
    for has_secret in (False, True):
        (folder := tmp_path / str(has_secret)).mkdir()
        campaign = create_demo(folder / "nightfall.witsend", rules)
        campaign.configure(players_see=players_see)
        horror = next(iter(campaign.rules.demo.horrors))
        campaign.do(horror, "Bram", seed=1)
        if has_secret:
            campaign.add("The stranger", campaign.rules.demo.party["Ada"], npc=True)
            campaign.do("wait", fields={"duration": "3 days"}, audience="gm")
            for seed in range(8):  # more than a page shows, so that they would push the open entry off it
                campaign.set("Ada", start={f"Marked {seed}": ""}, audience="gm")
            campaign.do(horror, "Ada", seed=2, audience="gm", note="A note")
        table = serve(campaign)
        seen.append([without_ids_and_times(table.client(who).get(home(who)).text) for who in ("Ada", "Bram", DISPLAY)])
    assert seen[0] == seen[1]
    assert all(escape(horror).replace("&#x27;", "&#39;") in page for page in seen[0])


def test_a_stream_says_nothing_of_a_secret_entry(table, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.5)
    gm, secret = table.client(GM), {"event": "lose", "who": "Ada", "f.sp": "3"}
    with (
        listening(table.client("Bram"), home("Bram"), beats=True) as bram,
        listening(table.client("Ada"), home("Ada")) as ada,
    ):
        next(bram), next(ada)
        gm.post("/event/do", data=secret | {"audience": "player"})
        assert "SP -3" in next(html for kind, html in ada if kind == "page")
        assert [next(bram), next(bram)] == [("beat", "")] * 2


def test_bands_give_no_number_away(table, campaign):
    campaign.configure(players_see="bands")
    campaign.do("lose", "Ada", fields={"sp": 9})
    campaign.do("fear", "Ada", ask=True)
    page = table.client("Ada").get(home("Ada")).text
    assert "In shock" in page
    assert "preserveAspectRatio" not in page
    assert re.findall(r"\d+", re.sub("<[^>]*>|&#39;", "", without_ids_and_times(page).replace("3d6", ""))) == []


def test_the_prompt_is_for_that_player_alone(table, campaign):
    campaign.set("Ada", sp=1)
    prompt = campaign.status().characters["Ada"].band.prompt
    assert [prompt in table.client(who).get(home(who)).text for who in ("Ada", "Bram", DISPLAY)] == [True, False, False]


def test_a_pause_reaches_everyone_and_leaves_no_trace(table, campaign):
    gm, before, pages = table.client(GM), campaign.dump(), []
    for who in ("Ada", "Bram"):
        table.client(who).post(f"{home(who)}/pause")
        pages.append([table.client(one).get(home(one)).text for one in (GM, "Ada", "Bram", DISPLAY)])
        gm.post("/resume")
    assert pages[0] == pages[1]
    assert all("Someone has asked for a pause" in page for page in pages[0])
    assert "Someone has asked" not in gm.get("/").text
    assert campaign.dump() == before


def test_markup_in_names_shows_as_text(serve, tmp_path):
    campaign = Campaign.create(tmp_path / "nightfall.witsend", "stability", {"ruled_out": MARKUP})
    campaign.add(MARKUP, traits=MARKUP.replace("(1)", ""))
    campaign.save_horror(MARKUP, "fear", {"threat": MARKUP})
    campaign.start_night(MARKUP)
    campaign.set(MARKUP, start={MARKUP: "1h"}, why=MARKUP)
    entry = campaign.do(MARKUP, ask=True, note=MARKUP).entry
    table, seat = serve(campaign), seat_of(MARKUP)
    gm = table.client(GM)
    paths = ("/", "/log", "/players", "/campaign", "/undo", f"/players/{seat}", f"/characters/{seat}", "/event")
    responses = [gm.get(path, params={"event": MARKUP}) for path in (*paths, f"/entries/{entry}")]
    responses += [table.client(who).get(home(who)) for who in (MARKUP, DISPLAY)]
    responses += [gm.post("/roll-the-rest"), gm.get("/rule", params={"topic": MARKUP}, headers={"Accept": "text/html"})]
    for response in responses:
        assert "&lt;img src=x" in response.text, response.url
        assert "<img src=x" not in response.text, response.url
