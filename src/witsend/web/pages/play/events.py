"""The panel for an event or a saved horror: its odds, rolling it, and saving it."""

from collections import defaultdict

from witsend.core.errors import WitsEndError
from witsend.core.events import Event
from witsend.core.fields import fields_of
from witsend.core.names import public_name
from witsend.core.ordeals import OrdealSwitch
from witsend.table import Campaign, Report
from witsend.table.state.adventures import Cue
from witsend.web.access.seats import slug
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post
from witsend.web.pages.play.event_form import ChosenEvent, EventForm, Prefill, choices_in

_SECONDS_FOR_ODDS = 4
"""They are worked out again with every edit of the form."""


def event_panel(request: PageRequest, event: ChosenEvent, prefill: Prefill) -> str:
    campaign = request.campaign
    return request.render(
        "play/event.html",
        event=event,
        prefill=prefill,
        opened_at=campaign.last_entry(),
        status=campaign.status(),
        rules=request.rules,
        choices=choices_in(campaign),
        holders=_holders(campaign, event),
    )


def _holders(campaign: Campaign, event: ChosenEvent) -> dict[str, list[str]]:
    """For each value that is offered from the sheets, such as a trait, who has it."""
    state, holders = campaign.state(), defaultdict(list)
    for field in (one for one in fields_of(event.declared).values() if one.about.picks_from):
        for name, character in state.characters.items():
            for value in state.rules.suggestions(field, [character.sheet]):
                holders[value].append(name)
    return holders


def play_event(request: PageRequest, cue: Cue | None = None) -> Report:
    """Do what the panel's form asks for. With a `cue`, it counts as that step of an adventure."""
    request.refuse_if_paused()
    form = EventForm.read(request)
    return request.campaign.do(
        form.event.name,
        *form.ticked(),
        fields=form.fields,
        exceptions=form.exceptions,
        dice={name: dice for name in form.who if (dice := request.one_roll(f"dice.{slug(name)}"))},
        choose=form.choose,
        seed=request.number("seed"),
        ask=request.flag("ask"),
        audience=request.audience(),
        title=request.text("title"),
        note=request.text("note"),
        cue=cue,
    )


def every_event(request: PageRequest) -> str:
    """Beginning and ending an ordeal have a panel of their own, and rolling on a table needs a table."""
    has_tables = bool(request.campaign.state().roll_tables)
    groups: dict[str, list[type[Event]]] = {}
    for event in request.rules.events:
        if not issubclass(event, OrdealSwitch) and (has_tables or public_name(event) != "roll-on-table"):
            groups.setdefault(event.group or ("over time" if event.takes_time else "in the moment"), []).append(event)
    return request.render("play/events.html", groups=groups)


def panel(request: PageRequest) -> str:
    """The address can fill fields in, as `f.table=panic` does."""
    event = ChosenEvent.named(request.campaign, request.text("event"))
    return event_panel(request, event, Prefill(fields=forms.filled_in(request, event.fields, "f.")))


def adjustment(request: PageRequest) -> str:
    """One character's own fields, fetched when they are first unfolded."""
    event = ChosenEvent.named(request.campaign, request.text("event"))
    return request.render("panels/adjustment.html", name=request.text("who"), fields=event.fields)


def odds(request: PageRequest) -> str:
    campaign, form = request.campaign, EventForm.read(request)
    chances, why_not = None, ""
    try:
        forms.insist_on_required(form.event.fields, form.event.horror.fields | form.fields)
        chances = campaign.odds(
            form.event.name,
            *form.ticked(),
            fields=form.fields,
            exceptions=form.exceptions,
            choose=form.choose,
            patience=_SECONDS_FOR_ODDS,
        )
    except WitsEndError as error:
        why_not = str(error)
    return request.render(
        "play/odds.html",
        chances=chances,
        why_not=why_not,
        assumed=chances.assumed if chances else {},
        exceptions=_adjustments(form),
        fields=form.event.fields,
        party=campaign.status().characters,
        rules=request.rules,
    )


def _adjustments(form: EventForm) -> dict[str, dict[str, object]]:
    """To show beside each name. What was typed as 'true' reads as a flag."""
    fields = form.event.fields
    return {
        name: {key: typed == "true" if fields[key].kind == "flag" else typed for key, typed in own.items() if typed}
        for name, own in form.exceptions.items()
    }


def do(request: PageRequest) -> str:
    return request.notice(play_event(request))


def save(request: PageRequest) -> str:
    """A saved horror under another name is renamed, unless the GM asked for a copy."""
    form = EventForm.read(request)
    report = request.campaign.save_horror(
        request.text("called"),
        form.event.name,
        form.fields,
        exceptions=form.exceptions,
        choose=form.choose,
        audience=request.audience(),
        instead_of="" if request.flag("copy") else form.event.saved_as,
        replace=request.flag("replace"),
    )
    return request.notice(report)


def forget(request: PageRequest) -> str:
    horror = ChosenEvent.named(request.campaign, request.text("event"))
    return request.notice(request.campaign.forget_horror(horror.name))


ROUTES = [
    get("/events", every_event),
    get("/event", panel),
    get("/event/adjustment", adjustment),
    post("/event/odds", odds, writes=False),
    post("/event/do", do),
    post("/event/save", save),
    post("/event/forget", forget),
]
