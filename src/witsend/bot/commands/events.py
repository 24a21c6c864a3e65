"""Commands that take any event or saved horror by name."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from witsend.bot.channel.game import Seat
from witsend.bot.interactions.option_text import (
    matching,
    read_pairs,
    read_party,
    read_settings,
    suggest_character,
    suggest_party,
    suggest_settings,
)
from witsend.bot.interactions.respond import outcome
from witsend.bot.interactions.slash import Option, command
from witsend.bot.messages.layout import odds_lines
from witsend.bot.messages.pages import Page, paged
from witsend.core.events import Event
from witsend.core.fields import fields_of
from witsend.core.names import public_name
from witsend.core.ordeals import ordeal_event, ordeals_in
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values.assignments import add_once
from witsend.table.play.requests import read_event
from witsend.table.state.current import EVERYONE, Audience
from witsend.table.views.event_odds import SECONDS_FOR_ODDS

AUDIENCES: dict[str, Audience] = {"table": "table", "player": "player", "GM": "gm"}


def common_first(rules: AnyRuleSet) -> list[type[Event]]:
    return sorted(rules.events, key=lambda event: not event.common)


def _suggest_event(seat: Seat, typed: str, others: Mapping[str, Any]) -> list[str]:
    state = seat.campaign().state()
    return matching(typed, [*state.horrors, *map(public_name, common_first(state.rules))])


def _suggest_ordeal(seat: Seat, typed: str, others: Mapping[str, Any]) -> list[str]:
    return matching(typed, ordeals_in(seat.campaign().rules.events))


def _suggest_more(seat: Seat, typed: str, others: Mapping[str, Any]) -> Iterator[str]:
    state = seat.campaign().state()
    _, horror = read_event(state, others.get("event", ""), {})
    return suggest_settings(typed, fields_of(state.rules.event_type(horror.event)))


WHO = Option("who", "Ada, Bram or all, -Cleo. Default: all", suggest=suggest_party)
SEEN_BY = Option("seen_by", "Default: the table", choices=tuple(AUDIENCES))
_EVENT = Option("event", "An event or a saved horror", required=True, suggest=_suggest_event)
MORE = Option("more", "Any field: name=value or Ada:name=value", suggest=_suggest_more)
_CHOOSE = Option("choose", "Make choices beforehand: choice=answer")
HOW = (
    Option("ask", "Let players roll", bool),
    Option("dice", "Real dice: Ada=14,Bram=9"),
    SEEN_BY,
    Option("title", "For the recap"),
    Option("note", "For your log"),
)


def run_event(
    seat: Seat,
    event: str,
    /,
    who: str = EVERYONE,
    more: str = "",
    choose: str = "",
    ask: bool | None = None,
    dice: str = "",
    seen_by: str = "",
    title: str = "",
    note: str = "",
    **fields: Any,
) -> list[Page]:
    seat.refuse_if_paused()
    state, audience = seat.campaign().state(), AUDIENCES.get(seen_by)
    shared, exceptions = read_settings(more)
    add_once(fields, shared)
    if ask is None:
        # Nobody can be asked about a secret, and weeks of rest can call for dozens of rolls.
        _, horror = read_event(state, event, {})
        ask = (audience or horror.audience) != "gm" and not state.rules.event_type(horror.event).takes_time
    report = seat.campaign().do(
        event,
        *read_party(who, state),
        fields=fields,
        exceptions=exceptions,
        dice=dice,
        choose=read_pairs(choose),
        ask=ask,
        audience=audience,
        title=title,
        note=note,
    )
    return outcome(seat, report)


@command("do", _EVENT, WHO, MORE, *HOW, _CHOOSE)
def do(seat: Seat, event: str, **options: Any) -> list[Page]:
    """Put characters through a saved horror or any event."""
    return run_event(seat, event, **options)


@command("odds", _EVENT, WHO, MORE, _CHOOSE)
def odds(seat: Seat, event: str, who: str = EVERYONE, more: str = "", choose: str = "") -> list[Page]:
    """Show the exact chances of an event, and change nothing."""
    state, (fields, exceptions) = seat.campaign().state(), read_settings(more)
    party = read_party(who, state)
    chances = seat.campaign().odds(
        event, *party, fields=fields, exceptions=exceptions, choose=read_pairs(choose), patience=SECONDS_FOR_ODDS
    )
    return paged(odds_lines(chances))


def _ordeal_option(verb: str) -> Option:
    return Option("ordeal", f"Which to {verb}", required=True, suggest=_suggest_ordeal)


@command("begin", _ordeal_option("begin"), WHO, replace(MORE, suggest=None), SEEN_BY)
def begin(seat: Seat, ordeal: str, **options: Any) -> list[Page]:
    """Start an ordeal that stands beside whatever else happens. All time counts towards it."""
    return run_event(seat, public_name(ordeal_event(seat.campaign().rules.events, "begin", ordeal)), **options)


@command("end", _ordeal_option("end"), WHO, SEEN_BY)
def end(seat: Seat, ordeal: str, **options: Any) -> list[Page]:
    """Stop a standing ordeal."""
    return run_event(seat, public_name(ordeal_event(seat.campaign().rules.events, "end", ordeal)), **options)


@command("catch-up", Option("character", "Who is behind the clock", required=True, suggest=suggest_character))
def catch_up(seat: Seat, character: str) -> list[Page]:
    """Rest someone up to the campaign clock, as after a missed night."""
    seat.refuse_if_paused()
    return outcome(seat, seat.campaign().catch_up(character))
