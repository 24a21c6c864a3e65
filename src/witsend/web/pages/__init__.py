"""The views, by topic. A new page is a module with `ROUTES`, named here, and a line in `templates/gm.html`."""

from witsend.web.pages import (
    campaign,
    characters,
    corrections,
    costs,
    events,
    files,
    links,
    plan_play,
    plan_steps,
    plan_tuning,
    plans,
    rulebook,
    screen,
    seats,
    start,
)

ROUTES = [
    route
    for module in (
        *(screen, events, corrections, characters, campaign, files, links, rulebook, start, seats),
        *(plans, plan_steps, plan_tuning, plan_play, costs),
    )
    for route in module.ROUTES
]
