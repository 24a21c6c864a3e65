"""The panel for an event or a saved horror: its odds, rolling it, and saving it."""

from dataclasses import dataclass

from witsend.core.errors import InvalidInput, WitsEndError
from witsend.core.events import Event
from witsend.core.fields import fields_of
from witsend.table import Campaign
from witsend.table.play.requests import read_event
from witsend.table.state.adventures import Cue
from witsend.table.state.current import Horror
from witsend.web import forms
from witsend.web.keys import slug
from witsend.web.routing import get, post
from witsend.web.visits import Visit

_SECONDS_FOR_ODDS = 4


@dataclass
class Picked:
    """The event or the saved horror that a request is about."""

    saved_as: str
    horror: Horror
    declared: type[Event]

    @classmethod
    def named(cls, campaign: Campaign, name: str) -> "Picked":
        state = campaign.state()
        saved_as, horror = read_event(state, name, {})
        return cls(saved_as, horror, state.rules.event_type(horror.event))

    @property
    def name(self) -> str:
        return self.saved_as or self.horror.event


@dataclass
class Asked:
    """What the panel's form holds."""

    event: Picked
    who: list[str]
    fields: dict[str, str]
    exceptions: dict[str, dict[str, str]]
    choose: dict[str, str]

    @classmethod
    def read(cls, visit: Visit) -> "Asked":
        event, who = Picked.named(visit.campaign, visit.text("event")), visit.texts("who")
        fields = fields_of(event.declared)
        return cls(
            event,
            who,
            forms.edits(visit, fields, event.horror.fields),
            forms.exceptions(visit, who, fields),
            forms.filled_in(visit, (choice.name for choice in visit.campaign.rules.choices), "choose."),
        )

    def ticked(self) -> list[str]:
        """To the library, no names at all would mean everyone."""
        if not self.who:
            raise InvalidInput("Tick who is affected.")
        return self.who


def cue_in(visit: Visit) -> Cue:
    return Cue(visit.text("adventure"), visit.text("step"), visit.number("played") or 0)


def every_event(visit: Visit) -> str:
    return visit.render("panels/events.html", rules=visit.campaign.rules)


def panel(visit: Visit) -> str:
    campaign = visit.campaign
    event = Picked.named(campaign, visit.text("event"))
    return visit.render("panels/event.html", event=event, status=campaign.status(), rules=campaign.rules)


def adjustment(visit: Visit) -> str:
    """One character's own fields, fetched when they are first unfolded."""
    declared = visit.campaign.rules.event_type(visit.text("event"))
    return visit.render("panels/adjustment.html", name=visit.text("who"), declared=declared)


def odds(visit: Visit) -> str:
    campaign, asked = visit.campaign, Asked.read(visit)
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
    return visit.render(
        "panels/odds.html",
        chances=chances,
        why_not=why_not,
        assumed=chances.assumed if chances else {},
        exceptions=asked.exceptions,
        party=campaign.status().characters,
        rules=campaign.rules,
    )


def do(visit: Visit) -> str:
    asked = Asked.read(visit)
    report = visit.campaign.do(
        asked.event.name,
        *asked.ticked(),
        fields=asked.fields,
        exceptions=asked.exceptions,
        dice={name: dice for name in asked.who if (dice := visit.text(f"dice.{slug(name)}"))},
        choose=asked.choose,
        seed=visit.number("seed"),
        ask=visit.flag("ask"),
        audience=visit.audience(),
        note=visit.text("note"),
        cue=cue_in(visit) if visit.text("adventure") else None,
    )
    return visit.notice(report)


def save(visit: Visit) -> str:
    asked = Asked.read(visit)
    return visit.notice(visit.campaign.save_horror(visit.text("called"), asked.event.name, asked.fields))


def forget(visit: Visit) -> str:
    return visit.notice(visit.campaign.forget_horror(visit.text("event")))


ROUTES = [
    get("/events", every_event),
    get("/event", panel),
    get("/event/adjustment", adjustment),
    post("/event/odds", odds, writes=False),
    post("/event/do", do),
    post("/event/save", save),
    post("/event/forget", forget),
]
