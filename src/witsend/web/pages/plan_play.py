"""Playing an adventure: the GM's screen, with the next step and the odds of what is left above it."""

from witsend.core.errors import OutOfDate
from witsend.table.adventures import NextEvent
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, page, post
from witsend.web.pages.plans import foreseen, plan_of
from witsend.web.pages.play.events import ChosenEvent, cue_in
from witsend.web.pages.play.screen import screen


def play(request: PageRequest) -> str:
    plan = plan_of(request)
    return screen(request, "play.html", plan=plan, **foreseen(request, plan, odds_only=True))


def next_step(request: PageRequest) -> str:
    """The panel of any event, filled in as planned."""
    campaign, up = request.campaign, plan_of(request).playthrough.up_next
    if not isinstance(up, NextEvent):
        raise OutOfDate("The adventure has moved on since you looked.")
    event = ChosenEvent.named(campaign, up.event)
    return request.render("panels/event.html", event=event, status=campaign.status(), rules=campaign.rules, up=up)


def skip(request: PageRequest) -> str:
    return request.notice(request.campaign.adventures.skip(cue_in(request)))


def restart(request: PageRequest) -> str:
    return request.notice(request.campaign.adventures.restart(request.text("adventure")))


ROUTES = [
    page("/plans/{adventure}/play", play),
    get("/plans/{adventure}/next", next_step),
    post("/plans/{adventure}/skip", skip),
    post("/plans/{adventure}/restart", restart),
]
