"""Game time: short waits and standing ordeals."""

from witsend.core.names import public_name
from witsend.core.ordeals import SOURCE, ordeal_event, ordeals_in
from witsend.table import Status
from witsend.table.state.current import Audience, State
from witsend.table.state.secrets import WIDEST_FIRST
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.play.event_form import ChosenEvent, Prefill
from witsend.web.pages.play.events import event_panel


def standing_ordeals(status: Status) -> dict[str, list[str]]:
    """The ordeals that stand now, each with those who are under it."""
    under: dict[str, list[str]] = {}
    for view in status.characters.values():
        for condition in view.conditions:
            if condition.source == SOURCE:
                under.setdefault(condition.name, []).append(view.name)
    return under


def wait(request: PageRequest) -> str:
    request.refuse_if_paused()
    return request.notice(request.campaign.do("wait", fields={"duration": request.text("duration")}))


def ordeals(request: PageRequest) -> str:
    campaign = request.campaign
    standing = standing_ordeals(campaign.status())
    return request.render("play/ordeals.html", ordeals=ordeals_in(request.rules.events), standing=standing)


def begin_or_end(request: PageRequest) -> str:
    """The event's panel, with those ticked whom it would change."""
    campaign, verb, name = request.campaign, request.text("verb"), request.text("ordeal")
    event, status = public_name(ordeal_event(request.rules.events, verb, name)), campaign.status()
    under = standing_ordeals(status).get(name, [])
    if verb == "begin":
        left_out = dict.fromkeys(under, "under it already")
    else:
        left_out = {one: "not under it" for one in status.characters if one not in under}
    audience = _who_knows(campaign.state(), name, under) if verb == "end" else None
    prefill = Prefill(left_out=left_out, audience=audience, button=verb)
    return event_panel(request, ChosenEvent.named(campaign, event), prefill)


def _who_knows(state: State, ordeal: str, under: list[str]) -> Audience:
    """The widest audience that knows of the ordeal of them all. Ending it before a wider one would give it away."""

    def knows(audience: Audience) -> bool:
        return all(state.characters[name].standing_for(audience).mind.ordeal(ordeal).standing for name in under)

    return next(filter(knows, WIDEST_FIRST), "gm")


ROUTES = [post("/wait", wait), get("/ordeals", ordeals), get("/ordeals/{verb}/{ordeal}", begin_or_end)]
