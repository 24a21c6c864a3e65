"""The panel for an event or a saved horror: its odds, rolling it, and saving it."""

from dataclasses import dataclass

from witsend.core.errors import InvalidInput, WitsEndError, quoted
from witsend.core.events import Event
from witsend.core.fields import fields_of
from witsend.core.names import folded, public_name
from witsend.table import Campaign
from witsend.table.play.requests import read_event
from witsend.table.state.adventures import Cue
from witsend.table.state.current import Horror
from witsend.web.access.seats import slug
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get, post

_SECONDS_FOR_ODDS = 4


@dataclass
class ChosenEvent:
    """The event or the saved horror that a request is about."""

    saved_as: str
    horror: Horror
    declared: type[Event]

    @classmethod
    def named(cls, campaign: Campaign, name: str) -> "ChosenEvent":
        """By its whole name, as pages and adventures hold it: a forgotten 'Ghoul' is not the 'Ghoul pack'."""
        state = campaign.state()
        if folded(name) not in map(folded, (*state.horrors, *map(public_name, state.rules.events))):
            raise InvalidInput(f"There is no event or saved horror {quoted(name)} in this campaign.")
        saved_as, horror = read_event(state, name, {})
        return cls(saved_as, horror, state.rules.event_type(horror.event))

    @property
    def name(self) -> str:
        return self.saved_as or self.horror.event


@dataclass
class EventForm:
    """What the panel's form holds."""

    event: ChosenEvent
    who: list[str]
    fields: dict[str, str]
    exceptions: dict[str, dict[str, str]]
    choose: dict[str, str]

    @classmethod
    def read(cls, request: PageRequest) -> "EventForm":
        event, who = ChosenEvent.named(request.campaign, request.text("event")), request.characters()
        fields = fields_of(event.declared)
        return cls(
            event,
            who,
            forms.edits(request, fields, event.horror.fields),
            forms.exceptions(request, who, fields),
            forms.filled_in(request, (choice.name for choice in request.campaign.rules.choices), "choose."),
        )

    def ticked(self) -> list[str]:
        """To the library, no names at all would mean everyone."""
        if not self.who:
            raise InvalidInput("Tick who is affected.")
        return self.who


def cue_in(request: PageRequest) -> Cue:
    return Cue(request.text("adventure"), request.text("step"), request.number("played") or 0)


def every_event(request: PageRequest) -> str:
    return request.render("panels/events.html", rules=request.campaign.rules)


def panel(request: PageRequest) -> str:
    campaign = request.campaign
    event = ChosenEvent.named(campaign, request.text("event"))
    return request.render("panels/event.html", event=event, status=campaign.status(), rules=campaign.rules)


def adjustment(request: PageRequest) -> str:
    """One character's own fields, fetched when they are first unfolded."""
    declared = request.campaign.rules.event_type(request.text("event"))
    return request.render("panels/adjustment.html", name=request.text("who"), declared=declared)


def odds(request: PageRequest) -> str:
    campaign, asked = request.campaign, EventForm.read(request)
    chances, why_not = None, ""
    try:
        chances = campaign.odds(
            asked.event.name,
            *asked.ticked(),
            fields=asked.fields,
            exceptions=asked.exceptions,
            choose=asked.choose,
            patience=_SECONDS_FOR_ODDS,
        )
    except WitsEndError as error:
        why_not = str(error)
    return request.render(
        "panels/odds.html",
        chances=chances,
        why_not=why_not,
        assumed=chances.assumed if chances else {},
        exceptions=asked.exceptions,
        party=campaign.status().characters,
        rules=campaign.rules,
    )


def do(request: PageRequest) -> str:
    request.refuse_if_paused()
    asked = EventForm.read(request)
    report = request.campaign.do(
        asked.event.name,
        *asked.ticked(),
        fields=asked.fields,
        exceptions=asked.exceptions,
        dice={name: dice for name in asked.who if (dice := request.one_roll(f"dice.{slug(name)}"))},
        choose=asked.choose,
        seed=request.number("seed"),
        ask=request.flag("ask"),
        audience=request.audience(),
        note=request.text("note"),
        cue=cue_in(request) if request.text("adventure") else None,
    )
    return request.notice(report)


def save(request: PageRequest) -> str:
    asked = EventForm.read(request)
    return request.notice(request.campaign.save_horror(request.text("called"), asked.event.name, asked.fields))


def forget(request: PageRequest) -> str:
    return request.notice(
        request.campaign.forget_horror(ChosenEvent.named(request.campaign, request.text("event")).name)
    )


ROUTES = [
    get("/events", every_event),
    get("/event", panel),
    get("/event/adjustment", adjustment),
    post("/event/odds", odds, writes=False),
    post("/event/do", do),
    post("/event/save", save),
    post("/event/forget", forget),
]
