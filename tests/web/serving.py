"""A real server on a free loopback port, in a thread or as the installed command."""

import json
import re
import subprocess
import threading
import time
from contextlib import contextmanager

import httpx

from tests.terminal import WITSEND
from witsend.web.access.seats import DISPLAY_SEAT, GM_SEAT, home_of, slug
from witsend.web.server import TableServer

GM, DISPLAY = GM_SEAT, DISPLAY_SEAT


class Table:
    """People are named GM, DISPLAY, or by their character."""

    def __init__(self, folder, campaign=None, **options):
        self.folder, self.campaign, self._options = folder, campaign, options
        self._clients = []
        self.start(port=0)

    def start(self, port):
        self.server = TableServer(self.folder, self.campaign, port=port, config=self.folder / "config", **self._options)
        self.site, self.origin = self.server.site, self.server.site.addresses.local
        self._thread = threading.Thread(target=self.server.open_doors)
        self._thread.start()

    def stop(self):
        for client in self._clients:
            client.close()
        self.campaign, self.server.should_exit = self.site.campaign, True
        self._thread.join()

    def link(self, who):
        return self.origin + self.site.link(seat_of(who))

    def client(self, who=None):
        """It sends what a browser on one of the table's pages would."""
        client = httpx.Client(
            base_url=self.origin, headers={"Origin": self.origin}, trust_env=False, verify=False, timeout=30
        )
        self._clients.append(client)
        if who:
            assert client.get(self.link(who)).status_code == 303
        return client


def seat_of(who):
    return who if who in (GM, DISPLAY) else slug(who)


def home(who):
    return home_of(seat_of(who))


@contextmanager
def listening(client, path, beats=False):
    """The (event, data) pairs of a page's stream. Heartbeats can come at any time, so they have to be asked for."""
    deadline = time.monotonic() + 120

    def events(lines):
        for line in lines:
            assert time.monotonic() < deadline, "What was awaited never came."
            if line.startswith("event: ") and (beats or line != "event: beat"):
                yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data:") or '""')

    with client.stream("GET", path, headers={"Accept": "text/event-stream"}) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield events(response.iter_lines())


def own_config(terminal):
    """The environment that keeps a command's links out of the user's config folder."""
    return dict.fromkeys(("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(terminal.folder / "config"))


@contextmanager
def running(terminal, *words):
    """A client that has followed the first link printed, the page that this led to, and the process."""
    command = [WITSEND, *words, "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(
        command, cwd=terminal.folder, env=terminal.environment | own_config(terminal), **pipes
    ) as server:
        try:
            link = next(found for line in server.stdout if (found := re.search(r"(http://[^/]+)\S+/(\S+)", line)))
            with httpx.Client(
                base_url=link[1], headers={"Origin": link[1]}, follow_redirects=True, trust_env=False, timeout=30
            ) as client:
                yield client, client.get(link[0]), server
        finally:
            server.terminate()
        assert not re.search(f"{re.escape(link[2])}|Traceback|ERROR", server.stdout.read())
