"""What an amendment asks for, and the command that it makes of an old one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs, to_builtins

from witsend.core.errors import InvalidInput
from witsend.core.fields import fields_of
from witsend.core.names import folded
from witsend.core.values import adjusts, read_text
from witsend.table.commands.edits import edited, without_defaults
from witsend.table.commands.overrides import Set, tracked_fields
from witsend.table.commands.party import Add
from witsend.table.log.entries import AnyCommand
from witsend.table.play.do import Do
from witsend.table.play.requests import as_stored, read_audience, several, with_exceptions, with_names_read
from witsend.table.play.typed_dice import TypedDice
from witsend.table.state.current import Audience, State


class Amendment(Struct, frozen=True, kw_only=True):
    """What should have been. Whatever is left out stays as it was."""

    strike: bool = False
    """It never happened. Amending a struck entry without this brings it back."""
    who: str | Sequence[str] = ()
    keep_dice: bool = False
    """Those newly in `who` take over the dice of those no longer in it, in order."""
    fields: Mapping[str, object] = {}
    exceptions: Mapping[str, Mapping[str, object]] = {}
    """Fields for single characters. An empty text takes one away."""
    rolls: Mapping[str, str | int | None] = {}
    """New dice, or None to roll again, for 'Ada' (her own first roll), 'Ada:2' (her second), 'Ada:breakdown', or
    'Ada:2:1' (the first die of her second roll)."""
    luck: bool = False
    """The rolls are replaced because a player spent something on it, and not because of a slip."""
    choose: Mapping[str, object] = {}
    audience: Audience | None = None
    title: str | None = None
    dice: TypedDice = ()
    """For rolls that are newly needed."""
    roll_missing: bool = False
    """Make the newly needed rolls, rather than leave them pending."""
    seed: int | None = None
    """Use the same for a preview and the amendment itself, and both roll alike."""
    why: str = ""


def corrected_command(command: AnyCommand, then: State, amendment: Amendment) -> AnyCommand:
    """`then` is the state just before the command."""
    if amendment.luck and not amendment.rolls:
        raise InvalidInput("Luck is spent on a roll. Say whose roll is made again.")
    wanted: dict[str, Any] = {
        "who": amendment.who and tuple(character.name for character in then.party(several(amendment.who))),
        "fields": amendment.fields,
        "exceptions": amendment.exceptions,
        "audience": amendment.audience and read_audience(amendment.audience),
    }
    wanted = {part: value for part, value in wanted.items() if value}
    if lacking := [part for part in wanted if part not in command.__struct_fields__]:
        raise InvalidInput(f"That entry ({command.title}) has no '{lacking[0]}' to amend.")
    if isinstance(command, Do):
        called = command.called if amendment.title is None else read_text(amendment.title)
        return _corrected_event(structs.replace(command, called=called), then, wanted, amendment.choose)
    if amendment.title:
        raise InvalidInput(f"That entry ({command.title}) is not an event, so it has no title to amend.")
    if isinstance(command, Add | Set) and amendment.fields:
        edits = as_stored(amendment.fields)
        edits = _as_values(command, then, edits) if isinstance(command, Add) else edits
        wanted["fields"] = _laid_over(command.fields, edits)
    return structs.replace(command, **wanted)


def with_values_read(command: AnyCommand, then: State) -> AnyCommand:
    """With each typed value under its field's own name and in its type, so that a form shows 'false' as unticked."""
    if not isinstance(command, Add | Set):
        return command
    fields = fields_of(then.rules.sheet_type) | tracked_fields(then)
    values: dict[str, Any] = {}
    for key, typed in command.fields.items():
        read = {key: typed}
        with suppress(InvalidInput):  # a counter of one character's own, such as a Bond
            read = read if adjusts(key) or typed in (None, "") else edited(fields, {}, read)
        values |= read
    return structs.replace(command, fields=to_builtins(values))


def _laid_over(old: Mapping[str, Any], edits: Mapping[str, Any]) -> dict[str, Any]:
    """An edit takes the place of the old one of its field, but `sp-=1` after `sp=8` adjusts that value."""

    def replaces(new_key: str, old_key: str) -> bool:
        same_field = folded(new_key.rstrip("+")) == folded(old_key.rstrip("+"))
        return same_field and (adjusts(old_key) or not adjusts(new_key))

    return {key: value for key, value in old.items() if not any(replaces(new, key) for new in edits)} | dict(edits)


def _as_values(add: Add, then: State, edits: dict[str, Any]) -> dict[str, Any]:
    """With each adjustment turned into the value that it gives, since a new character takes only values."""
    adjustments = {key: value for key, value in edits.items() if adjusts(key)}
    values = {key: None if value == "" else value for key, value in edits.items() if not adjusts(key)}
    if not adjustments:
        return values
    rules = then.rules
    _, sheet, mind = rules.new_character(_laid_over(add.fields, values), then.options)
    fields = rules.counter_fields(mind) | fields_of(rules.sheet_type)
    now = rules.counters_of(mind) | structs.asdict(sheet)
    return _laid_over(values, as_stored(edited(fields, now, adjustments, f"on a {rules.name} sheet")))


def _corrected_event(do: Do, then: State, wanted: Mapping[str, Any], choose: Mapping[str, object]) -> Do:
    declared = fields_of(then.rules.event_type(do.event))
    now = {name: field.default for name, field in declared.items()} | do.fields
    edits = with_names_read(then, do.event, wanted.get("fields", {}))
    fields = without_defaults(do.fields | edited(declared, now, edits, f"in {do.event}"))
    who = wanted.get("who", do.who)
    return structs.replace(
        do,
        who=who,
        busy=tuple(name for name in do.busy if name not in who),
        fields=to_builtins(fields),
        exceptions=with_exceptions(then, do.event, who, do.exceptions, wanted.get("exceptions", {})),
        choices=do.choices | then.read_choices(choose),
        audience=wanted.get("audience", do.audience),
    )
