"""A neutral scenario: an adventure in words that belong to no rule set."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any, Literal, get_args

from msgspec import Struct

from witsend.adventure.events import Vocabulary
from witsend.adventure.model import Adventure, as_written
from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.fields import About
from witsend.core.game_time import DAY, parse_duration
from witsend.core.names import find_name, folded, tidy_name
from witsend.core.values import read_text
from witsend.core.values.documents import MappingReader, each, mapping
from witsend.planning.adventure_yaml.reader import read_adventure

EXAMPLE = Path(__file__).with_name("example.yaml")
NEUTRAL = "neutral"
NERVES = ("frail", "average", "steely")
Intensity = Literal["minor", "moderate", "major", "severe", "extreme"]
INTENSITIES: tuple[str, ...] = get_args(Intensity)
MEASURES = ("rattled", "broken", "marked")
"""What stands for milestones."""
MAX_COMPARED_CHARACTERS = 12

_KEYS = ("title", "rules", "party", "gap", "stop_at", "end_when", "reactions", "steps")


class Scene(Event, frozen=True, kw_only=True):
    """Something frightening. The class has the name that files use."""

    intensity: Annotated[Intensity, About("How hard it is on the mind")] = "moderate"


class Recovery(Event, frozen=True, kw_only=True):
    duration: Annotated[str, About("How long, such as 30m, 8h or 2 weeks", kind="duration")]

    @property
    def seconds(self) -> int:
        return read_span(self.duration)


class Rest(Recovery, frozen=True, kw_only=True):
    """A break in the adventure."""

    def validate(self) -> None:
        if self.seconds > DAY:
            raise InvalidInput("A rest lasts at most a day. For longer, use {do: downtime}.")


class Downtime(Recovery, frozen=True, kw_only=True):
    """Ordinary life, between adventures."""


class NeutralWords:
    """Stands in for a rule set while a neutral scenario is read."""

    name = NEUTRAL
    events = (Scene, Rest, Downtime)
    counters: Mapping[str, object] = MappingProxyType({})
    milestones = MappingProxyType({measure: f"being {measure}" for measure in MEASURES})
    round_length = 1

    def event_type(self, name: object) -> type[Event]:
        events: dict[str, type[Event]] = {event.__name__.lower(): event for event in self.events}
        return events[find_name("event", name, events, "in a neutral scenario")]

    def with_helpers(self, event: object, values: Mapping[str, object], sheets: Mapping[str, Any]) -> dict[str, object]:
        return dict(values)


class NeutralScenario(Struct, frozen=True):
    party: Mapping[str, str]
    """Each character's nerve."""
    adventure: Adventure
    """Its gap follows scenes alone."""
    vocabulary: Vocabulary


def read_span(typed: object) -> int:
    """In seconds. A round is taken as one, since the games do not agree on it."""
    return parse_duration(read_text(typed), NeutralWords.round_length)


def read_neutral(document: Mapping[str, Any]) -> NeutralScenario:
    given = MappingReader(document, "key", _KEYS, "in a neutral scenario")
    party = given.read("party", _party, None) or {nerve.capitalize(): nerve for nerve in NERVES}
    vocabulary = Vocabulary(NeutralWords(), party)
    adventure, lines = read_adventure(given, vocabulary)
    reactions = {reaction.others.key for reaction in adventure.reactions}
    for step in adventure.every_step():
        if step.is_event and step.do != "scene" and (step.chance_each < 1 or step.exceptions or step.key in reactions):
            place = f"line {lines[step.key]}: " if step.key in lines else ""
            raise InvalidInput(
                f"{place}Only a scene takes 'chance_each' or 'for', or is a reaction. Use 'who' to leave someone out."
            )
    if not any(step.do == "scene" for step in as_written(adventure.steps)):
        raise InvalidInput("It has no scenes. List them under 'steps:', as in '- {do: scene, intensity: major}'.")
    return NeutralScenario(party, adventure, vocabulary)


def _party(typed: object) -> dict[str, str]:
    party: dict[str, str] = {}

    def add(entry: object) -> None:
        written = {"nerve": entry} if isinstance(entry, str) else mapping(entry, "one like {name: Ada, nerve: frail}")
        given = MappingReader(written, "field", ["name", "nerve"], "in a neutral character")
        nerve = given.read("nerve", lambda typed: find_name("nerve", typed, NERVES), "average")
        name = given.read("name", lambda typed: tidy_name("character", read_text(typed)), nerve.capitalize())
        if folded(name) in ("all", *map(folded, party)):
            raise InvalidInput(f"The name {quoted(name)} is taken. Choose another.")
        if len(party) == MAX_COMPARED_CHARACTERS:
            raise InvalidInput(f"A neutral party can have at most {MAX_COMPARED_CHARACTERS} characters.")
        party[name] = nerve

    each(typed, add)
    return party
