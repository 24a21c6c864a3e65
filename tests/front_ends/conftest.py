import pytest
import simcord

from tests.bot.server import Server
from tests.front_ends.drivers import CommandLine, Discord, WebTable
from tests.web.serving import Table
from witsend import Campaign


@pytest.fixture(scope="module")
def web_table(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("web"))
    yield table
    table.stop()


@pytest.fixture
async def discord_for(tmp_path):
    """Starts the bot on a campaign, in a channel that is bound to it. Any fault that it raises fails the test."""
    running = []

    async def discord_for(campaign):
        server = Server([campaign], tmp_path / "config")
        env = simcord.Env(server.new_bot(), settle_timeout=60)
        await env.start()
        running.append(env)
        server.enter(env)
        await server.bind(campaign)
        return server

    yield discord_for
    for env in running:
        await env.shutdown()
        env.raise_errors()


@pytest.fixture(params=["terminal", "web", "discord"])
def sit_down(request, tmp_path, web_table, discord_for):
    """Makes a campaign with these rules and this party, and gives the GM's way into it."""

    async def sit_down(rules, **party):
        campaign = Campaign.create(tmp_path / "nightfall.witsend", rules)
        for name, sheet in party.items():
            campaign.add(name, sheet)
        if request.param == "discord":
            return Discord(campaign, await discord_for(campaign))
        return WebTable(campaign, web_table) if request.param == "web" else CommandLine(campaign)

    return sit_down
