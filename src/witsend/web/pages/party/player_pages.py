"""A player's phone and the shared display."""

from witsend.core.errors import Refused
from witsend.web.framework.errors import LockedOut
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import page, post
from witsend.web.pages.play.queue import answer

_ON_A_PHONE = 3


def seat(request: PageRequest) -> str:
    campaign, characters = request.campaign, request.viewer.characters
    status, title = campaign.status(), campaign.path.stem
    if not characters:
        return request.render(
            "players/display.html", title=title, status=status, reports=campaign.log(limit=1, by_event=True)
        )
    if characters[0] not in status.characters:  # they left the party while the page was open
        raise LockedOut
    return request.render(
        "players/phone.html",
        title=title,
        status=status,
        me=characters[0],
        reports=campaign.log(limit=_ON_A_PHONE, by_event=True),
    )


def pause(request: PageRequest) -> str:
    if not request.viewer.characters:
        raise Refused("The display only shows things.")
    request.pause.ask()
    return ""


ROUTES = [page("/at/{seat}", seat), post("/at/{seat}/answer", answer), post("/at/{seat}/pause", pause)]
