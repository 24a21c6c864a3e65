"""`/adventure` and `/next`: playing an adventure step by step. Only the GM sees what is coming."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import discord
from msgspec import structs

from witsend.bot.channel.game import Seat
from witsend.bot.commands.events import AUDIENCES, SEEN_BY, WHO
from witsend.bot.commands.forecast import forecast_pages
from witsend.bot.interactions.option_text import matching, read_party
from witsend.bot.interactions.respond import insist_on_gm, outcome
from witsend.bot.interactions.slash import File, Option, command
from witsend.bot.messages.pages import MOST_ROWS, Page, bold, button, paged, plain
from witsend.core.errors import Refused
from witsend.core.game_time import format_duration
from witsend.core.values.assignments import read_assignments, split_assignments
from witsend.table import NameTaken, Report
from witsend.table.adventures import (
    NextEvent,
    PickWanted,
    Playthrough,
    UpNext,
    WayWanted,
    outline,
    particulars,
    standing_rules,
)
from witsend.table.state.adventures import Cue

_MARKS = {"played": "✓", "passed": "✗", "next": "▶", "ahead": "·"}
_INDENT = "\u2003"  # Discord drops ordinary spaces at the start of a line
_BUTTONS_IN_A_ROW = 5


def _suggest_title(seat: Seat, typed: str, others: Mapping[str, Any]) -> list[str]:
    return matching(typed, (one.title for one in seat.campaign().adventures.all()))


def _suggest_way(seat: Seat, typed: str, others: Mapping[str, Any]) -> list[str]:
    up = seat.campaign().adventures.find(others.get("adventure", "")).up_next
    return matching(typed, (way.label for way in up.ways)) if isinstance(up, WayWanted) else []


_TITLE = Option("adventure", "Default: the one last loaded, edited or played", suggest=_suggest_title)


@command(
    "adventure",
    _TITLE,
    Option("load", "A scenario file to keep in the campaign", discord.Attachment),
    Option("replace", "The file takes the place of an adventure with its title", bool),
    Option("restart", "Go back to its first step", bool),
)
def adventure(
    seat: Seat, adventure: str = "", load: File | None = None, replace: bool = False, restart: bool = False
) -> list[Page]:
    """Show an adventure and what comes next in it, or load one. Only you see it."""
    campaign = seat.campaign()
    if load:
        from witsend.planning.adventures.files import load_adventures  # brings in the YAML library

        try:
            (loaded,), _ = load_adventures(campaign, [load], replace=replace)
        except NameTaken as taken:
            raise Refused(f"{taken} Repeat this with `replace` to replace it.") from None
        key = loaded.key
    else:
        key = campaign.adventures.find(adventure).adventure.key
        if restart:
            campaign.adventures.restart(key)
    playthrough = campaign.adventures.get(key)
    steps = (f"{_INDENT * line.depth}{_MARKS[line.status]} {plain(line.text)}" for line in outline(playthrough))
    lines = [f"### {plain(playthrough.adventure.title)}", *steps, *map(plain, standing_rules(playthrough))]
    return [*paged(lines), *_up_next(seat, playthrough)]


@command(
    "next",
    Option("way", "The way that they took, or how many times. Default: roll it", suggest=_suggest_way),
    replace(WHO, help="In place of those whom the plan names or has drawn"),
    Option("more", "Fields in place of the step's: name=value or Ada:name=value"),
    Option("ask", "Let players roll", bool),
    Option("dice", "Real dice: Ada=14,Bram=9"),
    SEEN_BY,
    Option("title", "What players see it called. They never see its label"),
    _TITLE,
)
def next_(
    seat: Seat, adventure: str = "", way: str = "", who: str = "", more: str = "", seen_by: str = "", **how: Any
) -> list[Page]:
    """Do what comes next in the adventure, with changes of your own."""
    adventures = seat.campaign().adventures
    playthrough = adventures.find(adventure)
    up, names = _insist_on_next(playthrough), read_party(who, playthrough.state)
    if way:
        return _after(seat, up, adventures.decide(up.cue, way))
    fields, exceptions = read_assignments(split_assignments(more))
    if isinstance(up, NextEvent):
        how.setdefault("ask", seen_by != "GM" and not up.takes_time)
    audience = AUDIENCES.get(seen_by)
    return _after(
        seat, up, adventures.play(up.cue, *names, fields=fields, exceptions=exceptions, audience=audience, **how)
    )


async def press(seat: Seat, subject: str) -> list[Page]:
    """Any of the buttons under what comes next."""
    insist_on_gm(seat)
    key, step, moves, action = subject.split(".")
    if action == "odds":
        return await forecast_pages(seat, key)
    return await asyncio.to_thread(_move, seat, Cue(key, step, int(moves)), action)


def _move(seat: Seat, offered: Cue, action: str) -> list[Page]:
    """`offered` is the cue as it was when the button was sent, so that an old one is refused."""
    adventures, key = seat.campaign().adventures, offered.adventure
    if action == "look":
        return _up_next(seat, adventures.get(key))
    up = _insist_on_next(adventures.get(key))
    cue = structs.replace(offered, set_off_by=up.cue.set_off_by)  # a name may be too long for a button's id
    match action:
        case "roll" | "ask":
            report = adventures.play(cue, ask=action == "ask")
        case "secret":
            report = adventures.play(cue, audience="gm")
        case "skip":
            report = adventures.skip(cue)
        case "wait":
            report = adventures.wait(key)
        case way:
            report = adventures.decide(cue, way)
    return _after(seat, up, report)


def _insist_on_next(playthrough: Playthrough) -> UpNext:
    if not playthrough.up_next:
        raise Refused(f"{playthrough.adventure.title}: {playthrough.summary} `/adventure` can restart it.")
    return playthrough.up_next


def _after(seat: Seat, up: UpNext, report: Report) -> list[Page]:
    return [*outcome(seat, report), *_up_next(seat, seat.campaign().adventures.get(up.cue.adventure))]


def _up_next(seat: Seat, playthrough: Playthrough) -> list[Page]:
    def offer(label: str, action: object, *, main: bool = False) -> discord.ui.Button[Any]:
        step = playthrough.up_next.cue.step if playthrough.up_next else ""
        subject = f"{playthrough.adventure.key}.{step}.{playthrough.progress.moves}.{action}"
        return button(label, seat.binding.button_id("adventure", subject), main=main)

    if playthrough.waiting_for:
        return paged([plain(playthrough.summary)], [offer("What next?", "look", main=True)])
    if not (up := playthrough.up_next):
        return paged([plain(playthrough.summary)])
    lines = [f"Next: {bold(up.heading)}", plain(up.prompt)]
    if isinstance(up, NextEvent):
        lines[1:1] = filter(None, [plain(particulars(up.step, playthrough.state))])
        playing = [
            offer("Ask for rolls", "ask", main=True),
            offer("Roll for them", "roll"),
            offer("In secret", "secret"),
        ]
        moves = [*(playing if up.taking_part else ()), offer("Skip it", "skip")]
    elif isinstance(up, WayWanted):
        ways = (offer(str(way), number, main=way is up.foregone) for number, way in enumerate(up.ways, 1))
        moves = [*(() if up.foregone else [offer("Roll for it", "roll", main=True)]), *ways]
    else:
        moves = [offer("Keep that" if isinstance(up, PickWanted) else "Roll for it", "roll", main=True)]
    others = [offer("Odds of what is left", "odds")]
    if playthrough.gap_is_due:
        others.append(offer(f"Wait {format_duration(playthrough.gap)}", "wait"))
    rows = [moves[start : start + _BUTTONS_IN_A_ROW] for start in range(0, len(moves), _BUTTONS_IN_A_ROW)]
    pages = paged([*lines, "*`/next` takes another way or victim, and real dice.*"])
    pages[-1].rows = [*rows[: MOST_ROWS - 1], others]
    return pages
