"""Values typed as `dark`, `modifier=-2` or `Ada:victim=loved`, in a terminal or in a chat."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from witsend.core.errors import InvalidInput, quoted

# Phones type curly quotes. An apostrophe is left alone, because names have them.
_QUOTED = '["\u201c\u201d][^"\u201c\u201d]*["\u201c\u201d]'
_IN_A_LINE = re.compile(
    rf"""[\s,;]*
    (?:(?P<who>{_QUOTED}|[^\s,;:="]+):\s*)?
    (?P<name>{_QUOTED}|[\w+-]+)
    (?:(?:\s+=\s+|=)(?P<value>{_QUOTED}|[^\s,;"]*))?
    (?:[\s,;]+|$)""",
    re.VERBOSE,
)


class Assignments(NamedTuple):
    shared: dict[str, Any]
    exceptions: dict[str, dict[str, Any]]
    """By character."""


def read_pairs(items: Iterable[str], *, bare: object = None) -> dict[str, Any]:
    """`iq=12` as a mapping. A name by itself takes the value `bare`, where that is allowed."""
    read: dict[str, Any] = {}
    for item in items:
        name, equals, value = (part.strip() for part in item.partition("="))
        if not name or (not equals and bare is None):
            raise InvalidInput(f"{quoted(item)} is not NAME=VALUE. Put quotes around anything that has spaces in it.")
        add_once(read, {name: value if equals else bare})
    return read


def read_assignments(items: Iterable[str]) -> Assignments:
    """Values for everyone, and for the characters named before a colon. A name by itself is a yes."""
    read = Assignments({}, {})
    for item in items:
        before, equals, value = item.partition("=")
        who, colon, name = before.rpartition(":")
        values = read.exceptions.setdefault(who.strip(), {}) if colon else read.shared
        add_once(values, read_pairs([name + equals + value], bare=True))
    return read


def read_exceptions(items: Iterable[str]) -> dict[str, dict[str, Any]]:
    """As `read_assignments`, where each must name a character."""
    shared, exceptions = read_assignments(items)
    if shared:
        raise InvalidInput(f"{quoted(next(iter(shared)))} does not say who. Write it like Ada:victim=loved.")
    return exceptions


def split_assignments(line: str) -> Iterator[str]:
    """The items of a line that no shell has split, without their quotes."""
    line, place = line.strip(), 0
    while place < len(line):
        if not (match := _IN_A_LINE.match(line, place)):
            raise InvalidInput(
                f'{quoted(line[place:])} is not like dark, modifier=-2 or Ada:victim=loved. Put "quotes" around '
                "anything that has spaces in it."
            )
        who = f"{_unquoted(match['who'])}:" if match["who"] else ""
        value = "" if match["value"] is None else f"={_unquoted(match['value'])}"
        yield who + _unquoted(match["name"]) + value
        place = match.end()


def add_once(values: dict[str, Any], more: Mapping[str, Any]) -> None:
    if twice := values.keys() & more.keys():
        raise InvalidInput(f"{quoted(min(twice))} is given twice. Leave one out.")
    values |= more


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text
