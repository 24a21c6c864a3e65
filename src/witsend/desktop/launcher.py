"""Opening the one table that a user's double-clicks share."""

import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from witsend.core.config_folder import config_folder
from witsend.core.errors import Refused
from witsend.desktop.background_bot import bot_if_installed
from witsend.web.addresses import DEFAULT_PORT, Addresses
from witsend.web.framework.site import Site
from witsend.web.server import PortInUse, TableServer

_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
"""The same port each time keeps the players' links working, and any is better than none."""
_SECONDS_TO_START = 60


def campaigns_folder() -> Path:
    return platformdirs.user_documents_path() / "Wit's End"


def open_in_browser(link: str) -> None:
    """In a thread, since a text-mode browser would not return until it had its page."""
    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def launch(say: Callable[[str], None]) -> None:
    """Serve the table until the GM quits it or, if it is running already, only show it."""
    config = config_folder()
    config.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock, port_file = FileLock(config / "app.lock"), config / "app.port"
    for _ in range(_SECONDS_TO_START * 4):
        # The system frees the lock of a program that dies, so a port that a crash left behind is never used.
        with suppress(Timeout), lock.acquire(timeout=0.25):
            port_file.write_text("", "utf-8")
            return _serve(config, port_file, say)
        if port_file.exists() and (port := port_file.read_text("utf-8")):
            return _show_running_table(config, int(port), say)
    raise Refused("Wit's End is already running, but does not answer. Close it, or restart the computer.")


def _serve(config: Path, port_file: Path, say: Callable[[str], None]) -> None:
    folder = campaigns_folder()
    folder.mkdir(parents=True, exist_ok=True)
    for port in _PORTS:
        with suppress(PortInUse):
            server = TableServer(folder, None, port=port, config=config, discord=bot_if_installed(config))
            break
    link = server.site.gm_link
    port_file.write_text(str(server.site.addresses.port), "utf-8")
    say(f"Wit's End is running. If no browser opens, go to: {link}")
    say("Leave this window open while you play. To stop, press Quit on the start page.")
    open_in_browser(link)
    server.open_doors()


def _show_running_table(config: Path, port: int, say: Callable[[str], None]) -> None:
    link = Site(campaigns_folder(), Addresses(port), config).gm_link
    say(f"Wit's End is already running: {link}")
    webbrowser.open(link)
