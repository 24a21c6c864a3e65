"""The JSON Schema of scenario files, for editors. It is derived from what the rule sets declare."""

from collections.abc import Mapping
from typing import Any

from witsend.adventure.model import MAX_STEPS
from witsend.core.events import Event
from witsend.core.fields import Field, fields_of, summary_of
from witsend.core.names import public_name
from witsend.core.ordeals import ordeals_in
from witsend.core.rule_set import AnyRuleSet
from witsend.planning.adventure_yaml import keys
from witsend.planning.scenario.party_reader import MEMBER_KEYS
from witsend.rules import PACKAGES, rule_set

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_TEXT_OR_NUMBER: Schema = {"type": ["string", "integer"]}
_TYPES = {
    "flag": {"type": "boolean"},
    "text": _TEXT,
    "duration": {"anyOf": [_TEXT, {"const": 0}]},
    "dice": _TEXT_OR_NUMBER,
    "loss": _TEXT_OR_NUMBER,
    "fraction": {"type": ["string", "number"]},
    "list": {"type": ["string", "array", "object"]},
}
_CHANCE: Schema = {"type": ["number", "string"], "minimum": 0, "maximum": 1, "pattern": "%$|/| in "}


def scenario_schema() -> Schema:
    """It asks for names as the manual spells them, where the reader also takes other cases and hyphens."""
    sets = [rule_set(name) for name in PACKAGES]
    rules_key = {"anyOf": [{"enum": list(PACKAGES)}, _TEXT]}  # or a rule file, or a set from outside
    shared = {"title": _TEXT, "rules": rules_key, "gap": _TYPES["duration"], "whole_names": _TYPES["flag"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Wit's End scenario",
        **_object(_described(shared | {"tables": _TYPES["list"]}, keys.SCENARIO_KEYS) | {"$schema": _TEXT}, "steps"),
        "allOf": [{"if": _having("rules", rules.name), "then": {"properties": _sections(rules)}} for rules in sets],
        "$defs": {name: part for rules in sets for name, part in _definitions(rules).items()},
    }


def _sections(rules: AnyRuleSet) -> Schema:
    sheet = _fields(rules.counter_fields() | fields_of(rules.sheet_type))
    member = _object(_described({"name": _TEXT, "file": _TEXT}, MEMBER_KEYS) | sheet)
    if rules.counter_groups:
        member["patternProperties"] = {f"^{group}[ _]": {"type": "integer"} for group in rules.counter_groups}
    choices: Schema = {f"{table}_row": _TEXT_OR_NUMBER for table in rules.tables}
    for choice in rules.choices:
        answers = [answer for answer, _ in choice.options]
        takes = {"enum": answers + [True, False] * ("yes" in answers)}
        choices[choice.name] = ({"anyOf": [takes, _TEXT]} if choice.open else takes) | {"description": choice.question}
    reaction = {"reached": {"enum": list(rules.milestones)}, "others": _reference(f"{rules.name}.event")}
    horrors = {"type": ["string", "object"], "properties": {"file": _TEXT}}
    horrors |= {"additionalProperties": _reference(f"{rules.name}.event") | {"required": ["do"]}}
    return {
        "options": _object(_fields(fields_of(rules.options_type))),
        "choices": _object(choices),
        "stop_at": {"enum": list(rules.milestones)},
        "end_when": _reference(f"{rules.name}.test"),
        "reactions": {"type": "array", "items": _object(_described(reaction, keys.REACTION_KEYS), *reaction)},
        "party": {"type": "array", "minItems": 1, "items": {"anyOf": [_TEXT, member]}},
        "horrors": {"anyOf": [horrors, {"type": "array", "items": horrors}]},
        "steps": _reference(f"{rules.name}.steps"),
    }


def _definitions(rules: AnyRuleSet) -> Schema:
    steps, test, event = (_reference(f"{rules.name}.{part}") for part in ("steps", "test", "event"))
    counter: Schema = {"enum": list(rules.counters)}
    ordeal: Schema = {"enum": list(ordeals_in(rules.events))}
    pick = _described({"random": _field(keys.HEADCOUNT), "lowest": counter, "highest": counter}, keys.PICK_KEYS)
    shared = {
        "label": _TEXT,
        "who": {"anyOf": [{"type": ["string", "array"], "items": _TEXT}, _object(pick) | {"maxProperties": 1}]},
        "chance": _CHANCE,
        "if": test,
        "else": steps,
        "repeat": _TEXT_OR_NUMBER | {"minimum": 0, "maximum": MAX_STEPS},
    }
    own: Schema = {
        "do": {"enum": [public_name(one) for one in rules.events]},
        "use": _TEXT,
        **dict.fromkeys(("begin", "end"), ordeal if ordeal["enum"] else {"not": {}}),
        "for": {"type": "object", "additionalProperties": {"type": "object"}},
        "when": _object(dict.fromkeys(rules.counters, _TEXT_OR_NUMBER)),
        "chance_each": _CHANCE,
    }
    group = _object(_described(shared | {"steps": steps, "one_of": _reference(f"{rules.name}.ways")}, keys.GROUP_KEYS))
    way = {
        "if": _any_of(*keys.EVENT_KEYS),
        "then": event | {"oneOf": _any_of(*keys.EVENT_KEYS)["anyOf"]},
        "else": group,
    }
    tested = _described({"reached": {"enum": list(rules.milestones)}, "by": _TEXT_OR_NUMBER}, keys.TEST_KEYS)
    return {
        f"{rules.name}.ways": {"type": "array", "items": way},
        f"{rules.name}.steps": _reference(f"{rules.name}.ways")
        | {"items": _any_of(*keys.EVENT_KEYS, *keys.BRANCH_KEYS, "else")},
        f"{rules.name}.test": {"anyOf": [{"enum": list(rules.milestones)}, _object(tested, "reached")]},
        f"{rules.name}.event": {
            "type": "object",
            "properties": _described(own | shared, keys.STEP_KEYS),
            "allOf": [{"if": _naming(one), "then": _event(one)} for one in rules.events],
        },
    }


def _naming(event: type[Event]) -> Schema:
    """The steps that are for this event. `begin: strain` is short for `do: begin-strain`."""
    name = public_name(event)
    verb, _, ordeal = name.partition("-")
    return {"anyOf": [_having("do", name), _having(verb, ordeal)]} if verb in ("begin", "end") else _having("do", name)


def _event(event: type[Event]) -> Schema:
    fields = fields_of(event)
    required = [name for name, field in fields.items() if field.required]
    properties = dict.fromkeys(keys.STEP_KEYS, True) | _fields(fields)
    return {"description": summary_of(event), **_object(properties, *required)}


def _fields(fields: Mapping[str, Field]) -> Schema:
    return {name: _field(field) for name, field in fields.items()}


def _field(field: Field) -> Schema:
    if field.kind == "number":
        kinds = ["integer", "string"] if field.about.skills else "integer"  # a helper can be named
        takes: Schema = {"type": kinds, "minimum": field.about.low, "maximum": field.about.high}
    else:
        takes = {"enum": list(field.choices)} if field.choices else _TYPES[field.kind]
    return takes | {"description": field.about.help}


def _described(properties: Schema, descriptions: Mapping[str, str]) -> Schema:
    return {name: properties.get(name, {}) | {"description": description} for name, description in descriptions.items()}


def _object(properties: Schema, *required: str) -> Schema:
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return closed | {"required": list(required)} if required else closed


def _having(key: str, value: str) -> Schema:
    return {"properties": {key: {"const": value}}, "required": [key]}


def _any_of(*names: str) -> Schema:
    return {"anyOf": [{"required": [name]} for name in names]}


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
