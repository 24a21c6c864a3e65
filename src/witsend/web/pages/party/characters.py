"""Adding a character, and each character's page: their history, their sheet and the GM's overrides."""

from collections.abc import Iterator

from starlette.responses import Response

from witsend.core.errors import InvalidInput
from witsend.core.facts import Condition
from witsend.core.fields import Field, fields_of
from witsend.core.rule_set import AnyRuleSet
from witsend.table import Report, exports
from witsend.table.commands.conditions import condition_keys
from witsend.table.commands.overrides import tracked_fields
from witsend.table.state.current import Character, State
from witsend.table.state.results import conditions_of
from witsend.web.access.seats import slug
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, go_to, page, picture, post
from witsend.web.pages.layout import gm_page
from witsend.web.pages.party.history_chart import history_chart

_IN_THE_HISTORY = 40


def new_character(request: PageRequest) -> str:
    state = request.campaign.state()
    return request.render("characters/add.html", fields=forms.with_suggestions(state, _starting_fields(state.rules)))


def add(request: PageRequest) -> str:
    values = forms.edits(request, _starting_fields(request.rules))
    return request.notice(request.campaign.add(request.text("name"), values, npc=request.flag("npc")))


def character(request: PageRequest) -> str:
    state, one = _character(request)
    return gm_page(
        request,
        "characters/character.html",
        name=one.name,
        reports=_history(request, one),
        tracked=tracked_fields(state, one.mind),
        conditions=list(_editable_conditions(state, one)),
        can_catch_up=state.can_catch_up(one),
        sheet=forms.with_suggestions(state, _sheet_fields(state)),
        values=_shown(state, one),
        fits_gcs=exports.fits_gcs(state.rules),
    )


def chart(request: PageRequest) -> Response:
    _, one = _character(request)
    return picture(history_chart(request.campaign.status().characters[one.name], _history(request, one)))


def override(request: PageRequest) -> str:
    state, one = _character(request)
    started, scar = request.text("start"), request.text("scar")
    edits = forms.edits(request, _sheet_fields(state) | tracked_fields(state, one.mind), _shown(state, one))
    if not (edits or any(map(request.text, ("end", "start", "scar", "absent", "npc", "reveal")))):
        return request.notice("Nothing was changed.")
    report = request.campaign.set(
        one.name,
        edits,
        why=request.text("why"),
        end=request.texts("end"),
        start={started: request.text("duration")} if started else {},
        start_modifier=request.text("modifier") or 0,
        call={scar: request.text("called")} if scar else {},
        absent=request.flag("absent") if request.text("absent") else None,
        npc=request.flag("npc") if request.text("npc") else None,
        reveal=request.flag("reveal"),
        audience=request.audience(),
    )
    state, one = _character(request)
    offer = request.text("absent") == "false" and state.can_catch_up(one)
    return request.notice(report) + (catch_up_panel(request) if offer else "")


def catch_up_panel(request: PageRequest) -> str:
    state, one = _character(request)
    return request.render("characters/catch_up.html", name=one.name, behind=state.behind(one))


def catch_up(request: PageRequest) -> str:
    request.refuse_if_paused()
    return request.notice(request.campaign.catch_up(_character(request)[1].name, ask=request.flag("ask")))


def rename(request: PageRequest) -> Response:
    request.campaign.rename(_character(request)[1].name, request.text("name"))
    return go_to(f"/characters/{slug(_character(request)[1].name)}")


def remove(request: PageRequest) -> Response:
    request.campaign.remove(_character(request)[1].name)
    return go_to("/")


def _character(request: PageRequest) -> tuple[State, Character]:
    """A page that is open at a former name's address carries on."""
    state = request.campaign.state()
    party = state.characters.values()
    by_slug = {slug(former.name): one for one in party for former in one.profile.former_names}
    by_slug |= {slug(one.name): one for one in party}
    if request.text("character") not in by_slug:
        raise InvalidInput("That character is no longer in the campaign.")
    return state, by_slug[request.text("character")]


def _editable_conditions(state: State, one: Character) -> Iterator[tuple[str, Condition, bool]]:
    """Each with the key that means it and no other of its kind, and whether it can be ended by hand."""
    held = list(conditions_of(state, one, one.standing))
    for key, condition in zip(condition_keys(held), held, strict=True):
        only_shown = condition in one.standing.record.conditions
        yield key, condition, only_shown or state.rules.can_end(one.sheet, one.mind, condition.name)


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
    get("/characters/{character}/catch-up", catch_up_panel),
    post("/characters/{character}/catch-up", catch_up),
    post("/characters/{character}/rename", rename),
    post("/characters/{character}/remove", remove),
]
