"""A real server on a free loopback port, in a thread."""

import json
import threading
from contextlib import contextmanager

import httpx

from witsend.web.keys import slug
from witsend.web.server import TableServer
from witsend.web.venue import DISPLAY_SEAT, GM_SEAT, home_of

GM, DISPLAY = GM_SEAT, DISPLAY_SEAT


class Table:
    """People are named GM, DISPLAY, or by their character."""

    def __init__(self, folder, campaign=None, **options):
        self.folder, self.campaign, self._options = folder, campaign, options
        self._clients = []
        self.start(port=0)

    def start(self, port):
        self.server = TableServer(self.folder, self.campaign, port=port, keyring=self.folder / "keys", **self._options)
        self.venue, self.origin = self.server.venue, self.server.venue.addresses.local
        self._thread = threading.Thread(target=self.server.open_doors)
        self._thread.start()

    def stop(self):
        for client in self._clients:
            client.close()
        self.campaign, self.server.should_exit = self.venue.campaign, True
        self._thread.join()

    def link(self, who):
        return self.origin + self.venue.link(seat_of(who))

    def client(self, who=None):
        """It sends what a browser on one of the table's pages would."""
        client = httpx.Client(base_url=self.origin, headers={"Origin": self.origin}, trust_env=False, verify=False)
        self._clients.append(client)
        if who:
            assert client.get(self.link(who)).status_code == 303
        return client


def seat_of(who):
    return who if who in (GM, DISPLAY) else slug(who)


def home(who):
    return home_of(seat_of(who))


@contextmanager
def listening(client, path):
    """The (event, data) pairs of a page's stream."""

    def events(lines):
        for line in lines:
            if line.startswith("event: "):
                yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data:") or '""')

    with client.stream("GET", path, headers={"Accept": "text/event-stream"}) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield events(response.iter_lines())
