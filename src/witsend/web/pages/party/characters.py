"""Adding a character, and each character's page: their history, their sheet and the GM's overrides."""

from starlette.responses import Response

from witsend.core.errors import InvalidInput
from witsend.core.fields import Field, fields_of
from witsend.core.rule_set import AnyRuleSet
from witsend.table import Report, exports
from witsend.table.commands.overrides import tracked_fields
from witsend.table.state.current import Character, State
from witsend.web.access.seats import slug
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, go_to, page, picture, post
from witsend.web.pages.layout import gm_page
from witsend.web.pages.party.history_chart import history_chart

_IN_THE_HISTORY = 40


def new_character(request: PageRequest) -> str:
    return request.render("panels/add.html", fields=_starting_fields(request.campaign.rules))


def add(request: PageRequest) -> str:
    values = forms.edits(request, _starting_fields(request.campaign.rules))
    return request.notice(request.campaign.add(request.text("name"), values, npc=request.flag("npc")))


def character(request: PageRequest) -> str:
    state, one = _character(request)
    return gm_page(
        request,
        "character.html",
        name=one.name,
        reports=_history(request, one),
        tracked=tracked_fields(state),
        sheet=_sheet_fields(state),
        values=_shown(state, one),
        fits_gcs=exports.fits_gcs(state.rules),
    )


def chart(request: PageRequest) -> Response:
    _, one = _character(request)
    return picture(history_chart(request.campaign.status().characters[one.name], _history(request, one)))


def override(request: PageRequest) -> str:
    state, one = _character(request)
    started, scar = request.text("start"), request.text("scar")
    edits = forms.edits(request, _sheet_fields(state) | tracked_fields(state), _shown(state, one))
    if not (edits or any(map(request.text, ("end", "start", "scar", "absent", "npc", "reveal")))):
        return request.notice("Nothing was changed.")
    report = request.campaign.set(
        one.name,
        edits,
        why=request.text("why"),
        end=request.texts("end"),
        start={started: request.text("duration")} if started else {},
        call={scar: request.text("called")} if scar else {},
        absent=request.flag("absent") if request.text("absent") else None,
        npc=request.flag("npc") if request.text("npc") else None,
        reveal=request.flag("reveal"),
        audience=request.audience(),
    )
    return request.notice(report)


def remove(request: PageRequest) -> Response:
    request.campaign.remove(_character(request)[1].name)
    return go_to("/")


def _character(request: PageRequest) -> tuple[State, Character]:
    state = request.campaign.state()
    for one in state.characters.values():
        if slug(one.name) == request.text("character"):
            return state, one
    raise InvalidInput("That character is no longer in the campaign.")


def _history(request: PageRequest, one: Character) -> list[Report]:
    return request.campaign.log(one.name, limit=_IN_THE_HISTORY, by_event=True)


def _starting_fields(rules: AnyRuleSet) -> dict[str, Field]:
    return rules.counter_fields() | fields_of(rules.sheet_type)


def _sheet_fields(state: State) -> dict[str, Field]:
    """Once in play, a name that is both a counter and a sheet field means the counter."""
    return {name: one for name, one in fields_of(state.rules.sheet_type).items() if name not in state.rules.counters}


def _shown(state: State, one: Character) -> dict[str, object]:
    return {**one.profile.given_values(), **one.standing.record.tallies, **state.rules.counters_of(one.mind)}


ROUTES = [
    get("/add", new_character),
    post("/add", add),
    page("/characters/{character}", character),
    get("/characters/{character}/history.svg", chart),
    post("/characters/{character}", override),
    post("/characters/{character}/remove", remove),
]
