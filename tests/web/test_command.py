"""`serve` and `demo`, as real processes."""

import re
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.terminal import WITSEND, Terminal
from tests.web.serving import listening


@pytest.fixture
def terminal(tmp_path):
    terminal = Terminal(tmp_path)
    terminal.environment |= dict.fromkeys(
        ("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(tmp_path / "config")
    )
    return terminal


@contextmanager
def running(terminal, *words):
    """A client that has followed the first link printed, and the page that this led to."""
    command = [WITSEND, *words, "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=terminal.folder, env=terminal.environment, **pipes) as server:
        try:
            link = next(found for line in server.stdout if (found := re.search(r"(http://[^/]+)\S+/(\S+)", line)))
            with httpx.Client(base_url=link[1], follow_redirects=True, trust_env=False, timeout=30) as client:
                yield client, client.get(link[0]), server
        finally:
            server.terminate()
        assert not re.search(f"{re.escape(link[2])}|Traceback|ERROR", server.stdout.read())


def test_the_first_link_leads_to_the_party_which_follows_the_command_line(terminal, campaign):
    with running(terminal, "serve") as (client, page, server), listening(client, "/") as events:
        assert "Bram" in page.text
        next(events)
        terminal("set Ada sp=7 --why amulet")
        assert "amulet" in next(events)[1]
        server.terminate()  # with a stream still open
        server.wait()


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
    finished = terminal.run(f"serve --no-browser --port {table.venue.addresses.port}")
    assert finished.returncode == 1
    assert "pick another with --port" in finished.stderr
