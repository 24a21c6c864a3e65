"""The GM's screen and the log."""

from typing import Any

from witsend.core.fields import fields_of
from witsend.core.names import public_name
from witsend.core.ordeals import ordeals_in
from witsend.core.play import RollWanted
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import page, post
from witsend.web.pages.layout import gm_page

_IN_THE_FEED = 6
_IN_THE_LOG = 40
_MOST_IN_THE_LOG = 2_000


def screen(request: PageRequest, template: str = "screen.html", **context: Any) -> str:
    campaign = request.campaign
    reports = campaign.log(limit=_IN_THE_FEED, by_event=True)
    events = campaign.rules.events
    event_fields = {public_name(event): fields_of(event) for event in events}
    return gm_page(request, template, reports=reports, ordeals=ordeals_in(events), event_fields=event_fields, **context)


def log(request: PageRequest) -> str:
    who, last = request.text("who"), min(request.number("last") or _IN_THE_LOG, _MOST_IN_THE_LOG)
    reports = request.campaign.log(who or None, limit=last)
    more = len(reports) == last < _MOST_IN_THE_LOG and 2 * last
    return gm_page(
        request, "corrections/log.html", reports=reports, who=who, more=more, departed=request.campaign.departed()
    )


def answer(request: PageRequest) -> str:
    """For the GM, and for a player whose own question it is."""
    request.refuse_if_paused()
    choice, typed = request.text("choice"), request.one_roll("dice")
    report = request.campaign.answer(
        dice=typed,
        choose={choice: request.text("answer")} if choice else {},
        roll="one" if request.flag("roll") and not typed else None,
        ticket=request.text("ticket"),
    )
    return request.notice(report)


def roll_the_rest(request: PageRequest) -> str:
    """The page first sends the dice that were typed, which may have been all that was owed."""
    request.refuse_if_paused()
    if not any(isinstance(one.question, RollWanted) for one in request.campaign.status().pending):
        return request.notice("No roll is left to make.")
    return request.notice(request.campaign.answer(roll="all"))


def resume(request: PageRequest) -> str:
    request.pause.carry_on()
    return ""


ROUTES = [
    page("/", screen),
    page("/log", log),
    post("/answer", answer),
    post("/roll-the-rest", roll_the_rest),
    post("/resume", resume),
]
