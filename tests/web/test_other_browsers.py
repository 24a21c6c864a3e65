"""A GM's and a player's main flows in WebKit, which is Safari's engine, and in Firefox."""

import re
from importlib.resources import files

import pytest

from tests.web.serving import GM, home
from tests.web.webdriver import ENTER, eventually, firefox, webkit
from witsend.planning.adventures.files import load_adventures


@pytest.fixture(scope="module", params=[webkit, firefox], ids=["webkit", "firefox"])
def other(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


def test_a_gm_asks_for_rolls_takes_dice_and_undoes(other, table, campaign):
    other.open(table.link(GM))
    other.press("Ghoul pack")
    other.shows("#odds-anyone", "%")
    other.press("Ask for rolls")
    other.shows("#queue", "Bram")
    assert [one.character for one in campaign.status().pending] == ["Ada", "Bram"]
    other.type("//li[@class='owed']//input[@name='dice']", "3 3 3" + ENTER)
    other.shows(".feed", "Success")
    other.press("Roll the rest")
    eventually(lambda: not campaign.status().pending)
    other.press("Undo")
    other.press("Undo it")
    other.shows("#queue", "Bram")
    assert [one.character for one in campaign.status().pending] == ["Bram"]

    other.press("Fear")
    table.client("Ada").post(f"{home('Ada')}/pause")
    other.shows("#panel", "Someone has asked for a pause")
    other.press("Carry on")
    eventually(lambda: not table.site.paused)


def test_a_gm_plans_and_plays_an_adventure(other, table, campaign):
    load_adventures(campaign, [("Crypt.yaml", b"steps: [{label: Open it, chance: 40%, steps: [{do: fear}]}]")])
    other.open(table.link(GM))
    other.open(f"{table.origin}/plans")
    other.shows(".tiles", "%")
    other.press("Add a step")
    other.press("Ghoul pack")
    other.press("Add it")
    other.shows("#story", "Ghoul pack")
    other.open(f"{table.origin}/plans/{campaign.adventures.find().adventure.key}/play")
    other.press("No")
    other.shows("#up-next", "Ghoul pack")


def test_a_player_rolls_and_asks_for_a_pause(other, table, campaign):
    other.open(table.link("Ada"))
    campaign.do("fear", "Ada", ask=True)
    other.shows("#turn", "Roll 3d6")
    other.press("Roll")
    eventually(lambda: not campaign.status().pending)
    campaign.set("Ada", sp=5)
    other.shows("#state", "5 / 12")
    eventually(lambda: other.run("return document.querySelector('.me use').getBBox().width"))  # the icons load
    other.press("Ask for a pause")
    other.shows("footer", "Someone has asked for a pause")


def test_nothing_is_used_that_safari_15_lacks():
    """iPhones up to the 7 stop at that version, and no WebKit that can be installed here is as old."""
    newer = (
        r"new FormData\([^()]*,|\.requestSubmit\(|AbortSignal\.(timeout|any)|\.to(Sorted|Reversed|Spliced)\(|\(\?<[=!]"
        r"|\.groupBy\(|\.withResolvers\(|\.checkVisibility\(|\.show(Popover|Picker)\(|\bstatic \{"
        r"|color-mix\(in|light-dark\(|@container|subgrid|:user-(in)?valid|(?m:^\s+&)|@media[^{]*[<>]"
    )
    static = [file for file in (files("witsend.web") / "static").iterdir() if file.name.endswith((".js", ".css"))]
    assert static
    assert not [(file.name, found[0]) for file in static for found in re.finditer(newer, file.read_text("utf-8"))]
