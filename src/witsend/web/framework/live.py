"""Keeping open pages up to date, as server-sent events.

After a change, each different page is rendered once, however many browsers show it. It is sent only where it has come
out differently, so a stream gives away nothing that its page would not: not even that something was written.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Hashable

from starlette.concurrency import run_in_threadpool

POLL_SECONDS = 0.2
HEARTBEAT_SECONDS = 2.0
"""A page that misses two beats asks whether the server is still there."""

Render = Callable[[], str | None]
"""Gives a page, or None once its viewer can no longer have it. The browser then asks why."""


class Live:
    def __init__(self) -> None:
        self._changed = asyncio.Event()
        self._renderings: dict[Hashable, asyncio.Future[str | None]] = {}
        self._closed = False
        self._version: Hashable = None

    def refresh(self, version: Hashable) -> None:
        """Something may look different now. Knowing the version saves the watch from noticing it a second time."""
        self._version = version
        self._renderings.clear()
        self._changed.set()
        self._changed = asyncio.Event()

    def close(self) -> None:
        self._closed = True
        self.refresh(None)

    async def watch(self, version: Callable[[], Hashable]) -> None:
        """Notice what other programs write to the campaign file, and a pause that they ask for or end."""
        while not self._closed:
            if (latest := await run_in_threadpool(version)) != self._version:
                self.refresh(latest)
            await asyncio.sleep(POLL_SECONDS)

    async def stream(self, page: Hashable, render: Render) -> AsyncIterator[str]:
        """Streams with an equal `page` share their renderings."""
        clock = asyncio.get_running_loop().time
        sent, beat_at = "", clock() + HEARTBEAT_SECONDS
        while not self._closed:
            changed = self._changed
            if page not in self._renderings:
                self._renderings[page] = asyncio.ensure_future(run_in_threadpool(_event, render))
            event = await asyncio.shield(self._renderings[page])
            if event is None:
                yield "event: gone\ndata:\n\n"
                return
            if event != sent:
                yield (sent := event)
            # The beat keeps its own time. If a change put it off, its absence would tell of a secret entry.
            while not changed.is_set():
                try:
                    async with asyncio.timeout_at(beat_at):
                        await changed.wait()
                except TimeoutError:
                    beat_at = clock() + HEARTBEAT_SECONDS
                    yield "event: beat\ndata:\n\n"


def _event(render: Render) -> str | None:
    html = render()
    return html and f"event: page\ndata: {json.dumps(html)}\n\n"
