"""Reading the values of declared fields, whether typed as text, loaded from a file or passed from Python."""

import re
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from witsend.core.dice import parse_dice
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Declared, Field, Kind, Listed, fields_of
from witsend.core.game_time import parse_duration
from witsend.core.limits import MAX_LIST_LENGTH, MAX_NUMBER, MAX_TEXT_LENGTH
from witsend.core.names import find_name, folded, plain_text, public_name
from witsend.core.values.loss import parse_loss

DeclaredT = TypeVar("DeclaredT", bound=Declared)

_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,18})(?:[.,]0{1,2})?", re.ASCII)
_SCIENTIFIC = re.compile(r"[+-]?\d{1,18}(?:[.,]\d{1,18})?e[+-]?0?\d", re.ASCII | re.IGNORECASE)
_FRACTION = re.compile(r"\d{1,4}/0*[1-9]\d{0,3}|\d{0,4}\.\d{1,6}|\d{1,4}", re.ASCII)
_LIST_SEPARATOR = re.compile(r"[,;\n](?![^()]*\))")


def build(declared: type[DeclaredT], values: Mapping[str, object]) -> DeclaredT:
    """Make an event, a sheet or options from users' values, checking each."""
    fields = fields_of(declared)
    read = read_values(fields, values, f"in {public_name(declared)}")
    for name, field in fields.items():
        if name in read:
            continue
        if field.required:
            raise InvalidInput(f"{public_name(declared)} needs {name}: {field.about.help}.")
        if field.about.follows in read:
            read[name] = read[field.about.follows]
    built = declared(**read)
    built.validate()
    return built


def read_values(fields: Mapping[str, Field], values: Mapping[str, object], where: str) -> dict[str, Any]:
    """Each value under its field's own name and in its type. None stands for a value that was not given."""
    read: dict[str, Any] = {}
    for typed, value in values.items():
        name = find_key("field", typed, fields, where)
        if name in read:
            raise InvalidInput(f"{name} is given twice. Leave one out.")
        if value is not None:
            read[name] = read_value(fields[name], value)
    return read


def find_key(kind: str, typed: str, known: Collection[str], where: str) -> str:
    """The name that a value is given under. Names are compared without hyphens, so `will-` would pass for `will`."""
    if typed in known:
        return typed
    if adjusts(str(typed)):
        raise InvalidInput(f"{quoted(f'{typed}=')} has no value to adjust here. Give the value itself.")
    return find_name(kind, typed, known, where)


def adjusts(key: str) -> bool:
    return key.endswith(("+", "-"))


def read_value(field: Field, value: object) -> Any:
    try:
        return _READERS[field.kind](field, value)
    except InvalidInput as error:
        raise InvalidInput(f"{field.name}: {error}") from None


def read_text(value: object) -> str:
    """Free text, such as a note."""
    if not isinstance(value, str | int | float):
        raise InvalidInput(f"{quoted(value)} is not text.")
    text = str(value).strip()
    if len(text) > MAX_TEXT_LENGTH:
        raise InvalidInput(f"Text can be at most {MAX_TEXT_LENGTH:,} characters long.")
    # A lone surrogate, from a terminal in another encoding, cannot be stored.
    return text.encode(errors="replace").decode()


def show_value(value: object) -> str:
    """A value as a user would type it."""
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value)) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def show_values(values: Mapping[str, object]) -> str:
    """Filled-in fields in a few words: 'body mutilated, dark, modifier -2'."""
    words = ((name.replace("_", " "), value) for name, value in values.items())
    return ", ".join(name if value is True else f"{name} {show_value(value)}" for name, value in words)


def value_in_words(value: object) -> str:
    """A value as a page shows it."""
    return ("yes" if value else "no") if isinstance(value, bool) else show_value(value)


def values_in_words(fields: Mapping[str, Field], values: Mapping[str, object]) -> str:
    """Values under their labels: 'Combat reflexes: yes, SP 9'."""

    def in_words(name: str, value: object) -> str:
        label = fields[name].label if name in fields else name
        return f"{label}{':' if isinstance(value, bool | str | tuple | list) else ''} {value_in_words(value)}"

    return ", ".join(in_words(name, value) for name, value in values.items())


