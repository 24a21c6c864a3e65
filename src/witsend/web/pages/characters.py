"""Adding a character, and each character's page: their history, their sheet and the GM's overrides."""

from starlette.responses import Response

from witsend.core.errors import InvalidInput
from witsend.core.fields import Field, fields_of
from witsend.core.rule_set import AnyRuleSet
from witsend.table import Report, exports
from witsend.table.commands.overrides import tracked_fields
from witsend.table.state.current import Character, State
from witsend.web import forms
from witsend.web.history_chart import history_chart
from witsend.web.keys import slug
from witsend.web.pages.screen import gm_page
from witsend.web.routing import get, go_to, page, picture, post
from witsend.web.visits import Visit

_IN_THE_HISTORY = 40


def new_character(visit: Visit) -> str:
    return visit.render("panels/add.html", fields=_starting_fields(visit.campaign.rules))


def add(visit: Visit) -> str:
    values = forms.edits(visit, _starting_fields(visit.campaign.rules))
    return visit.notice(visit.campaign.add(visit.text("name"), values, npc=visit.flag("npc")))


def character(visit: Visit) -> str:
    state, one = _character(visit)
    return gm_page(
        visit,
        "character.html",
        name=one.name,
        reports=_history(visit, one),
        tracked=tracked_fields(state),
        sheet=_sheet_fields(state),
        values=_shown(state, one),
        fits_gcs=exports.fits_gcs(state.rules),
    )


def chart(visit: Visit) -> Response:
    _, one = _character(visit)
    return picture(history_chart(visit.campaign.status().characters[one.name], _history(visit, one)))


def override(visit: Visit) -> str:
    state, one = _character(visit)
    started, scar = visit.text("start"), visit.text("scar")
    edits = forms.edits(visit, _sheet_fields(state) | tracked_fields(state), _shown(state, one))
    if not (edits or any(map(visit.text, ("end", "start", "scar", "absent", "npc", "reveal")))):
        return visit.notice("Nothing was changed.")
    report = visit.campaign.set(
        one.name,
        edits,
        why=visit.text("why"),
        end=visit.texts("end"),
        start={started: visit.text("duration")} if started else {},
        call={scar: visit.text("called")} if scar else {},
        absent=visit.flag("absent") if visit.text("absent") else None,
        npc=visit.flag("npc") if visit.text("npc") else None,
        reveal=visit.flag("reveal"),
        audience=visit.audience(),
    )
    return visit.notice(report)


def remove(visit: Visit) -> Response:
    visit.campaign.remove(_character(visit)[1].name)
    return go_to("/")


def _character(visit: Visit) -> tuple[State, Character]:
    state = visit.campaign.state()
    for one in state.characters.values():
        if slug(one.name) == visit.text("character"):
            return state, one
    raise InvalidInput("That character is no longer in the campaign.")


def _history(visit: Visit, one: Character) -> list[Report]:
    return visit.campaign.log(one.name, limit=_IN_THE_HISTORY, by_event=True)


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
