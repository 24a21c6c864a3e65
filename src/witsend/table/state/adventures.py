"""The moment of an adventure that a command answers, and the event that a step stands for."""

from msgspec import Struct

from witsend.adventure.model import AdventureStep
from witsend.core.events import Event
from witsend.core.names import public_name
from witsend.table.state.current import State


class Cue(Struct, frozen=True, omit_defaults=True):
    adventure: str
    step: str
    """Its key. Empty for the question of whether the party leaves."""
    played: int
    """How many moves the adventure had seen, so that a stale page or button cannot make the same one twice."""
    set_off_by: str = ""
    """For a reaction, the character whom it is a reaction to."""


def event_type_of(step: AdventureStep, state: State) -> type[Event] | None:
    """None for a group, and for a horror or an event that the campaign no longer has."""
    name = state.horrors[step.use].event if step.use in state.horrors else step.event_name
    return next((event for event in state.rules.events if public_name(event) == name), None)
