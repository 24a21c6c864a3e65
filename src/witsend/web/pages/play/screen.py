"""The GM's screen and the log."""

from typing import Any

from witsend.core.fields import fields_of
from witsend.core.names import public_name
from witsend.core.ordeals import ordeals_in
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, page, post
from witsend.web.pages.layout import gm_page
from witsend.web.pages.play.queue import shared_answers

_IN_THE_FEED = 6
_IN_THE_LOG = 40
_MOST_IN_THE_LOG = 2_000


def screen(request: PageRequest, template: str = "screen.html", **context: Any) -> str:
    campaign = request.campaign
    reports = campaign.log(limit=_IN_THE_FEED, by_event=True)
    events = request.rules.events
    event_fields = {public_name(event): fields_of(event) for event in events}
    return gm_page(
        request,
        template,
        reports=reports,
        ordeals=ordeals_in(events),
        event_fields=event_fields,
        shared_answers=shared_answers,
        **context,
    )


def table(request: PageRequest) -> str:
    return screen(request, under_way=request.campaign.adventures.under_way())


def log(request: PageRequest) -> str:
    who, last = request.text("who"), min(request.number("last") or _IN_THE_LOG, _MOST_IN_THE_LOG)
    reports = request.campaign.log(who or None, limit=last)
    more = len(reports) == last < _MOST_IN_THE_LOG and 2 * last
    return gm_page(
        request, "corrections/log.html", reports=reports, who=who, more=more, departed=request.campaign.departed()
    )


def pause_banner(request: PageRequest) -> str:
    return request.render("pause.html")


def resume(request: PageRequest) -> str:
    request.pause.carry_on()
    return ""


ROUTES = [
    page("/", table),
    page("/log", log),
    get("/pause", pause_banner),
    post("/resume", resume),
]
