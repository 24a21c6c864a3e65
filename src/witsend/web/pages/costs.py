"""Point costs: building whatever the rules sell, and saving it as a horror."""

from contextlib import suppress

from witsend.core.errors import Refused, WitsEndError
from witsend.core.fields import fields_of
from witsend.core.names import find_name, public_name
from witsend.core.prices import Purchase
from witsend.core.values import build
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, page, post
from witsend.web.pages.layout import gm_page


def catalogue(request: PageRequest) -> str:
    state, sheets = request.campaign.state(), {}
    with suppress(Refused):  # these rules have no point costs
        sheets = {name: state.rules.sheet_price(one.sheet) for name, one in state.characters.items()}
    return gm_page(request, "costs/catalogue.html", sheets=sheets)


def panel(request: PageRequest) -> str:
    return request.render("costs/purchase.html", kind=_kind(request))


def price(request: PageRequest) -> str:
    purchase, why_not = None, ""
    try:
        purchase = _purchase(request)
    except WitsEndError as error:
        why_not = str(error)
    return request.render("costs/price.html", purchase=purchase, why_not=why_not)


def save(request: PageRequest) -> str:
    purchase = _purchase(request)
    event = purchase.as_event(forms.edits(request, purchase.left_open()))
    return request.notice(request.campaign.save_horror(request.text("called"), event, replace=request.flag("replace")))


def _kind(request: PageRequest) -> type[Purchase]:
    on_sale = {public_name(kind): kind for kind in request.rules.purchases}
    return on_sale[find_name("ability or trait", request.text("item"), on_sale)]


def _purchase(request: PageRequest) -> Purchase:
    kind = _kind(request)
    values = forms.edits(request, fields_of(kind))
    forms.insist_on_required(fields_of(kind), values)
    return build(kind, values)


ROUTES = [
    page("/costs", catalogue),
    get("/costs/{item}", panel),
    post("/costs/{item}/price", price, writes=False),
    post("/costs/{item}", save),
]
