"""The ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from witsend.core.errors import WitsEndError
from witsend.web.access.guard import Guard
from witsend.web.framework.errors import NoCampaignYet, error_response
from witsend.web.framework.routing import join
from witsend.web.framework.site import Site
from witsend.web.pages import all_routes


def create_app(site: Site) -> ASGIApp:
    @asynccontextmanager
    async def watching(app: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(site.live.watch(site.version))
        soon = asyncio.get_running_loop().call_soon_threadsafe
        with site.worker.open(lambda: soon(site.live.refresh, site.version())):
            yield
        watcher.cancel()

    app = Starlette(
        routes=[
            *all_routes(),
            Route("/join/{seat}/{token}", join),
            Route("/alive", _alive),
            Mount("/static", StaticFiles(packages=[("witsend.web", "static")])),
        ],
        exception_handlers=dict.fromkeys((WitsEndError, NoCampaignYet, HTTPException), error_response),
        lifespan=watching,
    )
    app.state.site = site
    return Guard(app, site.addresses)


async def _alive(http: Request) -> Response:
    """Needs no thread and no file, so a page can tell a server that is busy from one that has stopped."""
    return Response(status_code=204)
