"""Running the application on a port."""

import asyncio
import mimetypes
import os
import socket
from functools import partial
from pathlib import Path

import uvicorn

from witsend.core.config_folder import config_folder
from witsend.core.errors import Refused
from witsend.table import Campaign
from witsend.web.addresses import LOOPBACK, Addresses, listen_on, read_origin
from witsend.web.app import create_app
from witsend.web.framework.site import Site
from witsend.web.last_played import LastPlayed
from witsend.web.phones import PhoneAccess
from witsend.web.program import Discord

_SECONDS_TO_FINISH = 3
_TICKS_BETWEEN_NETWORK_CHECKS = 50  # uvicorn ticks ten times a second

# On Windows these would come from the registry, where other programs leave types that browsers refuse.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".png": "image/png", ".svg": "image/svg+xml"}


class PortInUse(Refused):
    pass


class TableServer(uvicorn.Server):
    """Listens from the moment it is made, so its link can be opened at once. `open_doors` starts answering."""

    def __init__(
        self,
        folder: Path,
        campaign: Campaign | None,
        *,
        port: int,
        lan: bool = False,
        public_url: str | None = None,
        config: Path | None = None,
        discord: Discord | None = None,
    ) -> None:
        public = read_origin(public_url) if public_url else ""
        try:
            self._listener = listen_on(LOOPBACK, port)
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno else error  # its own text goes on to quote Python
            raise PortInUse(
                f"Port {port} cannot be used: {reason}. If a table is already running there, "
                "use that one. Otherwise pick another with --port."
            ) from None
        for suffix, media_type in _MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)
        addresses = Addresses(self._listener.getsockname()[1], public=public)
        self.site = Site(folder, addresses, config or config_folder())
        self.discord = discord
        self.site.program = self
        self._last_played = LastPlayed(self.site.config, folder)
        if campaign:
            self.play(campaign)
        settings = partial(
            uvicorn.Config,
            create_app(self.site),
            access_log=False,  # it would hold the tokens, and who asked for a pause
            log_level="error",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        self._phones = PhoneAccess(settings(lifespan="off"), addresses, allowed=lan)
        super().__init__(settings())

    def play(self, campaign: Campaign) -> None:
        before = self.site.campaign
        self.site.play(campaign)
        self._last_played.remember(campaign)
        if self.discord and before and before.path != campaign.path:
            self.discord.disconnect()

    def reopen_last_played(self) -> None:
        if campaign := self._last_played.reopen():
            self.play(campaign)

    def let_phones_join(self, allowed: bool) -> None:
        asyncio.run_coroutine_threadsafe(self._phones.allow(allowed), self._loop).result()

    def refresh_pages(self) -> None:
        if not self.should_exit:
            self._loop.call_soon_threadsafe(self.site.live.refresh, self.site.version())

    def quit(self) -> None:
        self.should_exit = True

    def open_doors(self) -> None:
        # Windows's default loop closes the listening socket when one accept fails (CPython issue 93821).
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            self._loop = runner.get_loop()
            runner.run(self.serve([self._listener]))

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_BETWEEN_NETWORK_CHECKS == 0 and await self._phones.update():
            await asyncio.to_thread(self.refresh_pages)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.site.live.close()  # or else it would wait for streams that never end
        await asyncio.gather(self._phones.allow(False), super().shutdown(sockets))
        if self.discord:
            await asyncio.to_thread(self.discord.disconnect)
