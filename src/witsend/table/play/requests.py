"""Turning what a caller asks for into a command, with every name resolved and every value checked."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast, get_args

from msgspec import MsgspecError, json, to_builtins

from witsend.core.errors import InvalidInput, Refused, UnknownName, quoted
from witsend.core.events import Event
from witsend.core.fields import fields_of
from witsend.core.names import find_name, folded, names_starting, public_name
from witsend.core.values import read_values
from witsend.table.commands.setup import horror_of
from witsend.table.play.do import Do
from witsend.table.state.current import EVERYONE, Audience, Character, Horror, State

Exceptions = Mapping[str, Mapping[str, object]]
"""Field values for single characters: `{"Ada": {"victim": "loved"}}`."""


def several(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def as_stored(values: Mapping[str, object]) -> dict[str, Any]:
    """As the log will give them back."""
    try:
        stored: dict[str, Any] = json.decode(json.encode(dict(values), enc_hook=str))
    except (TypeError, ValueError, OverflowError, MsgspecError):
        raise InvalidInput(f"{quoted(values)} holds something that is not a number, valid text or a list.") from None
    return stored


def read_event(state: State, event: Event | str, fields: Mapping[str, object]) -> tuple[str, Horror]:
    """The name of the saved horror that was meant, if any, and its event with `fields` laid over it.

    An empty text takes a saved value away.
    """
    saved_as = ""
    if isinstance(event, Event):
        horror = horror_of(state.rules, event)
    elif folded(event) in (folded(public_name(kind)) for kind in state.rules.events):
        horror = Horror(public_name(state.rules.event_type(event)), {})
    elif names_starting(event, state.horrors):
        saved_as, saved = state.horror(event)
        horror = horror_of(state.rules, saved)
    else:
        known = [*map(public_name, state.rules.events), *state.horrors]
        raise UnknownName("event or saved horror", event, known, f"in this {state.rules.name} campaign")
    kept = {name: value for name, value in horror.fields.items() if fields.get(name) != ""}
    given = {name: value for name, value in fields.items() if name in kept or name not in horror.fields}
    return saved_as, Horror(horror.event, kept | _read_fields(state, horror.event, given))


def read_audience(typed: str) -> Audience:
    return cast(Audience, find_name("audience", typed, get_args(Audience)))


def read_exceptions(state: State, event: str, who: Sequence[str], exceptions: Exceptions) -> dict[str, dict[str, Any]]:
    read: dict[str, dict[str, Any]] = {}
    for typed, fields in exceptions.items():
        name = state.character(typed).name
        if name not in who:
            raise InvalidInput(f"There is an exception for {name}, who is not in this event. Name them, or drop it.")
        read[name] = read.get(name, {}) | _read_fields(state, event, fields)
    return read


def request_event(
    state: State,
    event: Event | str,
    who: Sequence[str],
    fields: Mapping[str, object],
    exceptions: Exceptions,
    choose: Mapping[str, object],
) -> Do:
    saved_as, horror = read_event(state, event, fields)
    party = state.party(who)
    busy = [character for character in party if character.underway]
    named = {state.character(typed).name for typed in who if folded(typed) != EVERYONE}
    if len(busy) == len(party) or any(character.name in named for character in busy):
        raise Refused(_still_pending(busy))
    names = [character.name for character in party]
    return Do(
        event=horror.event,
        fields=horror.fields,
        who=tuple(character.name for character in party if not character.underway),
        exceptions=read_exceptions(state, horror.event, names, exceptions),
        busy=tuple(character.name for character in busy),
        horror=saved_as,
        choices=state.read_choices(choose),
        salt=os.urandom(8).hex(),
    )


def _read_fields(state: State, event: str, fields: Mapping[str, object]) -> dict[str, Any]:
    read: dict[str, Any] = to_builtins(read_values(fields_of(state.rules.event_type(event)), fields, f"in {event}"))
    return read


def _still_pending(busy: Iterable[Character]) -> str:
    owed = (f"{one.name} ({one.standing.pause.question.purpose})" for one in busy if one.standing.pause)
    return f"Still pending: {', '.join(owed)}. Answer or undo that before they take a new event."
