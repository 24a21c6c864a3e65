"""The JSON Schema of a rule file, for editors to complete and check one as it is typed."""

from collections.abc import Iterable, Mapping
from typing import Any

from witsend.core.actions.reading import KEYS
from witsend.formats.tables.written import ROW_KEYS
from witsend.rule_files.counters import COUNTER_KEYS
from witsend.rule_files.fields import FIELD_KEYS
from witsend.rule_files.reading import EVENT_KEYS, SECTIONS

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_NUMBER: Schema = {"type": "integer"}
_NOTHING: Schema = {"type": "null"}
_EXPRESSION: Schema = {"type": ["string", "integer", "boolean"]}
_DICE: Schema = {"type": ["string", "integer", "null"]}
_WORDS: Schema = {"type": "array", "items": _TEXT}
_ACTIONS: Schema = {"$ref": "#/$defs/actions"}
_AMOUNTS: Schema = {"type": "object", "minProperties": 1, "additionalProperties": _EXPRESSION}
_EVENT_TO_RUN: Schema = {"anyOf": [_TEXT, {"type": "object", "required": ["do"]}]}

_KEYS: dict[str, tuple[Schema, str]] = {
    "as": (_TEXT, "The name that holds the result until the event ends"),
    "ask": (_TEXT, "The question"),
    "assume": (_EXPRESSION, "The answer that a forecast takes unless it is told. The first, if left out"),
    "by": ({"enum": ["gm", "player"]}, "Who chooses"),
    "change": (_AMOUNTS, "Moves counters, within their bounds. An amount is an expression, or dice with a sign"),
    "choices": (_WORDS, "The words that the field can be"),
    "choose": ({"type": ["array", "object", "string"]}, "The options, or a group of counters to choose one of"),
    "comparison": ({"type": "object"}, "How `witsend compare` plays these rules"),
    "count": (_DICE, "The face or the range of faces to count, such as 1 or 5-6"),
    "default": (_EXPRESSION, "The value unless one is given. With none, one must be"),
    "dice": (_DICE, "Dice, such as 2d6"),
    "do": (_ACTIONS, "What happens"),
    "each": (_TEXT, "A list of names on the sheet. There is one such counter for each"),
    "else": (_ACTIONS, "What happens if the test fails"),
    "event": (_EVENT_TO_RUN, "Runs another event, such as {do: scare, modifier: -1}"),
    "every": (_TEXT, "Gives the event a duration. Its actions run as each such period ends"),
    "example": ({"type": "object"}, "An adventure for the demo, as in a scenario file"),
    "game": (_TEXT, "The game that these rules are for"),
    "help": (_TEXT, "What it is, in a few words"),
    "if": (_EXPRESSION, "A test"),
    "label": (_TEXT, "What pages call it, if its name does not read well"),
    "lasts": (_TEXT, "How long, such as 5m, 1d6 rounds or for good"),
    "loss": (_DICE, "A loss for a success and one for a failure, such as 0/1d6"),
    "max": (_EXPRESSION, "The most that it can be"),
    "min": (_EXPRESSION, "The least that it can be"),
    "modifier": (_EXPRESSION, "Counts towards `conditions` for as long as it lasts"),
    "name": (_TEXT, "What the row is called"),
    "names": ({"type": ["array", "null"], "items": _TEXT}, "Makes this a list of names, with these to start with"),
    "note": (_TEXT, "Says something in the result"),
    "of": (_TEXT, "The kind of die, such as d6"),
    "others": (_EVENT_TO_RUN, "Runs an event for everyone else in the scene"),
    "out_of_play": (_EXPRESSION, "While this holds, no event changes the character"),
    "plus": (_EXPRESSION, "Added to the roll on the table"),
    "pool": (_EXPRESSION, "Rolls this many dice, and counts some of their faces"),
    "reach": (_TEXT, "Reaches a milestone"),
    "roll": (_DICE, "Dice or a dice field; in a row, its range, such as 7-9, 10+ or 6 or less"),
    "round": (_TEXT, "How long a round is. 6s if left out"),
    "rule_set": (_TEXT, "The name of the set"),
    "set": (_AMOUNTS, "Sets counters, within their bounds"),
    "source": (_TEXT, "Whom to credit"),
    "start": (_EXPRESSION, "Where a counter starts; in an action, the name of a condition to start"),
    "table": (_TEXT, "Rolls on this table"),
    "text": (_TEXT, "What it does, in words"),
    "then": (_ACTIONS, "What happens if the test holds"),
    "title": (_TEXT, "What pages call it"),
    "topics": ({"anyOf": [_TEXT, _WORDS]}, "What the row touches on, so that a group can rule it out"),
    "was": (_TEXT, "Its name in the file's last version, so that a campaign keeps its values"),
    "when": (_EXPRESSION, "A test"),
    "worse": ({"enum": ["high", "low"]}, "Where harm takes it"),
}


def rule_file_schema() -> Schema:
    """It knows the shape of a file. Only loading one checks its names."""
    state = _each(_EXPRESSION, _NOTHING, _object(("when", "help")))
    row = _object([key for key in ROW_KEYS if key != "acts_as"], required=["roll"])
    table = _object(("dice", "rows", "title"), {"rows": {"type": "array", "items": row}}, ["rows"])
    fields = _each(_EXPRESSION, _NOTHING, _object(FIELD_KEYS, {"min": _NUMBER, "max": _NUMBER}))
    sections = {
        "sheet": _each(_EXPRESSION, _NOTHING, _object((*FIELD_KEYS, "was"), {"min": _NUMBER, "max": _NUMBER})),
        "counters": _each(_EXPRESSION, _NOTHING, _object(COUNTER_KEYS)),
        "bands": state,
        "milestones": state,
        "events": _each({"type": "array"} | _ACTIONS, _NOTHING, _object(EVENT_KEYS, {"fields": fields})),
        "thresholds": {"type": "array", "items": _object(("when", "do", "help"), required=["when", "do"])},
        "tables": _each(table),
    }
    actions = [_object((verb, *more), required=[verb]) for verb, more in KEYS.items()]
    with_fields = [
        {"type": "object", "required": [key], "properties": {key: _TEXT}} for key in ("do", "event", "others")
    ]
    action = {"$ref": "#/$defs/action"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Wit's End rule file",
        **_object(SECTIONS, sections, ["rule_set", "counters", "events"]),
        "$defs": {
            "action": {"anyOf": actions + with_fields},
            "actions": {"anyOf": [{"type": "array", "items": action}, action, _NOTHING]},
        },
    }


def _object(keys: Iterable[str], own: Mapping[str, Schema] = {}, required: Iterable[str] = ()) -> Schema:
    properties = {key: own.get(key) or _KEYS[key][0] | {"description": _KEYS[key][1]} for key in keys}
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return schema | ({"required": list(required)} if required else {})


def _each(*forms: Schema) -> Schema:
    """Entries under names of the author's own."""
    return {"type": "object", "additionalProperties": {"anyOf": list(forms)} if forms[1:] else forms[0]}
