"""The GM's screen and the log."""

from typing import Any

from witsend.web.routing import page, post
from witsend.web.visits import Visit

_IN_THE_FEED = 6
_IN_THE_LOG = 40
_MOST_IN_THE_LOG = 2_000


def gm_page(visit: Visit, template: str, **context: Any) -> str:
    """Renders a template that extends `gm.html`."""
    campaign = visit.campaign
    return visit.render(template, title=campaign.path.stem, status=campaign.status(), rules=campaign.rules, **context)


def screen(visit: Visit, template: str = "screen.html", **context: Any) -> str:
    return gm_page(visit, template, reports=visit.campaign.log(limit=_IN_THE_FEED, by_event=True), **context)


def log(visit: Visit) -> str:
    who, last = visit.text("who"), min(visit.number("last") or _IN_THE_LOG, _MOST_IN_THE_LOG)
    reports = visit.campaign.log(who or None, limit=last)
    more = len(reports) == last < _MOST_IN_THE_LOG and 2 * last
    return gm_page(visit, "log.html", reports=reports, who=who, more=more)


def answer(visit: Visit) -> str:
    """For the GM, and for a player whose own question it is."""
    choice, roll = visit.text("choice"), visit.flag("roll")
    report = visit.campaign.answer(
        dice="" if roll else visit.text("dice"),
        choose={choice: visit.text("answer")} if choice else {},
        roll="one" if roll else None,
        ticket=visit.text("ticket"),
    )
    return visit.notice(report)


def roll_the_rest(visit: Visit) -> str:
    return visit.notice(visit.campaign.answer(roll="all"))


def wait(visit: Visit) -> str:
    return visit.notice(visit.campaign.do("wait", fields={"duration": visit.text("duration")}))


def resume(visit: Visit) -> str:
    visit.pause.carry_on()
    return ""


ROUTES = [
    page("/", screen),
    page("/log", log),
    post("/answer", answer),
    post("/roll-the-rest", roll_the_rest),
    post("/wait", wait),
    post("/resume", resume),
]
