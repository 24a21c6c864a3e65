"""What the GM decides about this computer: whether phones may reach it, and when to stop."""

from starlette.responses import Response

from witsend.core.errors import Refused
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import go_to, post


def let_phones_join(request: PageRequest) -> Response:
    allowed = request.flag("allowed")
    if not allowed and request.http.url.hostname in request.site.addresses.lan:
        raise Refused("That would shut this device out too. Do it on the computer that runs the table.")
    request.site.program.let_phones_join(allowed)
    return go_to("/players")


def quit_(request: PageRequest) -> str:
    request.site.program.quit()
    return request.render("goodbye.html")


ROUTES = [post("/phones", let_phones_join), post("/quit", quit_, writes=False)]
