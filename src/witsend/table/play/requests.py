"""Turning what a caller asks for into a command, with every name resolved and every value checked."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, cast, get_args

from msgspec import MsgspecError, json, structs, to_builtins

from witsend.core.errors import InvalidInput, Refused, UnknownName, quoted
from witsend.core.events import Event
from witsend.core.fields import fields_of
from witsend.core.names import find_name, folded, names_starting, public_name
from witsend.core.values import find_key, read_values
from witsend.table.commands.horrors import horror_of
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


def read_audience(typed: str) -> Audience:
    return cast(Audience, find_name("audience", typed, get_args(Audience)))


def read_event(state: State, event: Event | str, fields: Mapping[str, object]) -> tuple[str, Horror]:
    """The name of the saved horror that was meant, if any, and its event with `fields` laid over it.

    An empty text takes a saved value away.
    """
    saved_as = ""
    if isinstance(event, Event):
        horror = horror_of(state.rules, event)
        horror = structs.replace(horror, fields=with_names_read(state, horror.event, horror.fields))
    elif folded(event) in (folded(public_name(kind)) for kind in state.rules.events):
        horror = Horror(public_name(state.rules.event_type(event)), {})
    elif names_starting(event, state.horrors):
        saved_as, _ = state.horror(event)
        horror = state.horrors[saved_as]
    else:
        known = [*map(public_name, state.rules.events), *state.horrors]
        raise UnknownName("event or saved horror", event, known, f"in this {state.rules.name} campaign")
    return saved_as, structs.replace(horror, fields=_with_fields(state, horror.event, horror.fields, fields))


def read_horror(
    state: State,
    event: Event | str,
    fields: Mapping[str, object],
    exceptions: Exceptions,
    choose: Mapping[str, object],
    audience: Audience | None,
) -> Horror:
    """A horror to save: an event, or a saved horror with these laid over it."""
    _, horror = read_event(state, event, fields)
    return structs.replace(
        horror,
        exceptions=with_exceptions(state, horror.event, state.characters, horror.exceptions, exceptions),
        choices=_with_choices(state, horror.choices, choose),
        audience=horror.audience if audience is None else read_audience(audience),
    )


def read_exceptions(state: State, event: str, who: Sequence[str], exceptions: Exceptions) -> dict[str, dict[str, Any]]:
    return with_exceptions(state, event, who, {}, exceptions)


def with_exceptions(
    state: State, event: str, who: Collection[str], old: Exceptions, new: Exceptions
) -> dict[str, dict[str, Any]]:
    """The old exceptions of those in `who`, with the new laid over them. An empty text takes one away."""
    read = {name: dict(fields) for name, fields in old.items() if name in who}
    for typed, fields in new.items():
        name = state.character(typed).name
        if name not in who:
            raise InvalidInput(f"There is an exception for {name}, who is not in this event. Name them, or drop it.")
        read[name] = _with_fields(state, event, read.get(name, {}), fields)
    return {name: fields for name, fields in read.items() if fields}


def with_names_read(state: State, event: str, fields: Mapping[str, object]) -> dict[str, Any]:
    """With a skill level in place of each helper who is named, and any other character's name in full."""
    naming = {
        folded(name) for name, one in fields_of(state.rules.event_type(event)).items() if one.about.names_character
    }
    sheets = {name: character.sheet for name, character in state.characters.items()}
    return {
        key: state.character(str(value)).name if value and folded(key) in naming else value
        for key, value in state.rules.with_helpers(event, fields, sheets).items()
    }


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
        exceptions=with_exceptions(state, horror.event, names, horror.exceptions, exceptions),
        busy=tuple(character.name for character in busy),
        horror=saved_as,
        choices=_with_choices(state, horror.choices, choose),
        audience=horror.audience,
        salt=os.urandom(8).hex(),
    )


def _with_fields(state: State, event: str, old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, Any]:
    declared, where = fields_of(state.rules.event_type(event)), f"in {event}"
    emptied = {find_key("field", key, declared, where) for key, value in new.items() if value == ""}
    given = with_names_read(state, event, {key: value for key, value in new.items() if value != ""})
    read: dict[str, Any] = to_builtins(read_values(declared, given, where))
    return {name: value for name, value in old.items() if name not in emptied} | read


def _with_choices(state: State, old: Mapping[str, str], new: Mapping[str, object]) -> dict[str, str]:
    emptied = {folded(name) for name, answer in new.items() if answer == ""}
    kept = {name: answer for name, answer in old.items() if folded(name) not in emptied}
    return kept | state.read_choices({name: answer for name, answer in new.items() if answer != ""})


def _still_pending(busy: Iterable[Character]) -> str:
    owed = (f"{one.name} ({one.standing.pause.question.purpose})" for one in busy if one.standing.pause)
    return f"Still pending: {', '.join(owed)}. Answer or undo that before they take a new event."