def whole_number(value: object) -> int | None:
    """The number in `-2`, `14.0` or a spreadsheet's `1.4E+01`, if that is what the value is."""
    text = re.sub(r"^([+-]) ", r"\1", plain_text(str(value)))
    if _SCIENTIFIC.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        return int(number) if number == int(number) else None
    return int(match[1]) if (match := _WHOLE_NUMBER.fullmatch(text)) else None


@lru_cache(maxsize=64)
def parse_fraction(written: str) -> Fraction:
    """A share of a whole: `1/3`, `0.5` or `50%`."""
    text = plain_text(written).replace(" ", "").replace(",", ".").replace("\u2044", "/")
    if _FRACTION.fullmatch(number := text.removesuffix("%")):
        share = Fraction(number) / (1 if number == text else 100)
        if 0 < share <= 1:
            return share
    raise InvalidInput(f"{quoted(written)} is not a share above 0 and up to 1. Write it like 1/3, 0.5 or 50%.")


def describe_field(field: Field) -> str:
    """Its help, followed by what it takes."""
    about, takes = field.about, []
    if field.choices:
        takes.append(" | ".join(map(str, field.choices)))
    elif field.kind == "number" and about.high < MAX_NUMBER:
        takes.append(f"{about.low} to {about.high}")
    if field.required:
        takes.append("required")
    elif about.follows or field.default:
        takes.append(f"default: {about.follows or show_value(field.default)}")
    return f"{about.help} [{'; '.join(takes)}]" if takes else about.help


def _flag(field: Field, value: object) -> bool:
    flag = _FLAGS.get(read_text(value).lower())
    if flag is None:
        raise InvalidInput(f"{quoted(value)} is not true or false.")
    return flag


def _number(field: Field, value: object) -> int:
    if (number := whole_number(value)) is None:
        raise InvalidInput(f"{quoted(value)} is not a whole number.")
    if not field.about.low <= number <= field.about.high:
        raise InvalidInput(f"{number} is out of range. Give {field.about.low} to {field.about.high}.")
    return number


def _choice(field: Field, value: object) -> str | int:
    choices = {str(choice): choice for choice in field.choices}
    text = read_text(value)
    if (number := whole_number(text)) is not None:
        # Matched here because names are compared without their hyphens, and -3 is not 3.
        if number in field.choices:
            return number
        raise InvalidInput(f"{text} is not one of {', '.join(choices)}.")
    return choices[find_name("choice", text, choices)]


def _duration(field: Field, value: object) -> str:
    text = read_text(value)
    parse_duration(text, round_length=1)
    return text


def _dice(field: Field, value: object) -> str | int:
    text = read_text(value)
    dice = parse_dice(text if (number := whole_number(text)) is None else number)
    return str(dice) if dice.count else _number(field, dice.add)


def _list(field: Field, value: object) -> tuple[str | Listed, ...]:
    if isinstance(value, Mapping):
        held = {name: detail for name, detail in value.items() if detail is not False}
        items: list[object] = [
            name if detail is True or detail is None else f"{name} {detail}" for name, detail in held.items()
        ]
    elif isinstance(value, list | tuple):
        items = list(value)
    else:
        items = [text for text in _LIST_SEPARATOR.split(read_text(value)) if folded(text) not in ("", "none")]
    if len(items) > MAX_LIST_LENGTH:
        raise InvalidInput(f"A list can hold at most {MAX_LIST_LENGTH:,} items.")
    return tuple(_listed(field.item, item) if field.item else read_text(item) for item in items)


def _listed(kind: type[Listed], item: object) -> Listed:
    if not isinstance(item, Mapping | Listed):
        return kind.parse(read_text(item))
    try:
        return msgspec.convert(msgspec.to_builtins(item), kind)
    except msgspec.ValidationError as error:
        raise InvalidInput(f"{quoted(item)} is not a {public_name(kind)}: {error}.") from None


_READERS: dict[Kind, Callable[[Field, object], Any]] = {
    "flag": _flag,
    "number": _number,
    "choice": _choice,
    "text": lambda field, value: read_text(value),
    "duration": _duration,
    "dice": _dice,
    "loss": lambda field, value: str(parse_loss(read_text(value))),
    "fraction": lambda field, value: str(parse_fraction(read_text(value))),
    "list": _list,
}
