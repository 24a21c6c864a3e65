"""Setting the bot up from the page. Discord's API is a local stand-in, which has no gateway."""

import asyncio
import os
import stat

import pytest

from tests.bot.api import TOKEN, stand_in_for_discord
from tests.web.serving import GM, listening
from witsend.bot.client import Bot
from witsend.desktop.background_bot import BackgroundBot


@pytest.fixture
def api(monkeypatch):
    monkeypatch.setattr(Bot, "connect", lambda bot: asyncio.Event().wait())
    with stand_in_for_discord(monkeypatch) as api:
        yield api


@pytest.fixture
def table(api, serve, campaign, tmp_path):
    return serve(campaign, discord=BackgroundBot(tmp_path / "config"))


def after_connecting(gm, token, words):
    gm.post("/discord", data={"token": token}).raise_for_status()
    with listening(gm, "/discord") as events:
        page = next(data for _, data in events if "Connecting…" not in data)
    assert words in page
    return page


def files_with(text, folder):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def test_a_pasted_token_connects_and_is_kept_in_one_private_file(table, gm, tmp_path):
    page = after_connecting(gm, f" {TOKEN}\n", "Connected as")
    assert ("discord.com/oauth2/authorize" in page, "/bind" in page, TOKEN in page) == (True, True, False)
    (kept,) = files_with(TOKEN, tmp_path)
    assert kept.parent.name == "config"
    assert os.name == "nt" or stat.S_IMODE(kept.stat().st_mode) == 0o600

    gm.post("/discord/disconnect")
    assert "Connected as" not in gm.get("/discord").text
    after_connecting(gm, "", "Connected as")
    gm.post("/discord/forget-token")
    assert (files_with(TOKEN, tmp_path), "Make your bot" in gm.get("/discord").text) == ([], True)


def test_a_wrong_token_is_explained_and_does_not_replace_one_that_works(table, gm, tmp_path):
    after_connecting(gm, TOKEN, "Connected as")
    after_connecting(gm, "a.slip", "Discord rejected the token")
    assert "not a token" in gm.post("/discord", data={"token": "two words"}).text
    assert (len(files_with(TOKEN, tmp_path)), files_with("a.slip", tmp_path)) == (1, [])


def test_the_bot_leaves_with_its_campaign(table, gm):
    after_connecting(gm, TOKEN, "Connected as")
    gm.post("/start/demo", data={"rules": "cypher"})
    assert table.site.program.discord.status().stage == "off"


def test_without_the_bot_the_page_says_so(serve, campaign):
    gm = serve(campaign).client(GM)
    assert "without the bot" in gm.get("/discord").text
    assert "without the bot" in gm.post("/discord", data={"token": TOKEN}).text
