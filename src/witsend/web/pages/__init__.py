"""The views, by topic. A new page is a module with `ROUTES`, named here, and a line in `templates/gm.html`."""

from witsend.web.pages import campaign, characters, corrections, events, files, links, rulebook, screen, seats, start

ROUTES = [
    route
    for module in (screen, events, corrections, characters, campaign, files, links, rulebook, start, seats)
    for route in module.ROUTES
]
