"""Asking the person at the terminal for what is pending. The file is never locked while they think."""

from collections.abc import Iterable

import click

from witsend.cli.terminal import is_interactive, printable, say, show
from witsend.core.errors import InvalidInput
from witsend.core.names import find_name
from witsend.core.play import ChoiceWanted
from witsend.table import Campaign, Pending, Report

_LATER = "later"


def follow_up(campaign: Campaign, report: Report, seed: int | None = None) -> None:
    """Ask for whatever the report left pending or, with nobody to ask, say how to answer."""
    tellings = (telling for part in (report, *report.revised) for telling in part.results)
    waiting = {telling.character: None for telling in tellings if any(line.tone == "waiting" for line in telling.lines)}
    # An amended entry can show someone waiting who has answered since, or left.
    pending = {one.character for one in campaign.status().pending} if waiting else set()
    names = [name for name in waiting if name in pending]
    if names and is_interactive():
        ask_about(campaign, names, _next(seed))
    elif names:
        _say_how_to_answer()


def ask_about(campaign: Campaign, names: Iterable[str], seed: int | None) -> None:
    for name in names:
        while pending := campaign.status(name).pending:
            try:
                report = _ask(campaign, pending[0], seed)
            except InvalidInput as error:
                say(str(error), fg="red")
                continue
            except click.Abort:  # Ctrl-C: everything so far is saved, so this is no failure
                say()
                _say_how_to_answer()
                return
            if report is None:
                _say_how_to_answer()
                break
            show(report)
            seed = _next(seed)


def _next(seed: int | None) -> int | None:
    """Each call starts its generator afresh, so the same seed would give the same faces again."""
    return None if seed is None else seed + 1


def _ask(campaign: Campaign, pending: Pending, seed: int | None) -> Report | None:
    name, question = pending.character, pending.question
    if isinstance(question, ChoiceWanted):
        choice = question.choice
        say(f"{name}: {choice.question}", bold=True)
        for option, meaning in choice.options:
            say(f"{option}: {meaning}", 2)
        typed = click.prompt(f"Choose, or '{_LATER}'", default=choice.assumed)
        answer = find_name("answer", typed, [*dict(choice.options), _LATER], prefix=True)
        if answer == _LATER:
            return None
        return campaign.answer(name, choose={choice.name: answer}, seed=seed, ticket=pending.ticket)
    hint = f"total or faces; Enter to roll it, 'all' to roll the rest, '{_LATER}'"
    prompt = printable(f"{name}, {question.purpose}, {question.dice} ({hint})")
    match typed := click.prompt(prompt, default="", show_default=False).strip().lower():
        case "later":
            return None
        case "" | "all":
            return campaign.answer(name, roll="all" if typed else "one", seed=seed, ticket=pending.ticket)
        case _:
            return campaign.answer(name, dice=typed, seed=seed, ticket=pending.ticket)


def _say_how_to_answer() -> None:
    say("It stays pending until `witsend answer WHO` with --dice, --choose CHOICE=ANSWER or --roll.", dim=True)
