"""From a GM's action to the last open page having its new HTML, on loopback, against a real `witsend serve`.

    python benchmarks/web.py

The pages are event streams read by this process, so a browser's own time to lay a page out is not included.
"""

import http.client
import os
import re
import selectors
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

from commands import played
from timing import WITSEND, medians

PLAYERS = 5
END_OF_PAGE = b'</html>"\n\n\r\n'
# Every page changes with each of these, and the party ends up where it began.
ACTIONS = ("event=lose&f.sp=1", "event=rest&f.duration=1h")


class OpenTable:
    """The GM's screen first, then the players' phones and the display, and round again for more tabs."""

    def __init__(self, link: str, names: list[str], pages: int) -> None:
        self._host = urlsplit(link).netloc
        self._connection = http.client.HTTPConnection(self._host)
        seats = [self._join(urlsplit(link).path)]
        self._cookie = seats[0][1]
        seats += map(self._join, re.findall(r'href="(/join/[^"]+)"', self._ask("GET", "/players").read().decode()))
        self._bodies = cycle(action + "".join(f"&who={name.replace(' ', '+')}" for name in names) for action in ACTIONS)
        self._streams = selectors.DefaultSelector()
        for path, cookie in islice(cycle(seats), pages):
            stream = socket.create_connection((self._connection.host, self._connection.port))
            request = f"GET {path} HTTP/1.1\r\nHost: {self._host}\r\nCookie: {cookie}\r\nAccept: text/event-stream"
            stream.sendall(f"{request}\r\n\r\n".encode())
            self._streams.register(stream, selectors.EVENT_READ)
        self._await_every_page()

    def act(self) -> None:
        response = self._ask("POST", "/event/do", next(self._bodies))
        answer = response.read()
        assert response.status == 200, answer
        self._await_every_page()

    def _join(self, link: str) -> tuple[str, str]:
        self._connection.request("GET", link)
        (response := self._connection.getresponse()).read()
        return response.headers["Location"], response.headers["Set-Cookie"].split(";")[0]

    def _ask(self, method: str, path: str, body: str = "") -> http.client.HTTPResponse:
        form = {"Content-Type": "application/x-www-form-urlencoded", "Origin": f"http://{self._host}"}
        self._connection.request(method, path, body.encode(), {"Cookie": self._cookie} | form)
        return self._connection.getresponse()

    def _await_every_page(self) -> None:
        waiting = dict.fromkeys(self._streams.get_map(), b"")
        deadline = time.monotonic() + 30
        while waiting:
            assert time.monotonic() < deadline, f"{len(waiting)} pages were not updated"
            for stream, _ in self._streams.select(timeout=5):
                received = stream.fileobj.recv(1 << 20)
                if stream.fd in waiting:
                    waiting[stream.fd] += received
                    if END_OF_PAGE in waiting[stream.fd]:
                        del waiting[stream.fd]


@contextmanager
def serving(path: Path) -> Iterator[str]:
    command = [WITSEND, "-c", path, "serve", "--port", "0", "--no-browser"]
    environment = os.environ | {"XDG_CONFIG_HOME": str(path.parent)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as servers:
        campaigns = {size: played(Path(folder, f"{size}.witsend"), PLAYERS, size) for size in (100, 100_000)}
        links = {}
        for pages, size in ((1, 100), (1, 100_000), (PLAYERS + 2, 100_000), (50, 100_000)):
            campaigns[size].configure(players_see="numbers")
            campaigns[size].backup(path := Path(folder, f"{pages}-{size}.witsend"))
            links[pages, size] = servers.enter_context(serving(path))
        names = list(campaigns[100].status().characters)
        tables = {
            f"{pages} open, {size:,} entries": OpenTable(link, names, pages) for (pages, size), link in links.items()
        }
        times = medians({label: table.act for label, table in tables.items()}, rounds=61)
    for label, seconds in times.items():
        print(f"{label}: {seconds * 1000:.1f} ms, {seconds / next(iter(times.values())):.2f}x")
    print("Target: the last at most 2x the first.")


if __name__ == "__main__":
    main()
