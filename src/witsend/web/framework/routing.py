"""Turning views into routes. No view runs for someone without the right token.

A path with `{seat}` in it is for that player or the display, and every other path is for the GM. A view runs in a
thread. It returns a response, or HTML whose top elements take the place of those with the same id in the open page.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from witsend.core.errors import WitsEndError
from witsend.core.limits import MAX_FILE_BYTES
from witsend.web.access.seats import GM_SEAT, home_of
from witsend.web.framework.errors import CampaignNotOpen, LockedOut, NoCampaignYet
from witsend.web.framework.request import PageRequest, cookie_name
from witsend.web.framework.site import Site

MAX_FORM_BYTES = 1_000_000
MAX_UPLOAD_BYTES = 5 * MAX_FILE_BYTES
_MOST_FIELDS = 10_000
_MOST_FILES = 200

View = Callable[[PageRequest], str | Response]


def page(path: str, view: Callable[[PageRequest], str]) -> Route:
    """A whole page that keeps itself up to date. Its stream is at the same address."""

    def render(request: PageRequest) -> str:
        # Read first, so that a write in mid-render cannot make the page pass for newer than what it shows.
        if request.viewer.is_gm:
            request.revision = request.campaign.revision()
        return view(request)

    async def respond(request: PageRequest) -> Response:
        http = request.http
        if http.headers.get("accept") != "text/event-stream":
            return await _run(render, request)

        token = _token(http, request.seat)

        def render_afresh() -> str | None:
            try:
                viewer = request.site.viewer_at(request.seat, token)  # since then, it may have been revoked or renamed
                return render(replace(request, viewer=viewer)) if viewer else None
            except (WitsEndError, NoCampaignYet):
                return None

        same_page = (http.url.path, http.url.query, token)
        stream = request.site.live.stream(same_page, render_afresh)
        # Without this header, nginx holds the events back.
        return StreamingResponse(stream, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})

    return _route(path, "GET", respond)


def get(path: str, view: View) -> Route:
    """A panel, a picture or a download."""
    return _route(path, "GET", lambda request: _run(view, request))


def post(path: str, view: View, *, uploads: bool = False, writes: bool = True) -> Route:
    """Without `writes` it is a preview, which takes a form and changes nothing."""
    most_bytes, most_files = (MAX_UPLOAD_BYTES, _MOST_FILES) if uploads else (MAX_FORM_BYTES, 0)

    async def respond(request: PageRequest) -> Response:
        headers = request.http.headers
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > most_bytes:
            raise HTTPException(413, f"That is too much at once. Send at most {most_bytes / 1e6:g} MB.")
        async with request.http.form(max_files=most_files, max_fields=_MOST_FIELDS) as request.form:
            response = await _run(view, request)
        if writes:
            request.site.live.refresh(await run_in_threadpool(request.site.version))
        return response

    return _route(path, "POST", respond)


def go_to(path: str) -> Response:
    """Answers a write by sending the browser to another page."""
    return Response(status_code=204, headers={"Location": path})


def picture(svg: bytes) -> Response:
    """Matplotlib styles its drawing inline. Even opened by itself, the picture can run or load nothing."""
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    return Response(svg, media_type="image/svg+xml", headers={"Content-Security-Policy": policy})


def join(http: Request) -> Response:
    """Trade the token in a link for a cookie, and get it out of the address bar."""
    site: Site = http.app.state.site
    seat, token = http.path_params["seat"], http.path_params["token"]
    if not (viewer := site.viewer_at(seat, token)):
        raise CampaignNotOpen if site.is_for_closed_campaign(seat, [token]) else LockedOut
    return PageRequest(http, site, seat, viewer).sign_in(RedirectResponse(home_of(seat), 303), token)


def _route(path: str, method: str, respond: Callable[[PageRequest], Awaitable[Response]]) -> Route:
    async def endpoint(http: Request) -> Response:
        return await respond(await run_in_threadpool(_admitted, http))

    return Route(path, endpoint, methods=[method])


async def _run(view: View, request: PageRequest) -> Response:
    result = await run_in_threadpool(view, request)
    return HTMLResponse(result) if isinstance(result, str) else result


def _admitted(http: Request) -> PageRequest:
    site: Site = http.app.state.site
    seat = http.path_params.get("seat", GM_SEAT)
    viewer = site.viewer_at(seat, _token(http, seat))
    if viewer is None and site.is_for_closed_campaign(seat, http.cookies.values()):
        raise CampaignNotOpen
    if viewer is None or viewer.is_gm == ("seat" in http.path_params):
        raise LockedOut
    return PageRequest(http, site, seat, viewer)


def _token(http: Request, seat: str) -> str:
    return http.cookies.get(cookie_name(http.app.state.site, seat), "")
