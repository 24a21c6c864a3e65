"""Point costs: building whatever the rules sell, and saving it as a horror."""

from contextlib import suppress

from witsend.core.errors import Refused, WitsEndError
from witsend.core.fields import fields_of
from witsend.core.names import find_name, public_name
from witsend.core.prices import Purchase
from witsend.core.values import build
from witsend.web import forms
from witsend.web.pages.screen import gm_page
from witsend.web.routing import get, page, post
from witsend.web.visits import Visit


def catalogue(visit: Visit) -> str:
    state, sheets = visit.campaign.state(), {}
    with suppress(Refused):  # these rules have no point costs
        sheets = {name: state.rules.sheet_price(one.sheet) for name, one in state.characters.items()}
    return gm_page(visit, "costs.html", sheets=sheets)


def panel(visit: Visit) -> str:
    return visit.render("panels/purchase.html", kind=_kind(visit))


def price(visit: Visit) -> str:
    purchase, why_not = None, ""
    try:
        purchase = _purchase(visit)
    except WitsEndError as error:
        why_not = str(error)
    return visit.render("panels/price.html", purchase=purchase, why_not=why_not)


def save(visit: Visit) -> str:
    purchase = _purchase(visit)
    event = purchase.as_event(forms.edits(visit, purchase.left_open()))
    return visit.notice(visit.campaign.save_horror(visit.text("called"), event))


def _kind(visit: Visit) -> type[Purchase]:
    on_sale = {public_name(kind): kind for kind in visit.campaign.rules.purchases}
    return on_sale[find_name("ability or trait", visit.text("item"), on_sale)]


def _purchase(visit: Visit) -> Purchase:
    kind = _kind(visit)
    return build(kind, forms.edits(visit, fields_of(kind)))


ROUTES = [
    page("/costs", catalogue),
    get("/costs/{item}", panel),
    post("/costs/{item}/price", price, writes=False),
    post("/costs/{item}", save),
]
