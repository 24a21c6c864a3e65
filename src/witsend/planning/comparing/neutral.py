"""A neutral scenario: an adventure in words that belong to no rule set."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, get_args

from msgspec import Struct

from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.fields import About
from witsend.core.game_time import DAY, parse_duration
from witsend.core.names import find_name, folded, public_name, tidy_name
from witsend.core.values import read_text
from witsend.planning.scenario.model import DEFAULT_GAP, PlannedStep
from witsend.planning.scenario.step_reader import StepReader
from witsend.planning.scenario.yaml_mapping import Written, each, mapping, read_title

NEUTRAL = "neutral"
NERVES = ("frail", "average", "steely")
Intensity = Literal["minor", "moderate", "major", "severe", "extreme"]
INTENSITIES: tuple[str, ...] = get_args(Intensity)
MAX_COMPARED_CHARACTERS = 12


class Scene(Event, frozen=True, kw_only=True):
    intensity: Annotated[Intensity, About("How hard it is on the mind")] = "moderate"


class Pause(Event, frozen=True, kw_only=True):
    duration: Annotated[str, About("How long, such as 30m, 8h or 2 weeks", kind="duration")]

    @property
    def seconds(self) -> int:
        return read_span(self.duration)


class Rest(Pause, frozen=True, kw_only=True):
    """A break in the adventure."""

    def validate(self) -> None:
        if self.seconds > DAY:
            raise InvalidInput("A rest lasts at most a day. For longer, use {do: downtime}.")


class Downtime(Pause, frozen=True, kw_only=True):
    """Ordinary life, between adventures."""


class NeutralScenario(Struct, frozen=True, kw_only=True):
    title: str
    party: Mapping[str, str]
    """Each character's nerve."""
    steps: tuple[PlannedStep, ...]
    order: tuple[int, ...]
    gap: int
    """Plain waiting after each scene."""


class _NeutralWords:
    name: ClassVar[str] = NEUTRAL
    counters: ClassVar[Mapping[str, About]] = {}

    def event_type(self, name: object) -> type[Event]:
        events: dict[str, type[Event]] = {public_name(event): event for event in (Scene, Rest, Downtime)}
        return events[find_name("event", name, events, "in a neutral scenario")]


def read_span(typed: object) -> int:
    """In seconds. A round is taken as one, since the games do not agree on it."""
    return parse_duration(read_text(typed), round_length=1)


def read_neutral(document: Mapping[str, Any]) -> NeutralScenario:
    written = Written(document, "key", ["title", "rules", "party", "gap", "steps"], "in a neutral scenario")
    party = written.read("party", _party, None) or {nerve.capitalize(): nerve for nerve in NERVES}
    reader = StepReader(_NeutralWords(), list(party), {})
    order = written.read("steps", reader.order, ())
    for step in reader.steps:
        if isinstance(step.event, Pause) and (step.chance < 1 or step.exceptions):
            place = f"line {step.line}: " if step.line else ""
            raise InvalidInput(f"{place}Only a scene takes 'chance' or 'for'. Use 'who' to leave someone out.")
    if not any(isinstance(reader.steps[place].event, Scene) for place in order):
        raise InvalidInput("It has no scenes. List them under 'steps:', as in '- {do: scene, intensity: major}'.")
    return NeutralScenario(
        title=written.read("title", read_title, ""),
        party=party,
        steps=tuple(reader.steps),
        order=tuple(order),
        gap=written.read("gap", read_span, DEFAULT_GAP),
    )


def _party(typed: object) -> dict[str, str]:
    party: dict[str, str] = {}

    def add(entry: object) -> None:
        given = {"nerve": entry} if isinstance(entry, str) else mapping(entry, "one like {name: Ada, nerve: frail}")
        written = Written(given, "field", ["name", "nerve"], "in a neutral character")
        nerve = written.read("nerve", lambda typed: find_name("nerve", typed, NERVES), "average")
        name = written.read("name", lambda typed: tidy_name("character", read_text(typed)), nerve.capitalize())
        if folded(name) in ("all", *map(folded, party)):
            raise InvalidInput(f"The name {quoted(name)} is taken. Choose another.")
        if len(party) == MAX_COMPARED_CHARACTERS:
            raise InvalidInput(f"A neutral party can have at most {MAX_COMPARED_CHARACTERS} characters.")
        party[name] = nerve

    each(typed, add)
    return party
