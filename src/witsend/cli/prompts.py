"""Asking the person at the terminal for what is pending. The file is never locked while they think."""

from collections.abc import Callable, Iterable

import click

from witsend.cli.terminal import is_interactive, printable, say, shell_word, show
from witsend.core.errors import InvalidInput
from witsend.core.names import find_name
from witsend.core.play import ChoiceWanted
from witsend.table import Campaign, NameTaken, Pending, Report
from witsend.table.views.sentences import target_in_words

_LATER = "later"


def show_and_follow_up(campaign: Campaign, report: Report, as_json: bool, seed: int | None = None) -> None:
    show(report, as_json)
    if not as_json:
        follow_up(campaign, report, seed)


def asking_to_replace(save: Callable[..., Report], replace: bool, as_json: bool) -> Report:
    """Call `save`, which takes `replace`. If it would replace a horror, ask first."""
    try:
        return save(replace=replace)
    except NameTaken as taken:
        if as_json or not is_interactive():
            raise NameTaken(f"{taken} Add --replace to replace it.") from None
        click.confirm(printable(f"{taken} Replace it?"), abort=True)
        return save(replace=True)


def offer_to_catch_up(campaign: Campaign, names: Iterable[str]) -> None:
    """To those who are back from an absence and more than an hour behind the clock (T6)."""
    state = campaign.state()
    for character in state.party(names):
        if not state.can_catch_up(character):
            continue
        if not is_interactive():
            say(f"`witsend catch-up {shell_word(character.name)}` does that.", dim=True)
        elif click.confirm(printable(f"Rest {character.name} up to the clock?"), default=True):
            show_and_follow_up(campaign, campaign.catch_up(character.name), as_json=False)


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
        say(f"{name}: {choice.question} {choice.figures}".strip(), bold=True)
        for option, meaning in choice.options:
            say(f"{option}: {meaning}", 2)
        typed = click.prompt(f"Choose, or '{_LATER}'", default=choice.answer_for(choice.assumed))
        answer = find_name("answer", typed, [*dict(choice.options), _LATER], prefix=True)
        if answer == _LATER:
            return None
        return campaign.answer(name, choose={choice.name: answer}, seed=seed, ticket=pending.ticket)
    hint = f"total or faces; Enter to roll it, 'all' to roll the rest, '{_LATER}'"
    against = f" against {target_in_words(question.target)}" if question.target else ""
    prompt = printable(f"{name}, {question.purpose}: roll {question.dice.what_to_roll}{against} ({hint})")
    match typed := click.prompt(prompt, default="", show_default=False).strip().lower():
        case "later":
            return None
        case "" | "all":
            return campaign.answer(name, roll="all" if typed else "one", seed=seed, ticket=pending.ticket)
        case _:
            return campaign.answer(name, dice=typed, seed=seed, ticket=pending.ticket)


def _say_how_to_answer() -> None:
    say("It stays pending until `witsend answer WHO` with --dice, --choose CHOICE=ANSWER or --roll.", dim=True)
