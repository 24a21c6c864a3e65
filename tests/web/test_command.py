"""`serve` and `demo`, as real processes."""

import os
import signal

import pytest

from tests.terminal import Terminal
from tests.web.serving import listening, own_config, running


@pytest.fixture
def terminal(tmp_path):
    return Terminal(tmp_path)


def test_the_first_link_leads_to_the_party_which_follows_the_command_line(terminal, campaign):
    with running(terminal, "serve") as (client, page, _), listening(client, "/") as events:
        assert "Bram" in page.text
        next(events)
        terminal("set Ada sp=7 --why amulet")
        assert "amulet" in next(events)[1]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals.")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_a_page_open(terminal, campaign, stop):
    with running(terminal, "serve") as (client, _, server), listening(client, "/") as events:
        next(events)
        server.send_signal(stop)
        assert server.wait() == 0


def test_a_damaged_campaign_is_not_served(terminal, campaign):
    campaign.path.write_bytes(campaign.path.read_bytes()[:5000])
    finished = terminal.run("serve --no-browser --port 0", **own_config(terminal))
    assert (finished.returncode, finished.stdout, "is damaged" in finished.stderr) == (1, "", True)


def test_with_no_campaign_the_link_leads_to_the_start_page(terminal):
    with running(terminal, "-c", "dunwich", "serve") as (_, page, _):
        assert (page.url.path, 'value="dunwich"' in page.text) == ("/start", True)


def test_the_demo_serves_when_it_is_asked_to(terminal):
    with running(terminal, "demo", "--rules", "demonlord") as (_, page, _):
        assert "Ghoul pack" in page.text


@pytest.mark.parametrize("line", ["demo", "demo --no-serve --port 0"])
def test_in_a_script_the_demo_only_makes_the_campaign(terminal, line):
    assert "http" not in terminal(line)
    assert "Ada" in terminal.json("status")["characters"]


def test_a_port_in_use_is_explained(terminal, table):
    finished = terminal.run(f"serve --no-browser --port {table.site.addresses.port}")
    assert finished.returncode == 1
    assert "pick another with --port" in finished.stderr
