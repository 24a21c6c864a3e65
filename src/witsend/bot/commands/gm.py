"""The GM's bookkeeping: bringing characters in, and putting things right."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from secrets import randbits
from typing import Any

import discord

from witsend.bot.bindings import Proposal
from witsend.bot.channel.game import Seat
from witsend.bot.commands.events import AUDIENCES, SEEN_BY, WHO
from witsend.bot.interactions.option_text import (
    matching,
    read_pairs,
    read_party,
    read_settings,
    suggest_character,
    suggest_settings,
)
from witsend.bot.interactions.respond import insist_on_gm, outcome
from witsend.bot.interactions.slash import File, Option, command
from witsend.bot.messages.layout import report_lines
from witsend.bot.messages.pages import Page, bold, button, paged
from witsend.core.errors import OutOfDate
from witsend.core.fields import fields_of
from witsend.core.game_time import HOUR
from witsend.table import Amendment, Report

_WHY = Option("why", "The reason, for your log")


def _suggest_sheet(seat: Seat, typed: str, others: Mapping[str, Any]) -> Iterator[str]:
    rules = seat.campaign().rules
    return suggest_settings(typed, rules.counter_fields() | fields_of(rules.sheet_type))


def _suggest_condition(seat: Seat, typed: str, others: Mapping[str, Any]) -> list[str]:
    party = read_party(others.get("who", ""), seat.campaign().state())
    views = seat.campaign().status(*party).characters.values()
    return matching(typed, dict.fromkeys(one.name for view in views for one in view.conditions + view.scars))


def _suggest_table(seat: Seat, typed: str, others: Mapping[str, Any]) -> list[str]:
    return matching(typed, seat.campaign().state().roll_tables)


_VALUES = Option("values", "Sheet fields and counters: name=value name=value", suggest=_suggest_sheet)


@command("add", Option("name", "What they are called", required=True), _VALUES, Option("npc", "Yours to play", bool))
def add(seat: Seat, name: str, values: str = "", npc: bool = False) -> list[Page]:
    """Add a character."""
    return outcome(seat, seat.campaign().add(name, read_pairs(values), npc=npc))


@command(
    "import",
    Option("file", "A character sheet, a party, saved horrors or a roll table", discord.Attachment, required=True),
    Option("name", "Call the character this, or update the one of this name", suggest=suggest_character),
    Option("table", "Which roll table the file replaces, if it does not say", suggest=_suggest_table),
    Option("replace", "Let its horrors take the place of saved ones of the same name", bool),
)
def import_(seat: Seat, file: File, **options: Any) -> list[Page]:
    """Take in an attached file. A known character's sheet is updated, and their counters are kept."""
    return outcome(seat, seat.campaign().import_files(file, **options))


@command(
    "set",
    replace(WHO, help="One or more names, or all", required=True),
    _VALUES,
    Option("end", "A condition to end", suggest=_suggest_condition),
    Option("absent", "Leave them out of 'all'", bool),
    SEEN_BY,
    _WHY,
)
def set_(seat: Seat, who: str, values: str = "", end: str = "", seen_by: str = "table", **rest: Any) -> list[Page]:
    """Override any value or end any condition. No rule fires."""
    party, ended = read_party(who, seat.campaign().state()), [end] if end else []
    report = seat.campaign().set(party, read_pairs(values), end=ended, audience=AUDIENCES[seen_by], **rest)
    behind = [name for name, view in seat.campaign().status(*party).characters.items() if view.behind > HOUR]
    offers = [f"`/catch-up` rests {bold(name)} up to the clock." for name in behind if rest.get("absent") is False]
    return outcome(seat, report) + (paged(offers) if offers else [])


@command(
    "rename",
    Option("character", "Who", required=True, suggest=suggest_character),
    Option("name", "What they are called from now on", required=True),
)
def rename(seat: Seat, character: str, name: str) -> list[Page]:
    """Rename a character. They keep their history and their player."""
    return outcome(seat, seat.campaign().rename(character, name))


@command("story", Option("text", "What happened, for the players to read", required=True))
def story(seat: Seat, text: str) -> list[Page]:
    """Add a few lines of story to the recap."""
    return outcome(seat, seat.campaign().narrate(text))


@command("night", Option("title", "What to call it"))
def night(seat: Seat, title: str = "") -> list[Page]:
    """Start a game night. From here on, your status shows how far each counter has moved."""
    return outcome(seat, seat.campaign().start_night(title))


@command("undo")
def undo(seat: Seat) -> list[Page]:
    """Take back the last action, wherever it was made. You see what it was first."""
    revision = seat.campaign().revision()
    return _to_confirm(seat.campaign().undo(preview=True), "Undo it", seat.binding.button_id("undo", revision))


def confirm_undo(seat: Seat, revision: str) -> list[Page]:
    return outcome(seat, seat.campaign(last_seen=int(revision)).undo())


@command("redo")
def redo(seat: Seat) -> list[Page]:
    """Put back what was just undone, with the same dice."""
    return outcome(seat, seat.campaign().redo())


@command(
    "amend",
    Option("entry", "Its number in your /history", int, required=True),
    replace(WHO, help="Who it really was"),
    Option("keep_dice", "The right character takes over the wrong one's dice", bool),
    Option("more", "The fields as they should have been: name=value or Ada:name=value"),
    Option("reroll", "Make one roll again: Ada for her first, Ada:2 for her second", suggest=suggest_character),
    Option("luck", "The reroll was paid for with Luck or the like", bool),
    Option("dice", "Real dice for the reroll, or else for rolls that are newly needed"),
    Option("strike", "It never happened", bool),
    replace(SEEN_BY, help="Who should have known of it"),
    _WHY,
)
def amend(
    seat: Seat, entry: int, who: str = "", more: str = "", reroll: str = "", dice: str = "", **rest: Any
) -> list[Page]:
    """Correct an older entry, or reroll one roll. You see what changes first."""
    revision, (fields, exceptions) = seat.campaign().revision(), read_settings(more)
    amendment = Amendment(
        who=read_party(who, seat.campaign().state()),
        fields=fields,
        exceptions=exceptions,
        rolls={reroll: dice or None} if reroll else {},
        dice="" if reroll else dice,
        audience=AUDIENCES.get(rest.pop("seen_by", "")),
        seed=randbits(63),  # so that what was shown is what happens
        **rest,
    )
    preview = seat.campaign().amend(entry, amendment, preview=True)
    seat.binding.proposal = Proposal(revision, entry, amendment)
    return _to_confirm(preview, "Amend it", seat.binding.button_id("amend", amendment.seed))


def confirm_amend(seat: Seat, seed: str) -> list[Page]:
    insist_on_gm(seat)
    proposal = seat.binding.proposal
    if not proposal or str(proposal.amendment.seed) != seed:
        raise OutOfDate("You have asked for another amendment since. Confirm that one, or repeat /amend.")
    return outcome(seat, seat.campaign(last_seen=proposal.revision).amend(proposal.entry, proposal.amendment))


def _to_confirm(preview: Report, label: str, button_id: str) -> list[Page]:
    whose = [f"That was done by {preview.done_by}."] if preview.done_by not in ("", preview.author) else []
    lines = [*report_lines(preview), *whose, "*Nothing has changed yet.*"]
    return paged(lines, [button(label, button_id, main=True)])
