"""Looking up a rule."""

from witsend.core.rulebook import look_up, rulebook_of
from witsend.web.pages.screen import gm_page
from witsend.web.routing import get, page
from witsend.web.visits import Visit


def rulebook(visit: Visit) -> str:
    return gm_page(visit, "rulebook.html", book=rulebook_of(visit.campaign.rules))


def rule(visit: Visit) -> str:
    topic = visit.text("topic")
    return visit.render("panels/rule.html", topic=topic, book=look_up([visit.campaign.rules], topic))


ROUTES = [page("/rules", rulebook), get("/rule", rule)]
