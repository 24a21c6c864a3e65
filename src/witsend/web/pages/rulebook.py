"""Looking up a rule."""

from witsend.core.rulebook import look_up, rulebook_of
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, page
from witsend.web.pages.layout import gm_page


def rulebook(request: PageRequest) -> str:
    return gm_page(request, "rulebook.html", book=rulebook_of(request.campaign.rules))


def rule(request: PageRequest) -> str:
    topic = request.text("topic")
    return request.render("panels/rule.html", topic=topic, book=look_up([request.campaign.rules], topic))


ROUTES = [page("/rules", rulebook), get("/rule", rule)]
