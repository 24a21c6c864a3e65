"""Running the application on a port."""

import mimetypes
import os
import socket
from pathlib import Path

import platformdirs
import uvicorn

from witsend.core.errors import Refused
from witsend.table import Campaign
from witsend.web.addresses import LOOPBACK, Addresses, lan_hosts, read_origin
from witsend.web.app import create_app
from witsend.web.site import GM_SEAT, Site

_SECONDS_TO_FINISH = 3

# On Windows the registry may say text/plain, and a browser then refuses to run the scripts.
mimetypes.add_type("text/javascript", ".js")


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
    ) -> None:
        public = read_origin(public_url) if public_url else ""
        try:
            self._listener = socket.create_server(("" if lan else LOOPBACK, port))
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno else error  # its own text goes on to quote Python
            raise Refused(
                f"Port {port} cannot be used: {reason}. If a table is already running there, "
                "use that one. Otherwise pick another with --port."
            ) from None
        # Connections inherit this. Without it, a small update can be held back for 40 ms.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        addresses = Addresses(self._listener.getsockname()[1], lan_hosts() if lan else (), public)
        self.site = Site(folder, addresses, config or platformdirs.user_config_path("witsend"))
        if campaign:
            self.site.play(campaign)
        settings = uvicorn.Config(
            create_app(self.site),
            access_log=False,  # it would hold the tokens, and who asked for a pause
            log_level="error",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(settings)

    @property
    def gm_link(self) -> str:
        return self.site.addresses.local + self.site.link(GM_SEAT)

    def open_doors(self) -> None:
        self.run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.site.live.close()  # or else it would wait for streams that never end
        await super().shutdown(sockets)
