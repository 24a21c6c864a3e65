"""Commands that take an event: one made from each declaration, and `/do` and `/odds` for any event or saved horror."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from witsend.bot.channel.game import Seat
from witsend.bot.interactions.option_text import (
    matching,
    read_pairs,
    read_party,
    read_settings,
    suggest_party,
    suggest_settings,
)
from witsend.bot.interactions.respond import outcome
from witsend.bot.interactions.slash import Command, Option, SeatFinder, command
from witsend.bot.messages.layout import odds_lines
from witsend.bot.messages.pages import MOST_OPTIONS, Page, paged
from witsend.core.assignments import add_once
from witsend.core.errors import Refused
from witsend.core.events import Event
from witsend.core.fields import Field, fields_of, summary_of
from witsend.core.names import public_name
from witsend.core.rule_set import AnyRuleSet
from witsend.table.play.requests import read_event
from witsend.table.state.current import EVERYONE, Audience
from witsend.table.views.event_odds import SECONDS_FOR_ODDS

AUDIENCES: dict[str, Audience] = {"table": "table", "player": "player", "GM": "gm"}

_COMMAND_LENGTH = 8_000


def _suggest_event(seat: Seat, typed: str, others: Mapping[str, Any]) -> list[str]:
    state = seat.campaign().state()
    return matching(typed, [*state.horrors, *map(public_name, _common_first(state.rules))])


def _suggest_more(seat: Seat, typed: str, others: Mapping[str, Any]) -> Iterator[str]:
    state = seat.campaign().state()
    _, horror = read_event(state, others.get("event", ""), {})
    return suggest_settings(typed, fields_of(state.rules.event_type(horror.event)))


WHO = Option("who", "Ada, Bram or all, -Cleo. Default: all", suggest=suggest_party)
SEEN_BY = Option("seen_by", "Default: the table", choices=tuple(AUDIENCES))
_EVENT = Option("event", "An event or a saved horror", required=True, suggest=_suggest_event)
_MORE = Option("more", "Any field: name=value or Ada:name=value", suggest=_suggest_more)
_CHOOSE = Option("choose", "Make choices beforehand: choice=answer")
_HOW = (
    Option("ask", "Let players roll", bool),
    Option("dice", "Real dice: 14,9"),
    SEEN_BY,
    Option("note", "For your log"),
)


def _run(
    seat: Seat,
    event: str,
    /,
    who: str = EVERYONE,
    more: str = "",
    choose: str = "",
    ask: bool | None = None,
    dice: str = "",
    seen_by: str = "table",
    note: str = "",
    **fields: Any,
) -> list[Page]:
    state, audience = seat.campaign().state(), AUDIENCES[seen_by]
    shared, exceptions = read_settings(more)
    add_once(fields, shared)
    if ask is None:
        # Nobody can be asked about a secret, and weeks of rest can call for dozens of rolls.
        _, horror = read_event(state, event, {})
        ask = audience != "gm" and not state.rules.event_type(horror.event).takes_time
    report = seat.campaign().do(
        event,
        *read_party(who, state),
        fields=fields,
        exceptions=exceptions,
        dice=dice,
        choose=read_pairs(choose),
        ask=ask,
        audience=audience,
        note=note,
    )
    return outcome(seat, report)


@command("do", _EVENT, WHO, _MORE, *_HOW, _CHOOSE)
def do(seat: Seat, event: str, **options: Any) -> list[Page]:
    """Put characters through a saved horror or any event."""
    return _run(seat, event, **options)


@command("odds", _EVENT, WHO, _MORE, _CHOOSE)
def odds(seat: Seat, event: str, who: str = EVERYONE, more: str = "", choose: str = "") -> list[Page]:
    """Show the exact chances of an event, and change nothing."""
    state, (fields, exceptions) = seat.campaign().state(), read_settings(more)
    party = read_party(who, state)
    chances = seat.campaign().odds(
        event, *party, fields=fields, exceptions=exceptions, choose=read_pairs(choose), patience=SECONDS_FOR_ODDS
    )
    return paged(odds_lines(chances))


def event_groups(
    rules: AnyRuleSet, seat_of: SeatFinder, tree: app_commands.CommandTree[discord.Client]
) -> list[app_commands.Group]:
    """`/stability fear` and so on. The rarer events that one command has no room for go under `/stability-2`."""
    groups: list[app_commands.Group] = []
    for event in _common_first(rules):
        built = _event_command(rules, event).built(seat_of)
        if not groups or not _has_room(groups[-1].to_dict(tree), built.to_dict(tree)):
            name = f"{rules.name}-{len(groups) + 1}" if groups else rules.name
            groups.append(app_commands.Group(name=name, description=f"Events of the {rules.name} rules"))
        groups[-1].add_command(built)
    return groups


def _event_command(rules: AnyRuleSet, event: type[Event]) -> Command:
    def run(seat: Seat, /, **options: Any) -> list[Page]:
        # Commands are offered in every channel, and two rule sets can have events of the same name.
        if (in_use := seat.campaign().rules) is not rules:
            raise Refused(f"The campaign in this channel uses the {in_use.name} rules. Use /{in_use.name} or /do.")
        return _run(seat, public_name(event), **options)

    fields = fields_of(event)
    more = replace(_MORE, suggest=lambda seat, typed, others: suggest_settings(typed, fields))
    taken = {option.name for option in (WHO, more, *_HOW)}
    offered = [field for field in fields.values() if (field.required or field.about.common) and field.name not in taken]
    own = map(_option, offered[: MOST_OPTIONS - len(taken)])
    return Command(public_name(event), summary_of(event), (WHO, *own, more, *_HOW), run)


def _option(field: Field) -> Option:
    """The library checks every value again, alike for each front end."""
    about = field.about
    types = {"flag": bool, "number": app_commands.Range[int, about.low, about.high]}
    choices = tuple(map(str, field.choices)) if len(field.choices) <= MOST_OPTIONS else ()
    return Option(field.name, about.help, types.get(field.kind, str), field.required, choices)


def _common_first(rules: AnyRuleSet) -> list[type[Event]]:
    return sorted(rules.events, key=lambda event: not event.common)


def _has_room(group: Mapping[str, Any], subcommand: Mapping[str, Any]) -> bool:
    return len(group["options"]) < MOST_OPTIONS and _length(group) + _length(subcommand) <= _COMMAND_LENGTH


def _length(part: Mapping[str, Any]) -> int:
    """As Discord counts it."""
    inner = (*part.get("options", ()), *part.get("choices", ()))
    return sum(len(str(part.get(key, ""))) for key in ("name", "description", "value")) + sum(map(_length, inner))
