"""Serving the local network, which the GM can turn on and off while the table runs.

Each address gets a socket of its own, beside the one for this computer. One socket for all addresses could not be
closed to phones alone, and macOS lets a second program bind such a socket to a port that is in use.
"""

import asyncio
import socket
from contextlib import AbstractContextManager, nullcontext, suppress

import uvicorn

from witsend.web.addresses import Addresses, lan_addresses, lan_name, listen_on


class PhoneAccess:
    def __init__(self, settings: uvicorn.Config, addresses: Addresses, *, allowed: bool) -> None:
        """Listens at once if `allowed`. Requests are answered from the first `update`."""
        self._settings, self._addresses, self._allowed = settings, addresses, allowed
        self._serving: tuple[_PhoneServer, asyncio.Task[None]] | None = None
        self._turn = asyncio.Lock()
        self._listen(self._wanted())

    async def allow(self, allowed: bool) -> None:
        self._allowed = allowed
        await self.update()

    async def update(self) -> bool:
        """Follow the computer to the networks that it is on now. Returns whether its addresses changed."""
        async with self._turn:
            wanted = await asyncio.to_thread(self._wanted)
            if changed := wanted != self._tried:
                await self._close()
                self._listen(wanted)
            if self._listeners and not self._serving:
                server = _PhoneServer(self._settings)
                self._serving = server, asyncio.create_task(server.serve(self._listeners))
            return changed

    def _wanted(self) -> tuple[str, ...]:
        """The name comes last, and stands alone on a computer that is on no network."""
        return (*lan_addresses(), lan_name()) if self._allowed else ()

    def _listen(self, wanted: tuple[str, ...]) -> None:
        self._tried = wanted
        self._listeners: list[socket.socket] = []
        for address in wanted[:-1]:
            with suppress(OSError):  # an adapter that is down can still list its address
                self._listeners.append(listen_on(address, self._addresses.port))
        self._addresses.lan = (*(listener.getsockname()[0] for listener in self._listeners), *wanted[-1:])

    async def _close(self) -> None:
        if self._serving:
            (server, task), self._serving = self._serving, None
            server.should_exit = True
            await task
        for listener in self._listeners:
            listener.close()


class _PhoneServer(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # they are for the main server

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()  # a page's stream never ends by itself
        await super().shutdown(sockets)
