"""The ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from witsend.core.errors import WitsEndError
from witsend.web.access.guard import Guard
from witsend.web.framework.request import NoCampaignYet
from witsend.web.framework.routing import explain, join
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
            Mount("/static", StaticFiles(packages=[("witsend.web", "static")])),
        ],
        exception_handlers=dict.fromkeys((WitsEndError, NoCampaignYet, HTTPException), explain),
        lifespan=watching,
    )
    app.state.site = site
    return Guard(app, site.addresses)
