"""The refusals that only the web table has, and the response that each error gets."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from witsend.core.errors import CampaignFileError, OutOfDate, Refused, WitsEndError
from witsend.table import NameTaken
from witsend.web.access.seats import GM_SEAT, LAST_SEAT_COOKIE, home_of
from witsend.web.framework.rendering import render


class NoCampaignYet(Exception):
    """The GM has to make or open one first."""


class LockedOut(WitsEndError):
    def __init__(self) -> None:
        super().__init__("This page needs a link of your own, and that one is missing or no longer works.")


class CampaignNotOpen(WitsEndError):
    """A player's link is sound, but the GM has another campaign open, or none."""

    def __init__(self) -> None:
        super().__init__("The GM has not opened your campaign. This page will carry on by itself when they do.")


class WouldReplace(Refused):
    """The page puts the message to the GM as a question. On a yes it sends the form again with `replace=true`."""


_STATUSES = {
    LockedOut: 403,
    OutOfDate: 409,
    WouldReplace: 428,
    NameTaken: 428,
    CampaignFileError: 503,
    CampaignNotOpen: 503,
}


def error_response(http: Request, error: Exception) -> Response:
    """Scripts get the message alone, and a browser that asked for a page gets a page."""
    if isinstance(error, NoCampaignYet):
        to_start = {"Location": "/start"}
        return Response(status_code=204 if http.method == "POST" else 303, headers=to_start)
    last_seat = http.cookies.get(LAST_SEAT_COOKIE, "")
    if isinstance(error, LockedOut) and http.url.path == "/" and last_seat.isalnum() and last_seat != GM_SEAT:
        return RedirectResponse(home_of(last_seat), 303)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    else:
        status, message = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422), str(error)
    if isinstance(error, CampaignFileError):
        for_players = "The campaign cannot be opened just now. The GM's screen says why."
        message = for_players if "seat" in http.path_params else _without_commands(message)
    if "text/html" in http.headers.get("accept", ""):
        home = home_of(http.path_params.get("seat", GM_SEAT))
        return HTMLResponse(render("problem.html", message=message, status=status, home=home), status)
    return PlainTextResponse(message, status)


def _without_commands(message: str) -> str:
    """Advice to run a command is for the terminal. The page of the problem has links that do the same."""
    cause, *advice = re.split(r"(?<=\.) (?=[A-Z])", message)
    return " ".join([cause, *(sentence for sentence in advice if "`" not in sentence)])
