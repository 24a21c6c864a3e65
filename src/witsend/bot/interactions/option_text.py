"""Reading the options that take free text, and suggesting how to go on with them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from witsend.bot.channel.game import Seat
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Field
from witsend.core.names import folded
from witsend.core.values.assignments import Assignments, read_assignments, split_assignments
from witsend.table.state.current import EVERYONE, State


def read_settings(text: str) -> Assignments:
    """`heat modifier=-2 Ada:victim=loved`. A name by itself is a yes."""
    return read_assignments(split_assignments(text))


def read_pairs(text: str) -> dict[str, Any]:
    shared, exceptions = read_settings(text)
    if exceptions:
        raise InvalidInput(f"Nothing here can be given for one character. Leave out {quoted(min(exceptions))}.")
    return shared


def read_names(text: str, known: Iterable[str]) -> list[str]:
    """Names are separated by commas, unless the comma is part of one."""
    with_commas = sorted((name for name in known if "," in name), key=len, reverse=True)
    pattern = "|".join([*(f"-?{re.escape(name)}" for name in with_commas), r"[^,\s][^,]*"])
    return [name.strip() for name in re.findall(pattern, text, re.IGNORECASE)]


def read_party(text: str, state: State) -> list[str]:
    """As `read_names`, where a minus leaves someone out: `all, -Bram`, or just `-Bram`."""
    names = read_names(text, state.characters)
    minus = [name for name in names if name.startswith("-") and name not in state.characters]
    if not minus:
        return names
    left_out = {state.character(name).name for name in minus}
    party = state.party([name for name in names if name not in minus] or [EVERYONE])
    if not (left := [one.name for one in party if one.name not in left_out]):
        raise InvalidInput("That leaves nobody. Leave fewer out.")
    return left


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Those that start with it, and then those that hold it."""
    wanted = folded(typed)
    found = [name for name in names if wanted in folded(name)]
    return sorted(found, key=lambda name: not folded(name).startswith(wanted))


def suggest_character(seat: Seat, typed: str, others: Mapping[str, Any]) -> list[str]:
    return matching(typed, seat.campaign().status().characters)


def suggest_party(seat: Seat, typed: str, others: Mapping[str, Any]) -> Iterator[str]:
    """What was typed, with its last name completed."""
    earlier, comma, last = typed.rpartition(",")
    characters = seat.campaign().status().characters
    named = set(map(folded, read_names(earlier, characters)))
    start = f"{earlier}, " * bool(comma) + "-" * last.strip().startswith("-")
    names = characters if start else [EVERYONE, *characters]
    return (start + name for name in matching(last, names) if folded(name) not in named)


def suggest_settings(typed: str, fields: Mapping[str, Field]) -> Iterator[str]:
    """What was typed, with its last field completed."""
    last = re.split(r"[\s,;:]", typed)[-1]
    start = typed.removesuffix(last)
    name, equals, _ = last.partition("=")
    if equals and name in fields:
        endings = [f"{name}={choice}" for choice in fields[name].choices]
    else:
        endings = [name if field.kind == "flag" else f"{name}=" for name, field in fields.items()]
    return (start + ending for ending in matching(last, endings))
