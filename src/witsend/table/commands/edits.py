"""Changing declared values the way people type it: `will=12`, `sp-=2`, `traits+=Chummy`, or `will=` for the default."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from witsend.core.errors import InvalidInput
from witsend.core.fields import About, Field, Listed
from witsend.core.names import find_name, folded
from witsend.core.values import adjusts, read_value


def edited(
    fields: Mapping[str, Field], now: Mapping[str, Any], edits: Mapping[str, object], where: str = ""
) -> dict[str, Any]:
    """The new value of each field that `edits` names, or None where it goes back to its default."""
    values: dict[str, Any] = {}
    for key, typed in edits.items():
        field = field_for(key, fields, where)
        if adjusts(key):
            values[field.name] = _adjusted(field, values.get(field.name, now[field.name]), key[-1], typed)
        else:
            values[field.name] = None if typed in (None, "") else read_value(field, typed)
    return values


def field_for(key: str, fields: Mapping[str, Field], where: str) -> Field:
    return fields[find_name("field", key.rstrip("+-"), fields, where)]


def without_defaults(values: Mapping[str, object]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _adjusted(field: Field, value: Any, sign: str, typed: object) -> Any:
    if field.kind == "number":
        amount = read_value(Field(field.name, "number", About(field.about.help), None, required=False), typed)
        return read_value(field, (value or 0) + (amount if sign == "+" else -amount))
    if field.kind != "list":
        raise InvalidInput(f"{field.name} is not a number or a list, so {sign}= does not apply. Use =.")
    held = {_name_of(item): item for item in value or ()}
    if sign == "+":
        named = read_value(field, typed)
        return read_value(field, list((held | {_name_of(item): item for item in named}).values()))
    for item in read_value(structs.replace(field, item=None), typed):
        del held[find_name("item", item, held, f"in {field.name}", prefix=True)]
    return tuple(held.values())


def _name_of(item: str | Listed) -> str:
    return folded(item.name if isinstance(item, Listed) else item)
