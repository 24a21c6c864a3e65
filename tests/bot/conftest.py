import pytest

from tests.bot.server import Server


@pytest.fixture
def unstarted(campaign, tmp_path):
    return Server([campaign], tmp_path / "config")


@pytest.fixture
def simcord_bot(unstarted):
    return unstarted.new_bot()


@pytest.fixture
def server(unstarted, simcord_env):
    """The bot is running, and nothing is bound. Any fault that it raises fails the test."""
    simcord_env.settle_timeout = 60
    unstarted.enter(simcord_env)
    return unstarted


@pytest.fixture
async def table(server, campaign):
    """Alice plays Ada, and Bob plays Bram."""
    await server.bind(campaign)
    await server.seat(server.alice, "Ada")
    await server.seat(server.bob, "Bram")
    return server
