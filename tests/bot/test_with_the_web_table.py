"""One pause for both front ends."""

import pytest

from tests.bot.server import said, text
from tests.web.serving import GM, Table, home, listening

BANNER = "Someone has asked for a pause"


@pytest.fixture
def web(campaign):
    web = Table(campaign.path.parent, campaign)
    yield web
    web.stop()


async def test_a_pause_on_discord_reaches_open_pages_until_the_gm_carries_on(table, web):
    with listening(web.client("Bram"), home("Bram")) as events:
        assert BANNER not in next(events)[1]
        await table.slash(table.alice, "pause")
        assert BANNER in next(events)[1]
        assert "Only the GM" in said(await table.press(table.bob, "Carry on"))
        await table.press(table.gm, "Carry on")
        kind, page = next(events)
        assert (kind, BANNER in page) == ("page", False)
    assert "Pause" not in text(*table.posts(), *table.dms(table.gm))


@pytest.mark.parametrize("restart", [False, True])
async def test_a_pause_on_the_web_reaches_discord_until_the_gm_carries_on(table, web, restart):
    web.client("Ada").post(f"{home('Ada')}/pause")
    await table.poll()
    assert "Pause" in text(table.posts()[-1]) == text(*table.dms(table.gm))
    web.client(GM).post("/resume")
    if restart:
        await table.restart()
    await table.poll()
    assert "Pause" not in text(*table.posts(), *table.dms(table.gm))


async def test_a_pause_needs_no_campaign_file(table, campaign):
    campaign.path.unlink()
    await table.slash(table.alice, "pause")
    assert "Pause" in text(table.posts()[-1])
