"""The state as the JSON documents that the file holds. Each can change alone, which keeps log entries small."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from msgspec import Raw, Struct, ValidationError, convert, json, structs, to_builtins

from witsend.adventure.model import Adventure
from witsend.adventure.progress import Progress
from witsend.core.errors import quoted
from witsend.core.facts import Answer
from witsend.core.names import public_name
from witsend.core.play import Pause, Question
from witsend.core.record import Record
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Step, Steps
from witsend.rules import rule_set
from witsend.table.state.current import (
    Audience,
    Character,
    Horror,
    Night,
    Profile,
    Standing,
    State,
    TableOptions,
    Underway,
)

Documents = Mapping[str, bytes]

encode = json.Encoder(order="deterministic").encode
_ABSENT = Raw(b"null")


class Change(Struct, frozen=True):
    """One document before and after an entry, or null where there is none."""

    key: str
    before: Raw
    after: Raw

    def reversed(self) -> "Change":
        return Change(self.key, self.after, self.before)


class _StoredCampaign(Struct):
    rules: str
    options: Any
    table_options: TableOptions
    night: Night | None


class _StoredStep(Struct):
    step: str
    fields: dict[str, Any]


class _StoredPause(Struct):
    question: Question
    steps: list[_StoredStep]
    answered: tuple[Answer, ...]


class _StoredStanding(Struct, omit_defaults=True):
    mind: Any
    record: Record
    pause: _StoredPause | None = None


class _StoredPlay(Struct, omit_defaults=True):
    standing: _StoredStanding
    underway: Underway | None = None
    believed: dict[Audience, _StoredStanding] = {}


def documents_of(state: State) -> dict[str, bytes]:
    parts: dict[str, object] = {
        "campaign": _StoredCampaign(state.rules.name, state.options, state.table_options, state.night)
    }
    for name, character in state.characters.items():
        believed = {audience: _stored(standing) for audience, standing in character.believed.items()}
        parts[f"profile/{name}"] = character.profile
        parts[f"play/{name}"] = _StoredPlay(_stored(character.standing), character.underway, believed)
    parts |= {f"horror/{name}": horror for name, horror in state.horrors.items()}
    parts |= {f"table/{name}": table for name, table in state.tables.items()}
    parts |= {f"adventure/{key}": adventure for key, adventure in state.adventures.items()}
    parts |= {f"played/{key}": played for key, played in state.progress.items()}
    return {key: encode(part) for key, part in parts.items()}


def state_of(documents: Documents) -> State:
    def filed_under(folder: str) -> Iterator[tuple[str, bytes]]:
        keys = sorted((key for key in documents if key.startswith(f"{folder}/")), key=str.casefold)
        return ((key.partition("/")[2], documents[key]) for key in keys)

    stored = json.decode(documents.get("campaign", b""), type=_StoredCampaign)
    rules = rule_set(stored.rules)
    party = [_character(rules, profile, documents.get(f"play/{name}", b"")) for name, profile in filed_under("profile")]
    return State(
        rules,
        convert(stored.options, rules.options_type),
        stored.table_options,
        stored.night,
        {character.name: character for character in sorted(party, key=lambda character: character.profile.seat)},
        {name: json.decode(horror, type=Horror) for name, horror in filed_under("horror")},
        {name: json.decode(table, type=RollTable) for name, table in filed_under("table")},
        {key: json.decode(adventure, type=Adventure) for key, adventure in filed_under("adventure")},
        {key: json.decode(played, type=Progress) for key, played in filed_under("played")},
    )


def changes_between(before: Documents, after: Documents) -> tuple[Change, ...]:
    return tuple(
        Change(key, Raw(before.get(key, _ABSENT)), Raw(after.get(key, _ABSENT)))
        for key in sorted({*before, *after})
        if before.get(key) != after.get(key)
    )


def written_by(changes: tuple[Change, ...]) -> dict[str, bytes | None]:
    return {change.key: None if change.after == _ABSENT else bytes(change.after) for change in changes}


def changed(documents: Documents, changes: tuple[Change, ...]) -> dict[str, bytes]:
    return {key: document for key, document in {**documents, **written_by(changes)}.items() if document is not None}


def _character(rules: AnyRuleSet, profile_document: bytes, play_document: bytes) -> Character:
    profile = json.decode(profile_document, type=Profile)
    play = json.decode(play_document, type=_StoredPlay)
    return Character(
        structs.replace(profile, sheet=convert(profile.sheet, rules.sheet_type)),
        _standing(rules, play.standing),
        play.underway,
        {audience: _standing(rules, stored) for audience, stored in play.believed.items()},
    )


def _stored(standing: Standing) -> _StoredStanding:
    pause = standing.pause
    stored_pause = _StoredPause(pause.question, _stored_steps(pause.steps), pause.answered) if pause else None
    return _StoredStanding(standing.mind, standing.record, stored_pause)


def _standing(rules: AnyRuleSet, stored: _StoredStanding) -> Standing:
    held = stored.pause
    pause = Pause(held.question, _steps(rules, held.steps), held.answered) if held else None
    return Standing(convert(stored.mind, rules.mind_type), stored.record, pause)


def _stored_steps(steps: Steps) -> list[_StoredStep]:
    return [
        _StoredStep(
            public_name(type(step)),
            to_builtins(step) | {name: _stored_steps(getattr(step, name)) for name in _nested(type(step))},
        )
        for step in steps
    ]


def _steps(rules: AnyRuleSet, stored_steps: list[_StoredStep]) -> Steps:
    steps = []
    for stored in stored_steps:
        if not (kind := step_types(rules).get(stored.step)):
            raise ValidationError(f"The {rules.name} rules have no step {quoted(stored.step)}")
        nested = {name: _steps(rules, convert(stored.fields.get(name), list[_StoredStep])) for name in _nested(kind)}
        steps.append(structs.replace(convert(stored.fields | dict.fromkeys(nested, ()), kind), **nested))
    return tuple(steps)


@cache
def _nested(kind: type[Step]) -> list[str]:
    """The fields that hold steps of any type, which need their names stored too."""
    return [field.name for field in structs.fields(kind) if field.type == Steps]


@cache
def step_types(rules: AnyRuleSet) -> dict[str, type[Step]]:
    """The steps that a rule set can pause at, by stored name. Its own come before the core's."""
    kinds: list[type[Step]] = [Step]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {
        public_name(kind): kind
        for package in ("witsend.core", *rules.rulebooks)
        for kind in kinds
        if f"{kind.__module__}.".startswith(f"{package}.")
    }
