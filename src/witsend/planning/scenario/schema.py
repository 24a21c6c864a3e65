"""The JSON Schema of scenario files, for editors. It is derived from what the rule sets declare."""

from collections.abc import Mapping
from typing import Any

from witsend.core.events import Event
from witsend.core.fields import Field, fields_of, summary_of
from witsend.core.names import public_name
from witsend.core.rule_set import AnyRuleSet
from witsend.planning.scenario.files import SCENARIO_KEYS
from witsend.planning.scenario.party_reader import MEMBER_KEYS
from witsend.planning.scenario.step_reader import GROUP_KEYS, REPEAT, STEP_KEYS
from witsend.rules import PACKAGES, rule_set

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_TEXT_OR_NUMBER: Schema = {"type": ["string", "integer"]}
_TYPES = {
    "flag": {"type": "boolean"},
    "text": _TEXT,
    "duration": {"anyOf": [_TEXT, {"const": 0}]},
    "dice": _TEXT_OR_NUMBER,
    "list": {"type": ["string", "array", "object"]},
}


def scenario_schema() -> Schema:
    """It asks for names as the manual spells them, where the reader also takes other cases and hyphens."""
    sets = [rule_set(name) for name in PACKAGES]
    keys = {"title": _TEXT, "rules": {"enum": list(PACKAGES)}, "gap": _TYPES["duration"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Wit's End scenario",
        **_object(_described(keys, SCENARIO_KEYS) | {"$schema": _TEXT}, "steps"),
        "allOf": [{"if": _having("rules", rules.name), "then": {"properties": _sections(rules)}} for rules in sets],
        "$defs": {name: part for rules in sets for name, part in _definitions(rules).items()},
    }


def _sections(rules: AnyRuleSet) -> Schema:
    sheet = _fields(rules.counter_fields() | fields_of(rules.sheet_type))
    member = _object(_described({"name": _TEXT, "file": _TEXT}, MEMBER_KEYS) | sheet)
    choices: Schema = {f"{table}_row": _TEXT_OR_NUMBER for table in rules.tables}
    for choice in rules.choices:
        answers = [answer for answer, _ in choice.options]
        choices[choice.name] = {"enum": answers + [True, False] * ("yes" in answers), "description": choice.question}
    horrors = {"type": ["string", "object"], "properties": {"file": _TEXT}}
    horrors |= {"additionalProperties": _reference(f"{rules.name}.event") | {"required": ["do"]}}
    return {
        "options": _object(_fields(fields_of(rules.options_type))),
        "choices": _object(choices),
        "stop_at": {"enum": list(rules.milestones)},
        "party": {"type": "array", "minItems": 1, "items": {"anyOf": [_TEXT, member]}},
        "horrors": {"anyOf": [horrors, {"type": "array", "items": horrors}]},
        "steps": _reference(f"{rules.name}.steps"),
    }


def _definitions(rules: AnyRuleSet) -> Schema:
    steps = _reference(f"{rules.name}.steps")
    shared = {"label": _TEXT, "who": {"type": ["string", "array"], "items": _TEXT}, "repeat": _field(REPEAT)}
    own = {
        "do": {"enum": [public_name(event) for event in rules.events]},
        "use": _TEXT,
        "for": {"type": "object", "additionalProperties": {"type": "object"}},
        "when": _object(dict.fromkeys(rules.counters, _TEXT_OR_NUMBER)),
        "chance": {"type": ["number", "string"], "minimum": 0, "maximum": 1, "pattern": "%$"},
    }
    step = {
        "if": {"required": ["steps"]},
        "then": _object(_described(shared | {"steps": steps}, GROUP_KEYS)),
        "else": _reference(f"{rules.name}.event") | {"oneOf": [{"required": ["do"]}, {"required": ["use"]}]},
    }
    return {
        f"{rules.name}.steps": {"type": "array", "items": step},
        f"{rules.name}.event": {
            "type": "object",
            "properties": _described(own | shared, STEP_KEYS),
            "allOf": [{"if": _having("do", public_name(event)), "then": _event(event)} for event in rules.events],
        },
    }


def _event(event: type[Event]) -> Schema:
    fields = fields_of(event)
    required = [name for name, field in fields.items() if field.required]
    return {"description": summary_of(event), **_object(dict.fromkeys(STEP_KEYS, True) | _fields(fields), *required)}


def _fields(fields: Mapping[str, Field]) -> Schema:
    return {name: _field(field) for name, field in fields.items()}


def _field(field: Field) -> Schema:
    if field.kind == "number":
        takes: Schema = {"type": "integer", "minimum": field.about.low, "maximum": field.about.high}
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


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
