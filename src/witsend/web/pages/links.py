"""Handing out, revoking and reissuing the links of the players and the display."""

import segno
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from witsend.core.errors import InvalidInput
from witsend.table import SCREEN
from witsend.web.keys import slug
from witsend.web.pages.screen import gm_page
from witsend.web.routing import get, page, post
from witsend.web.site import DISPLAY_SEAT, GM_SEAT
from witsend.web.visits import Visit


def players(visit: Visit) -> str:
    links = {seat: (name, visit.site.link(seat)) for seat, name in _guests(visit).items()}
    return gm_page(visit, "players.html", links=links, reachable=bool(visit.site.addresses.for_others))


def invitation(visit: Visit) -> str:
    """One code at a time, so that nobody scans their neighbour's."""
    seat, addresses = _guest(visit), visit.site.addresses
    origins = addresses.for_others or [addresses.local]
    origin = visit.text("origin") if visit.text("origin") in origins else origins[0]
    link = visit.site.link(seat)
    code = segno.make_qr(origin + link).svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code")
    return visit.render(
        "panels/invitation.html",
        seat=seat,
        guests=_guests(visit),
        link=link,
        code=Markup(code),
        origin=origin,
        origins=addresses.for_others,
    )


def reissue(visit: Visit) -> str:
    visit.site.key(_guest(visit)).reissue()
    return invitation(visit)


def revoke(visit: Visit) -> str:
    visit.site.key(_guest(visit)).revoke()
    return visit.notice("That link no longer works.")


def reissue_own(visit: Visit) -> Response:
    """The new link goes to this browser alone."""
    token, addresses = visit.site.key(GM_SEAT).reissue(), visit.site.addresses
    links = [origin + visit.site.link(GM_SEAT) for origin in (addresses.local, *addresses.for_others[:1])]
    return visit.sign_in(HTMLResponse(visit.render("panels/own_link.html", links=links)), token)


def _guests(visit: Visit) -> dict[str, str]:
    party = visit.campaign.used_by(SCREEN).status().characters
    return {slug(name): name for name in party} | {DISPLAY_SEAT: "Shared display"}


def _guest(visit: Visit) -> str:
    """Never the GM's seat: no QR code carries that link."""
    if visit.text("guest") not in _guests(visit):
        raise InvalidInput("Nobody in the party has that seat.")
    return visit.text("guest")


ROUTES = [
    page("/players", players),
    get("/players/{guest}", invitation),
    post("/players/{guest}/reissue", reissue),
    post("/players/{guest}/revoke", revoke),
    post("/own-link", reissue_own),
]
