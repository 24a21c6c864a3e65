"""Handing out, revoking and reissuing the links of the players and the display."""

import segno
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from witsend.core.errors import InvalidInput
from witsend.table import SCREEN
from witsend.web.access.seats import DISPLAY_SEAT, GM_SEAT
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, page, post
from witsend.web.pages.layout import gm_page


def players(request: PageRequest) -> str:
    links = {seat: (name, request.site.link(seat)) for seat, name in _seats_to_offer(request).items()}
    return gm_page(request, "players/links.html", links=links, addresses=request.site.addresses)


def invitation(request: PageRequest) -> str:
    """One code at a time, so that nobody scans their neighbour's."""
    seat, addresses = _offered_seat(request), request.site.addresses
    origins = addresses.for_others or [addresses.local]
    origin = request.text("origin") if request.text("origin") in origins else origins[0]
    link = request.site.link(seat)
    code = segno.make_qr(origin + link).svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code")
    return request.render(
        "players/invitation.html",
        seat=seat,
        guests=_seats_to_offer(request),
        link=link,
        code=Markup(code),
        origin=origin,
        origins=addresses.for_others,
    )


def reissue(request: PageRequest) -> str:
    request.site.token_file(_offered_seat(request)).reissue()
    return invitation(request)


def revoke(request: PageRequest) -> str:
    request.site.token_file(_offered_seat(request)).revoke()
    return request.notice("That link no longer works.")


def reissue_own(request: PageRequest) -> Response:
    """The new link goes to this browser alone."""
    token, addresses = request.site.token_file(GM_SEAT).reissue(), request.site.addresses
    links = [origin + request.site.link(GM_SEAT) for origin in (addresses.local, *addresses.for_others[:1])]
    return request.sign_in(HTMLResponse(request.render("players/own_link.html", links=links)), token)


def _seats_to_offer(request: PageRequest) -> dict[str, str]:
    party = request.campaign.used_by(SCREEN).status().characters
    seats = {seat: name for name, seat in request.site.seats_by_name().items() if name in party}
    return seats | {DISPLAY_SEAT: "Shared display"}


def _offered_seat(request: PageRequest) -> str:
    """Never the GM's seat: no QR code carries that link."""
    if request.text("guest") not in _seats_to_offer(request):
        raise InvalidInput("Nobody in the party has that seat.")
    return request.text("guest")


ROUTES = [
    page("/players", players),
    get("/players/{guest}", invitation),
    post("/players/{guest}/reissue", reissue),
    post("/players/{guest}/revoke", revoke),
    post("/own-link", reissue_own),
]
