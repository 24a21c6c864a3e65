"""The form for an event: what it is about, how it is filled in at first, and what it holds when it is sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.facts import Choice
from witsend.core.fields import Field, fields_of
from witsend.core.names import folded, public_name
from witsend.table import Campaign
from witsend.table.play.requests import read_event
from witsend.table.state.current import Audience, Horror
from witsend.web.framework import forms
from witsend.web.framework.request import PageRequest


@dataclass
class ChosenEvent:
    """The event or the saved horror that a request is about."""

    saved_as: str
    horror: Horror
    declared: type[Event]
    fields: dict[str, Field]
    """With the values that the party's sheets suggest."""

    @classmethod
    def named(cls, campaign: Campaign, name: str) -> "ChosenEvent":
        """By its whole name, as pages and adventures hold it: a forgotten 'Ghoul' is not the 'Ghoul pack'."""
        state = campaign.state()
        if folded(name) not in map(folded, (*state.horrors, *map(public_name, state.rules.events))):
            raise InvalidInput(f"There is no event or saved horror {quoted(name)} in this campaign.")
        saved_as, horror = read_event(state, name, {})
        declared = state.rules.event_type(horror.event)
        return cls(saved_as, horror, declared, forms.with_suggestions(state, fields_of(declared)))

    @property
    def name(self) -> str:
        return self.saved_as or self.horror.event


@dataclass(frozen=True)
class Prefill:
    """What a page such as Play has already decided about an event. The GM can still change it."""

    title: str = ""
    """Heads the panel."""
    note: str = ""
    """For the GM's own log. It may hold a spoiler, so it takes a tap to make it the title that players read."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    exceptions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    choices: Mapping[str, str] = field(default_factory=dict)
    left_out: Mapping[str, str] = field(default_factory=dict)
    """Who starts unticked, and why in a few words."""
    audience: Audience | None = None
    remark: str = ""
    """A sentence for the top of the panel."""
    button: str = ""
    """For an event that rolls nothing, the one button that takes the place of the two for rolling."""
    action: str = "/event/do"
    hidden: Mapping[str, object] = field(default_factory=dict)
    """Sent back with the form."""


@dataclass
class EventForm:
    """What the form holds, as changes to the saved horror if it is about one."""

    event: ChosenEvent
    who: list[str]
    fields: dict[str, str]
    exceptions: dict[str, dict[str, str]]
    choose: dict[str, str]

    @classmethod
    def read(cls, request: PageRequest) -> "EventForm":
        event, who = ChosenEvent.named(request.campaign, request.text("event")), request.characters()
        return cls(
            event,
            who,
            forms.edits(request, event.fields, event.horror.fields),
            forms.exceptions(request, who, event.fields, event.horror.exceptions),
            forms.filled_in(
                request, (choice.name for choice in choices_in(request.campaign)), "choose.", event.horror.choices
            ),
        )

    def ticked(self) -> list[str]:
        """To the library, no names at all would mean everyone."""
        if not self.who:
            raise InvalidInput("Tick who is affected.")
        return self.who


def choices_in(campaign: Campaign) -> list[Choice]:
    """Those of the rules, and those that the rows of the campaign's own tables put."""
    state = campaign.state()
    return list(state.rules.choices_with(state.tables.values()))
