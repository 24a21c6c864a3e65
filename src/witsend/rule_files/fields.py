"""Reading the fields that a rule file declares for its sheet and its events."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from msgspec import structs

from witsend.core.actions.vocabulary import read_name
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import About, Field, Kind
from witsend.core.limits import MAX_NUMBER, MAX_OPTIONS
from witsend.core.names import folded, tidy_name
from witsend.core.values import read_text, read_value, whole_number
from witsend.core.values.documents import MappingReader, at, mapping, read_title

T = TypeVar("T")

MAX_FIELDS = 40
KINDS: dict[str, Kind] = {"dice": "dice", "loss": "loss", "choices": "choice", "names": "list"}
"""The keys that say what a field holds, if that is not a number or a yes-or-no."""
FIELD_KEYS = ("default", "min", "max", *KINDS, "help", "label")

_SHOWN_FIRST = 6
_USUAL_HELP = {
    "number": "A whole number",
    "flag": "Yes or no",
    "dice": "Dice or a number",
    "loss": "The loss for a success, then for a failure",
    "choice": "One of these",
    "list": "Names, with commas between",
}
_ANY_NUMBER = Field("the number", "number", About(""), None, required=True)


def by_name(
    section: object, what: str, most: int, read: Callable[[str, Any], T], name_of: Callable[[str], str] = read_name
) -> dict[str, T]:
    """Read each entry of a section. `read` is given its name and its value, which may be nothing."""
    given = mapping(section, f"each {what} under its name")
    if len(given) > most:
        raise InvalidInput(f"There can be at most {most} {what}s, and this has {len(given):,}.")
    entries: dict[str, T] = {}
    for typed, value in given.items():
        with at(given, typed):
            if (name := name_of(typed)) in entries:
                raise InvalidInput(f"{name} is given twice. Leave one out.")
            entries[name] = read(name, value)
    return entries


def read_fields(
    section: object, taken: Collection[str], former_names: dict[str, str] | None = None
) -> dict[str, Field]:
    """A sheet's fields can have former names, and an event's cannot."""
    fields: dict[str, Field] = {}

    def read(name: str, value: object) -> None:
        if name in taken:
            raise InvalidInput(f"The name {quoted(name)} is in use already. Call this something else.")
        given = value if isinstance(value, Mapping) else _written_out(value)
        written = MappingReader(given, "key", FIELD_KEYS + ("was",) * (former_names is not None), "in a field")
        kinds = [key for key in map(folded, given) if key in KINDS]
        if len(kinds) > 1 or (kinds == ["names"] and former_names is None):
            raise InvalidInput("A field holds one kind of thing, and only the sheet can have names.")
        fields[name] = _field(name, written, kinds[0] if kinds else "", fields)
        if former_names is not None and "was" in written:
            former_names[name] = written.read("was", read_name, "")

    by_name(section, "field", MAX_FIELDS, read)
    return fields


def about_of(name: str, written: MappingReader, low: int, high: int) -> About:
    if low > high:
        raise InvalidInput(f"min is {low}, which is more than max.")
    label = written.read("label", lambda label: tidy_name("label", read_text(label)), None)
    help = written.read("help", read_title, "").rstrip(".") or label or name.replace("_", " ").capitalize()
    return About(help, low, high, label=label)


def _written_out(default: object) -> dict[str, object]:
    """A field given as its default alone."""
    if isinstance(default, str) and whole_number(default) is None:
        return {"loss" if "/" in default else "dice": default}
    return {"default": default}


def _field(name: str, written: MappingReader, key: str, earlier: Mapping[str, Field]) -> Field:
    low, high = (written.read(end, _number, sign * MAX_NUMBER) for end, sign in (("min", -1), ("max", 1)))
    about = structs.replace(about_of(name, written, low, high), common=len(earlier) < _SHOWN_FIRST)
    holder = key if key in ("dice", "loss", "names") and "default" not in written else "default"
    default = written.read(holder, lambda value: value, () if key == "names" else None)
    kind = KINDS.get(key, "flag" if isinstance(default, bool) else "number")
    if "help" not in written:
        about = structs.replace(about, help=_USUAL_HELP[kind])
    if kind in ("dice", "loss"):
        about = structs.replace(about, kind=kind)
    if kind == "number" and isinstance(default, str) and (followed := earlier.get(default)):
        about, default = structs.replace(about, follows=followed.name), followed.default
    choices = written.read("choices", _choices, ())
    if kind == "choice" and not choices:
        raise InvalidInput("List the choices, such as [violence, helplessness].")
    field = Field(name, kind, about, None, required=default is None, choices=choices)
    if default is None:
        return field
    return structs.replace(field, default=written.read(holder, lambda _: read_value(field, default), default))


def _number(written: object) -> int:
    number: int = read_value(_ANY_NUMBER, written)
    return number


def _choices(written: object) -> tuple[str, ...]:
    words = [tidy_name("choice", read_text(word)).lower() for word in written] if isinstance(written, list) else []
    if not 2 <= len(set(map(folded, words))) == len(words) <= MAX_OPTIONS:
        raise InvalidInput(f"List 2 to {MAX_OPTIONS} different choices, such as [violence, helplessness].")
    if any(whole_number(word) is not None for word in words):
        raise InvalidInput("Choices are words. For a number, give min and max.")
    return tuple(words)
