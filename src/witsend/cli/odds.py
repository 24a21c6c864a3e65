"""`odds`."""

from collections.abc import Mapping
from typing import Any

import click

from witsend.cli.campaigns import open_campaign
from witsend.cli.events import choose_option, event_group, for_option, who_argument
from witsend.cli.terminal import bar, json_option, say, show_json
from witsend.core.percent import percent
from witsend.core.values.assignments import read_exceptions, read_pairs
from witsend.table import Chances
from witsend.table.views.event_odds import SECONDS_FOR_ODDS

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
    chances = open_campaign().odds(
        name,
        *who,
        fields=fields,
        exceptions=read_exceptions(exceptions),
        choose=read_pairs(choose),
        patience=SECONDS_FOR_ODDS,
    )
    if as_json:
        show_json(chances)
    else:
        _show(chances)


def _show(chances: Chances) -> None:
    say(chances.heading, bold=True)
    for outlook in chances.outlooks():
        say(outlook.character, 2, bold=True)
        for counter in outlook.counters:
            say(counter.text, 4)
            _show_outcomes(counter.outcomes)
        for note in outlook.notes:
            say(note, 4)
        say(f"Reaches: {outlook.reaches}", 4)
    for line in chances.closing():
        say(line.text, 2, bold=line.tone == "change")


def _show_outcomes(outcomes: Mapping[int, float]) -> None:
    rest = sorted(outcomes, key=outcomes.__getitem__, reverse=True)[_MOST_ROWS:]
    for value, chance in outcomes.items():
        if value not in rest:
            say(f"{value:>5}  {bar(chance, 20)} {percent(chance):>6}", 4)
    if rest:
        say(f"{'other':>5}  {'':20} {percent(sum(outcomes[value] for value in rest)):>6}", 4)
