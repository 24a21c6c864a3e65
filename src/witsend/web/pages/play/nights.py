"""Game nights, and the lines of story that the GM adds to their recap."""

from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post


def night_panel(request: PageRequest) -> str:
    return request.render("play/night.html", status=request.campaign.status())


def start_night(request: PageRequest) -> str:
    return request.notice(request.campaign.start_night(request.text("title")))


def story_panel(request: PageRequest) -> str:
    return request.render("play/story.html")


def narrate(request: PageRequest) -> str:
    return request.notice(request.campaign.narrate(request.text("text").replace("\r\n", "\n")))


ROUTES = [get("/night", night_panel), post("/night", start_night), get("/story", story_panel), post("/story", narrate)]
