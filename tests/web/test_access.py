"""Every route and stream, tried by everyone who should not get in."""

import os
import re
import stat
from collections import defaultdict

import pytest

from tests.web.serving import DISPLAY, GM, home, listening, seat_of
from witsend import InvalidInput
from witsend.adventure.model import Adventure, AdventureStep
from witsend.web.addresses import Addresses, read_origin
from witsend.web.framework.request import cookie_name
from witsend.web.pages import all_routes

FORM = {"event": "Ghoul pack", "who": "Ada", "name": "Eve", "rules": "cypher", "duration": "1h", "roll": "true"}
UNKNOWN = "unknown"
"""For a part of a path that is given no value here. The view may refuse it, but only after letting the caller in."""
CRYPT = Adventure(key="crypt", title="Ghoul crypt", steps=(AdventureStep(key="stairs", do="fear"),))


def every_request():
    """(who it is for, method, path, headers), with values that would have an effect."""
    values = {"seat": seat_of("Ada"), "character": seat_of("Ada"), "guest": seat_of("Ada"), "entry": 2, "kind": "json"}
    values |= {"adventure": "crypt", "step": "stairs", "chart": "milestones", "item": "terror"}
    values |= {"verb": "begin", "ordeal": "strain"}
    for route in all_routes():
        owner, path = (
            "Ada" if "{seat}" in route.path else GM,
            route.path_format.format_map(defaultdict(lambda: UNKNOWN, values)),
        )
        if "POST" in route.methods:
            yield owner, "POST", path, {}
        else:
            yield from ((owner, "GET", path, {"Accept": kind}) for kind in ("text/html", "text/event-stream"))


def cookie(table, who, token=None):
    seat = seat_of(who)
    return f"{cookie_name(table.site, seat)}={token or table.site.token_file(seat).token()}"


def everything(table):
    files = {path: path.read_bytes() for path in table.folder.rglob("*") if path.is_file()}
    return files, table.site.paused, table.site.campaign


def revoked(table, owner):
    old = cookie(table, owner)
    table.site.token_file(seat_of(owner)).reissue()
    return old


OUTSIDERS = {
    "no token": lambda table, owner: {},
    "another player's cookie": lambda table, owner: {"Cookie": cookie(table, "Bram")},
    "another player's token": lambda table, owner: {"Cookie": cookie(table, owner, table.link("Bram").split("/")[-1])},
    "the display's token": lambda table, owner: {"Cookie": cookie(table, owner, table.link(DISPLAY).split("/")[-1])},
    "a replaced token": lambda table, owner: {"Cookie": revoked(table, owner)},
    "a foreign host": lambda table, owner: {"Cookie": cookie(table, owner), "Host": "evil.example"},
    "a foreign host as its own origin": lambda table, owner: {
        "Cookie": cookie(table, owner),
        "Host": "evil.example",
        "Origin": "http://evil.example",
    },
    "a foreign origin": lambda table, owner: {"Cookie": cookie(table, owner), "Origin": "http://evil.example"},
    "another port's origin": lambda table, owner: {"Cookie": cookie(table, owner), "Origin": "http://127.0.0.1:1"},
    "a hidden origin": lambda table, owner: {"Cookie": cookie(table, owner), "Origin": "null"},
}


@pytest.mark.parametrize("outsider", OUTSIDERS)
def test_an_outsider_gets_nothing_and_changes_nothing(table, campaign, outsider):
    campaign.adventures.save(CRYPT)
    campaign.do("fear", "Ada", ask=True)
    form = FORM | {"ticket": campaign.status().pending[0].ticket}
    client, theirs = table.client(), {owner: OUTSIDERS[outsider](table, owner) for owner in (GM, "Ada")}
    before = everything(table)
    for owner, method, path, headers in every_request():
        response = client.request(method, path, headers=headers | theirs[owner], data=form)
        assert response.status_code in (400, 403), (method, path)
        assert not re.search("Ada|Bram|nightfall|Ghoul", response.text)
        assert not {"set-cookie", "access-control-allow-origin"} & response.headers.keys()
    assert everything(table) == before


def test_looking_changes_nothing_and_the_right_token_gets_in(table, campaign):
    campaign.adventures.save(CRYPT)
    campaign.do("fear", "Ada")
    campaign.undo()
    client, before = table.client(), campaign.dump()
    for owner, method, path, headers in every_request():
        if headers == {"Accept": "text/html"}:
            query = FORM | {"topic": "S4", "event": "fear"}
            response = client.request(method, path, headers={"Cookie": cookie(table, owner)}, params=query)
            assert response.status_code in ((404, 422) if UNKNOWN in path else ()) + (200, 303, 409), (
                path,
                response.text,
            )
            assert re.match("default-src '(self|none)'", response.headers["content-security-policy"])
    assert campaign.dump() == before


