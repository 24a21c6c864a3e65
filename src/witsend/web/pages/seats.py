"""A player's phone and the shared display."""

from witsend.core.errors import Refused
from witsend.web.pages.screen import answer
from witsend.web.routing import LockedOut, page, post
from witsend.web.visits import Visit

_ON_A_PHONE = 3


def seat(visit: Visit) -> str:
    campaign, characters = visit.campaign, visit.viewer.characters
    status, title = campaign.status(), campaign.path.stem
    if not characters:
        return visit.render("display.html", title=title, status=status, reports=campaign.log(limit=1, by_event=True))
    if characters[0] not in status.characters:  # they left the party while the page was open
        raise LockedOut
    return visit.render(
        "player.html",
        title=title,
        status=status,
        me=characters[0],
        reports=campaign.log(limit=_ON_A_PHONE, by_event=True),
    )


def pause(visit: Visit) -> str:
    if not visit.viewer.characters:
        raise Refused("The display only shows things.")
    visit.pause.ask()
    return ""


ROUTES = [page("/at/{seat}", seat), post("/at/{seat}/answer", answer), post("/at/{seat}/pause", pause)]
