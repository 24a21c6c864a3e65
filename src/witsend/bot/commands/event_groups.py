"""A slash command for each event, made from its declaration: `/stability fear`, `/stability-recovery rest`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from keyword import iskeyword
from typing import Any

import discord
from discord import app_commands

from witsend.bot.channel.game import Seat
from witsend.bot.commands.events import HOW, MORE, WHO, common_first, run_event
from witsend.bot.interactions.option_text import matching, suggest_settings
from witsend.bot.interactions.slash import Command, Option, SeatFinder
from witsend.bot.messages.pages import MOST_OPTIONS, Page, clipped
from witsend.core.errors import Refused
from witsend.core.events import Event
from witsend.core.fields import Field, fields_of, summary_of
from witsend.core.names import public_name
from witsend.core.ordeals import OrdealSwitch
from witsend.core.rule_set import AnyRuleSet

_COMMAND_LENGTH = 8_000
_NAME = re.compile(r"[-_a-z0-9]{1,32}")
_OWN_OPTIONS = {option.name for option in (WHO, MORE, *HOW)}


def event_groups(
    rules: AnyRuleSet, seat_of: SeatFinder, tree: app_commands.CommandTree[discord.Client]
) -> Iterator[app_commands.Group]:
    """One for each kind of event. What Discord has no room for, or cannot spell, is left to /do and `more`."""
    groups: dict[str, app_commands.Group] = {}
    for event in common_first(rules):
        name = f"{rules.name}-{event.group}".removesuffix("-")
        if issubclass(event, OrdealSwitch) or not (_NAME.fullmatch(name) and _NAME.fullmatch(public_name(event))):
            continue
        description = clipped(f"{rules.title}: {event.group or 'events'}")
        group = groups.setdefault(name, app_commands.Group(name=name, description=description))
        built = _event_command(rules, event).built(seat_of)
        if _has_room(group.to_dict(tree), built.to_dict(tree)):
            group.add_command(built)
    return (group for group in groups.values() if group.commands)


def _event_command(rules: AnyRuleSet, event: type[Event]) -> Command:
    def run(seat: Seat, /, **options: Any) -> list[Page]:
        # Commands are offered in every channel, and two rule sets can have events of the same name.
        if (in_use := seat.campaign().rules.name) != rules.name:
            raise Refused(f"The campaign in this channel uses the {in_use} rules. Use /{in_use} or /do.")
        return run_event(seat, public_name(event), **options)

    fields = fields_of(event)
    more = replace(MORE, suggest=lambda seat, typed, others: suggest_settings(typed, fields))
    offered = [field for field in fields.values() if (field.required or field.about.common) and _is_free(field.name)]
    own = map(_option, offered[: MOST_OPTIONS - len(_OWN_OPTIONS)])
    return Command(public_name(event), summary_of(event) or public_name(event), (WHO, *own, more, *HOW), run)


def _is_free(name: str) -> bool:
    """discord.py takes an option's name from a parameter, so it has to suit Python too."""
    return bool(_NAME.fullmatch(name)) and name.isidentifier() and not iskeyword(name) and name not in _OWN_OPTIONS


def _option(field: Field) -> Option:
    """The library checks every value again, alike for each front end."""
    about, described = field.about, field.about.help or field.label
    if about.skills or about.names_character or about.picks_from or about.suggestions:
        return Option(field.name, described, str, field.required, suggest=partial(_suggest_value, field))
    types = {"flag": bool, "number": app_commands.Range[int, about.low, about.high]}
    choices = tuple(map(str, field.choices)) if len(field.choices) <= MOST_OPTIONS else ()
    return Option(field.name, described, types.get(field.kind, str), field.required, choices)


def _suggest_value(field: Field, seat: Seat, typed: str, others: Mapping[str, Any]) -> list[str]:
    state = seat.campaign().state()
    if field.about.skills or field.about.names_character:
        return matching(typed, state.characters)
    sheets = (character.sheet for character in state.characters.values())
    return matching(typed, state.rules.suggestions(field, sheets, state.roll_tables))


def _has_room(group: Mapping[str, Any], subcommand: Mapping[str, Any]) -> bool:
    return len(group["options"]) < MOST_OPTIONS and _length(group) + _length(subcommand) <= _COMMAND_LENGTH


def _length(part: Mapping[str, Any]) -> int:
    """As Discord counts it."""
    inner = (*part.get("options", ()), *part.get("choices", ()))
    return sum(len(str(part.get(key, ""))) for key in ("name", "description", "value")) + sum(map(_length, inner))