def test_a_write_without_an_origin_is_refused(table, campaign):
    gm, before = table.client(GM), campaign.revision()
    del gm.headers["Origin"]
    assert gm.post("/event/do", data=FORM).status_code == 403
    assert campaign.revision() == before


def test_a_link_is_traded_for_a_cookie_that_scripts_cannot_read(table):
    response = table.client().get(table.link("Ada"))
    assert response.headers["location"] == home("Ada")
    assert {"HttpOnly", "SameSite=lax", f"Path={home('Ada')}"} <= set(
        response.headers.get_list("set-cookie")[0].split("; ")
    )
    token = table.link("Ada").split("/")[-1]
    for wrong in (f"/join/gm/{token}", f"/join/{seat_of('Bram')}/{token}", table.link("Ada")[:-1], "/join/gm/é"):
        assert table.client().get(wrong).status_code == 403


def test_tokens_are_long_private_and_outside_the_campaign(table, campaign):
    tokens = {table.link(who).split("/")[-1] for who in (GM, DISPLAY, "Ada", "Bram")}
    assert len(tokens) == 4
    assert min(map(len, tokens)) * 6 >= 128
    assert not any(token.encode() in campaign.path.read_bytes() for token in tokens)
    if os.name == "posix":
        assert {stat.S_IMODE(path.stat().st_mode) for path in (table.site.config / "links").iterdir()} == {0o600}


def test_revoking_ends_an_open_stream_and_reissuing_makes_a_new_link(table):
    gm, ada, old = table.client(GM), table.client("Ada"), table.link("Ada")
    with listening(ada, home("Ada")) as events:
        next(events)
        gm.post(f"/players/{seat_of('Ada')}/revoke")
        assert list(events) == [("gone", "")]
    assert "Revoked" in gm.get("/players").text
    assert ada.get(home("Ada")).status_code == 403
    invitation = gm.post(f"/players/{seat_of('Ada')}/reissue").text
    assert table.link("Ada") in invitation
    assert table.client().get(old).status_code == 403
    assert table.client("Ada").get(home("Ada")).status_code == 200


def test_the_gm_can_shut_their_other_browsers_out(table):
    here, there = table.client(GM), table.client(GM)
    assert here.post("/own-link").status_code == 200
    assert (here.get("/").status_code, there.get("/").status_code) == (200, 403)


def test_no_code_carries_the_gms_link(table):
    gm, token = table.client(GM), table.link(GM).split("/")[-1]
    assert gm.get("/players/gm").status_code == 422
    assert not any(token in gm.get(path).text for path in ("/", "/players", "/players/display"))


def test_a_character_who_becomes_an_npc_is_closed_to_their_player(table, campaign):
    ada = table.client("Ada")
    with listening(ada, home("Ada")) as events:
        next(events)
        campaign.set("Ada", npc=True)
        assert list(events) == [("gone", "")]
    assert ada.get(home("Ada")).status_code == 403


@pytest.mark.parametrize("who", ["Bram", DISPLAY])
def test_nobody_answers_for_another(table, campaign, who):
    campaign.do("fear", "Ada", ask=True)
    form = {"ticket": campaign.status().pending[0].ticket, "roll": "true"}
    assert table.client(who).post(f"{home(who)}/answer", data=form).status_code == 409
    assert len(campaign.status().pending) == 1


def test_a_player_cannot_fetch_the_gms_report_by_its_request_id(table):
    table.client(GM).post("/event/do", data=FORM | {"request": "7"})
    assert table.client("Bram").post(f"{home('Bram')}/answer", data={"request": "7"}).status_code == 409


def test_lan_and_a_public_url_extend_the_allow_list():
    addresses = Addresses(80, ("192.168.1.5",), read_origin("https://Table.example.org:443/"))
    assert all(map(addresses.is_our_host, ("localhost:80", "192.168.1.5:80", "table.example.org")))
    assert not any(
        map(addresses.is_our_host, ("", "192.168.1.6", "localhost.evil.example", "localhost:1@evil.example"))
    )
    assert addresses.is_our_origin("http://192.168.1.5:80", "192.168.1.5:80")
    assert addresses.is_our_origin("https://table.example.org", "127.0.0.1:80")
    with pytest.raises(InvalidInput, match="not the address of a site"):
        read_origin("table.example.org/witsend")


def test_on_a_lan_the_codes_lead_there_and_foreign_hosts_stay_out(serve, campaign):
    table = serve(campaign, lan=True)
    gm, origin = table.client(GM), table.site.addresses.for_others[0]
    assert f"{origin}/join/display/" in gm.get("/players/display").text
    assert gm.get("/", headers={"Host": "evil.example"}).status_code == 400
