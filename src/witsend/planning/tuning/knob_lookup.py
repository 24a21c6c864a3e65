"""Finding what to vary from the words that a GM typed."""

from collections.abc import Collection, Sequence

from witsend.adventure.model import AdventureStep, as_written
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Field, fields_of
from witsend.core.names import find_name, folded
from witsend.planning.adventure_yaml.keys import REPEAT
from witsend.planning.scenario.model import Scenario
from witsend.planning.tuning.knobs import (
    CHANCE,
    CHANCE_EACH,
    ChanceKnob,
    FieldKnob,
    Knob,
    OptionKnob,
    PartyKnob,
    RepeatKnob,
    tunable,
    tunable_fields,
)

_PARTY = "party."


def find_knob(scenario: Scenario, vary: str, label: str | None, character: str | None, keys: Collection[str]) -> Knob:
    """An event's field comes before a sheet's of the same name, which is then `party.NAME`."""
    character = find_name("character", character, scenario.names, "in the party", prefix=True) if character else None
    of_story = {field.name: field for field in (CHANCE, CHANCE_EACH, REPEAT)}
    if field := next((field for name, field in of_story.items() if folded(name) == folded(vary)), None):
        return _story_knob(scenario, field, label, character, keys)
    narrowed = bool(label or keys)
    of_party = {} if narrowed else _party_fields(scenario, character)
    if vary.lower().startswith(_PARTY):
        if narrowed:
            raise InvalidInput(f"{quoted(vary)} belongs to no step. Leave the label out.")
        return PartyKnob(
            scenario, of_party[find_name("sheet field or counter", vary[len(_PARTY) :], of_party)], (), character
        )
    steps = _events(scenario, label, keys)
    if character and not (steps := [step for step in steps if _may_be_for(scenario, step, character)]) and narrowed:
        raise InvalidInput(f"{character} takes part in none of those steps. Name someone else, or another step.")
    takes = {step.key: tunable_fields(scenario.vocabulary, step) for step in steps}
    of_events = {name: field for fields in reversed(takes.values()) for name, field in fields.items()}
    of_options = {} if narrowed or character else tunable(fields_of(scenario.rules.options_type))
    where = f"that can be varied on {quoted(label)}" if label else "that can be varied"
    name = find_name("field", vary, [*of_events, *of_story, *of_party, *of_options], where)
    if name in of_events:
        return FieldKnob(scenario, of_events[name], tuple(key for key in takes if name in takes[key]), character)
    return (
        PartyKnob(scenario, of_party[name], (), character)
        if name in of_party
        else OptionKnob(scenario, of_options[name])
    )


def _party_fields(scenario: Scenario, character: str | None) -> dict[str, Field]:
    """Members of a group of counters, such as Bonds, are one character's own."""
    mind = next((member.mind for member in scenario.party if member.name == character), None)
    return scenario.rules.counter_fields(mind) | tunable(fields_of(scenario.rules.sheet_type))


def _story_knob(
    scenario: Scenario, field: Field, label: str | None, character: str | None, keys: Collection[str]
) -> Knob:
    if character:
        raise InvalidInput(f"{field.name} is the same for the whole party, and cannot be varied for {character} alone.")
    written = list(as_written(scenario.adventure.steps))

    def has_it(step: AdventureStep) -> bool:
        return bool(getattr(step, field.name) != field.default)

    if field == CHANCE_EACH:
        candidates = _events(scenario, label, keys)
    else:
        candidates = [step for step in written if step.key in keys] if keys else _labelled(scenario, written, label)
    steps = list(filter(has_it, candidates)) or (candidates if label or keys else [])
    if not steps:
        raise InvalidInput(f"No step has a {field.name}. Say which step is to have one, by its label.")
    if field == CHANCE and not (label or keys):
        # The share of a way is another kind of chance, which is meant only if there is no other.
        ways = {way.key for step in written for way in step.one_of}
        steps = [step for step in steps if step.key not in ways] or steps
    found = tuple(dict.fromkeys(step.key for step in steps))
    return RepeatKnob(scenario, field, found) if field == REPEAT else ChanceKnob(scenario, field, found)


def _events(scenario: Scenario, label: str | None, keys: Collection[str]) -> list[AdventureStep]:
    """The events that were meant, each once. A group's label or key stands for the events within it."""
    written = list(scenario.adventure.every_step())
    if keys:
        chosen = [step for step in written if step.key in keys]
    elif label and (inherit := _going_by(scenario, label)):
        chosen = [step for step in written if step.key in inherit]
    else:
        chosen = _labelled(scenario, written, label)
    within = (step for one in chosen for step in ([one] if one.is_event else as_written((*one.steps, *one.one_of))))
    return list({step.key: step for step in within if step.is_event}.values())


def _going_by(scenario: Scenario, label: str) -> set[str]:
    """The keys of the branches with this label, and of the events that have it or take it from their group."""
    return {step.key for step in scenario.program.optional_steps if folded(step.label) == folded(label)} | {
        step.key for step in scenario.steps if folded(step.label) == folded(label)
    }


def _labelled(scenario: Scenario, steps: Sequence[AdventureStep], label: str | None) -> list[AdventureStep]:
    """The start of a label will do, and so will the name of an event."""
    if not label:
        return list(steps)
    vocabulary = scenario.vocabulary
    titles = {step.key: vocabulary.title(step) for step in steps if step.label or step.is_event}
    labelled = [step for step in steps if folded(step.label or step.use) == folded(label)]
    of_kind = [step for step in steps if step.is_event and folded(vocabulary.spelled_out(step).do) == folded(label)]
    if labelled or of_kind:
        return labelled or of_kind
    title = find_name("step", label, titles.values(), prefix=True)
    return [step for step in steps if folded(titles.get(step.key, "")) == folded(title)]


def _may_be_for(scenario: Scenario, step: AdventureStep, character: str) -> bool:
    """A reaction is not among the scenario's steps, and can be for anyone."""
    whose = [one.who for one in scenario.steps if one.key == step.key] or [()]
    return any(not who or character in who for who in whose)
