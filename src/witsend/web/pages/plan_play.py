"""Playing an adventure: the GM's screen, with the next step and the odds of what is left above it."""

from witsend.web.pages.events import Picked, cue_in
from witsend.web.pages.plans import foreseen, plan_of
from witsend.web.pages.screen import screen
from witsend.web.routing import get, page, post
from witsend.web.visits import Visit


def play(visit: Visit) -> str:
    plan = plan_of(visit)
    return screen(visit, "play.html", plan=plan, **foreseen(visit, plan, odds_only=True))


def next_step(visit: Visit) -> str:
    """The panel of any event, filled in as planned."""
    campaign, up = visit.campaign, plan_of(visit).up_next()
    event = Picked.named(campaign, up.written.use or up.written.do)
    return visit.render("panels/event.html", event=event, status=campaign.status(), rules=campaign.rules, up=up)


def skip(visit: Visit) -> str:
    return visit.notice(visit.campaign.skip_step(cue_in(visit)))


def restart(visit: Visit) -> str:
    return visit.notice(visit.campaign.restart_adventure(visit.text("adventure")))


ROUTES = [
    page("/plans/{adventure}/play", play),
    get("/plans/{adventure}/next", next_step),
    post("/plans/{adventure}/skip", skip),
    post("/plans/{adventure}/restart", restart),
]
