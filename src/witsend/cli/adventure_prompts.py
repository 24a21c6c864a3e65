"""Showing where an adventure stands, and asking the GM through it."""

import click

from witsend.cli.prompts import ask_about
from witsend.cli.terminal import say, show
from witsend.core.errors import InvalidInput, Refused
from witsend.core.game_time import format_duration
from witsend.table import Campaign, Report
from witsend.table.adventures import (
    NextEvent,
    PickWanted,
    Playthrough,
    TimesWanted,
    UpNext,
    WayWanted,
    outline,
    particulars,
    standing_rules,
)

_MARKS = {"played": "[x]", "passed": "[-]", "next": "[>]", "ahead": "[ ]"}
_COMMANDS = {
    NextEvent: "`witsend adventure next` plays it, and `witsend adventure skip` leaves it out.",
    WayWanted: "`witsend adventure take WAY` says which. `witsend adventure next` leaves it to the plan and its dice.",
    TimesWanted: "`witsend adventure take NUMBER` says how many, and `witsend adventure next` rolls it.",
    PickWanted: "`witsend adventure next` keeps that, and `witsend adventure take WHO...` names others.",
}
_ANSWERS = {
    NextEvent: "Enter rolls for them; or ask (for real dice), skip, other names",
    WayWanted: "A number; or Enter leaves it to the plan",
    TimesWanted: "A number; or Enter rolls it",
    PickWanted: "Enter keeps that; or other names",
}


def say_outline(playthrough: Playthrough) -> None:
    say(playthrough.adventure.title, bold=True)
    for line in outline(playthrough):
        say(f"{_MARKS[line.status]} {line.text}", 2 + 4 * line.depth, dim=line.status in ("played", "passed"))
    for rule in standing_rules(playthrough):
        say(rule, 2)


def say_up_next(playthrough: Playthrough, *, with_commands: bool = True) -> None:
    if not (up := playthrough.up_next) or playthrough.waiting_for:
        say(playthrough.summary, bold=True)
        return
    say(f"Next: {up.heading}", bold=True)
    if isinstance(up, NextEvent) and (details := particulars(up.step, playthrough.state)):
        say(details, 2)
    say(up.prompt, 2)
    for number, way in enumerate(up.ways if isinstance(up, WayWanted) else (), 1):
        say(f"{number}. {way}", 4)
    if with_commands:
        say(_COMMANDS[type(up)], 2, dim=True)
        if playthrough.gap_is_due:
            gap = format_duration(playthrough.gap)
            say(f"`witsend adventure wait` first lets {gap} pass, as the forecast assumes.", 2, dim=True)


def play_through(campaign: Campaign, key: str, seed: int | None) -> None:
    """Until it is over, or the GM stops. Each move is saved as it is made."""
    say_outline(campaign.adventures.get(key))
    while True:
        ask_about(campaign, campaign.adventures.get(key).waiting_for, seed)
        playthrough = campaign.adventures.get(key)
        say()
        say_up_next(playthrough, with_commands=False)
        if not playthrough.up_next or playthrough.waiting_for:
            return
        wait = f"wait ({format_duration(playthrough.gap)}), " if playthrough.gap_is_due else ""
        try:
            prompt = f"{_ANSWERS[type(playthrough.up_next)]}. Also: {wait}odds, undo, later"
            typed = click.prompt(prompt, default="", show_default=False).strip()
        except click.Abort:  # Ctrl-C: everything so far is saved, so this is no failure
            say()
            return
        if typed.lower() == "later":
            return
        try:
            if typed.lower() == "odds":
                _say_odds(playthrough)
            else:
                show(_answer(campaign, playthrough.up_next, typed, seed))
        except (InvalidInput, Refused) as error:
            say(str(error), fg="red")
        seed = None if seed is None else seed + 1


def _answer(campaign: Campaign, up: UpNext, typed: str, seed: int | None) -> Report:
    adventures, names = campaign.adventures, [name.strip() for name in typed.split(",")]
    match typed.lower():
        case "":
            return adventures.play(up.cue, seed=seed)
        case "ask":
            return adventures.play(up.cue, seed=seed, ask=True)
        case "skip":
            return adventures.skip(up.cue)
        case "wait":
            return adventures.wait(up.cue.adventure)
        case "undo":
            return campaign.undo()
        case _ if isinstance(up, NextEvent):
            return adventures.play(up.cue, *names, seed=seed)
        case _:
            return adventures.decide(up.cue, *(names if isinstance(up, PickWanted) else [typed]))


def _say_odds(playthrough: Playthrough) -> None:
    from witsend.planning import forecast
    from witsend.planning.adventures.plans import Plan

    findings = forecast(Plan(playthrough).rest).findings
    for sentence in (findings.answer, *findings.details):
        say(sentence, 2)
