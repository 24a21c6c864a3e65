"""`odds`."""

from collections.abc import Mapping
from typing import Any

import click

from witsend.cli.campaigns import open_campaign
from witsend.cli.declared import exceptions_from, pairs
from witsend.cli.events import choose_option, event_group, for_option, who_argument
from witsend.cli.terminal import bar, json_option, say, show_json
from witsend.core.percent import percent
from witsend.table import Chances

MOST_SECONDS = 30
_MOST_ROWS = 12


@event_group("odds")
@who_argument
@for_option
@choose_option
@click.option("--dice", "--seed", "--note", multiple=True, hidden=True, expose_value=False)
@click.option("--ask", "--secret", "--private", is_flag=True, hidden=True, expose_value=False)
@json_option
def odds(
    name: str,
    fields: dict[str, Any],
    who: tuple[str, ...],
    exceptions: tuple[str, ...],
    choose: tuple[str, ...],
    as_json: bool,
) -> None:
    """Show the exact chances of an event, and change nothing.

    It takes any `do` command as it stands, and ignores the options about dice, secrecy and notes.

    \b
    Examples:
      witsend odds fear Ada --modifier -3
      witsend odds "Ghoul pack" all
    """
    campaign = open_campaign()
    chances = campaign.odds(
        name, *who, fields=fields, exceptions=exceptions_from(exceptions), choose=pairs(choose), patience=MOST_SECONDS
    )
    if as_json:
        show_json(chances)
    else:
        _show(chances, {counter: field.label for counter, field in campaign.rules.counter_fields().items()})


def _show(chances: Chances, labels: Mapping[str, str]) -> None:
    say(f"Odds of {chances.title}{f': {chances.details}' if chances.details else ''}", bold=True)
    for name, its in chances.characters.items():
        say(name, 2, bold=True)
        for counter, outcomes in its.final.items():
            _show_counter(labels[counter], chances.now[name][counter], its.mean(counter), outcomes)
        for tally, expected in its.tallies.items():
            if expected:
                say(f"On average {expected:.2g} {tally.replace('_', ' ')}", 4)
        say(f"Reaches: {_listed(its.ever)}", 4)
    if len(chances.characters) > 1:
        say(f"Anyone: {_listed(chances.anyone)}", 2, bold=True)
    if assumed := chances.assumed:
        say(f"Assumes {', '.join(f'{name}={answer}' for name, answer in assumed.items())}.", 2, dim=True)


def _listed(milestones: Mapping[str, float]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {percent(chance)}" for name, chance in milestones.items())


def _show_counter(label: str, now: int, mean: float, outcomes: Mapping[int, float]) -> None:
    if list(outcomes) == [now]:
        say(f"{label} stays at {now}", 4)
        return
    say(f"{label} from {now} to {mean:.1f} on average", 4)
    likeliest = sorted(outcomes, key=outcomes.__getitem__, reverse=True)
    for value in sorted(likeliest[:_MOST_ROWS], reverse=max(outcomes) <= now):
        say(f"{value:>5}  {bar(outcomes[value], 20)} {percent(outcomes[value]):>6}", 4)
    if rest := likeliest[_MOST_ROWS:]:
        say(f"{'other':>5}  {'':20} {percent(sum(outcomes[value] for value in rest)):>6}", 4)
