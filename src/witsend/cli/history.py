"""`log`, `undo`, `redo` and `amend`."""

import os
from datetime import datetime
from itertools import groupby
from typing import Any

import click

from witsend.cli.campaigns import campaign_option, complete_who, open_campaign, seen_as, viewer_option
from witsend.cli.events import choose_option, for_option
from witsend.cli.options import audience_options, seed_option, yes_option
from witsend.cli.prompts import follow_up
from witsend.cli.terminal import is_interactive, json_option, printable, say, show, show_json
from witsend.core.errors import Refused
from witsend.core.values.assignments import read_exceptions, read_pairs
from witsend.table import Amendment, Report
from witsend.table.state.current import Audience


@click.command()
@click.argument("who", required=False, shell_complete=complete_who)
@click.option("-n", "--last", type=click.IntRange(1, 10**9), help="How many entries. Default: 20, or all for --json.")
@click.option("--all", "everything", is_flag=True, help="Every entry.")
@click.option("--full", is_flag=True, help="Do not shorten long entries.")
@viewer_option
@json_option
@campaign_option
def log(who: str | None, last: int | None, everything: bool, full: bool, viewer: str | None, as_json: bool) -> None:
    """Show what has happened, to everyone or to one character.

    \b
    Examples:
      witsend log -n 5
      witsend log Ada --all
      witsend log --as Bram
    """
    if last and everything:
        raise click.UsageError("--last and --all disagree. Leave one out.")
    limit = last or (None if everything or as_json else 20)
    reports = seen_as(open_campaign(), viewer).log(who, limit=limit)
    if as_json:
        show_json(reports)
        return
    for day, that_day in groupby(reports, lambda report: datetime.fromisoformat(report.at).astimezone().date()):
        say(f"{day:%A} {day}", dim=True)
        for report in that_day:
            show(report, in_full=full)
    if len(reports) == limit and not last:
        say(f"These are the last {limit} entries. --all shows every one.", dim=True)


@click.command()
@yes_option
@json_option
@campaign_option
def undo(yes: bool, as_json: bool) -> None:
    """Take back the last action, with all that followed from it. Answers go one at a time.

    If someone did it on the web table or on Discord, you may not have seen it, so you are asked first.
    """
    campaign = open_campaign()
    preview = campaign.undo(preview=True)
    if preview.done_by != preview.author and not yes:
        _confirm(preview, as_json, f"That was done by {preview.done_by}.")
    show(campaign.undo(), as_json)


@click.command()
@json_option
@campaign_option
def redo(as_json: bool) -> None:
    """Put back what was just undone, with the same dice."""
    show(open_campaign().redo(), as_json)


@click.command()
@click.argument("entry", type=int)
@click.argument("fields", nargs=-1, metavar="[FIELD=VALUE]...")
@click.option("--strike", is_flag=True, help="It never happened.")
@click.option("--who", multiple=True, shell_complete=complete_who, help="Who it really was. Repeat it for several.")
@click.option("--keep-dice", is_flag=True, help="With --who: the right character takes over the wrong one's dice.")
@for_option
@click.option(
    "--roll",
    "rolls",
    multiple=True,
    metavar="WHO[:WHICH][=DICE]",
    help="Replace one roll: Ada=9 for her first, Ada:2=9 for her second. Ada:2:1=4 for one die of that. "
    "Without dice it is rolled again.",
)
@click.option("--luck", is_flag=True, help="With --roll: the player spent Luck or the like on it.")
@choose_option
@audience_options
@click.option("--title", help="A title for the event, which players may read.")
@click.option("--dice", multiple=True, metavar="ROLLS", help="Real dice for the rolls that are newly needed.")
@click.option("--roll-missing", is_flag=True, help="Make the newly needed rolls, rather than leave them pending.")
@seed_option
@click.option("--why", default="", help="The reason, for the log.")
@yes_option
@json_option
@campaign_option
def amend(
    entry: int,
    fields: tuple[str, ...],
    exceptions: tuple[str, ...],
    rolls: tuple[str, ...],
    choose: tuple[str, ...],
    audience: Audience | None,
    dice: tuple[str, ...],
    seed: int | None,
    yes: bool,
    as_json: bool,
    **as_typed: Any,
) -> None:
    """Correct an older entry. Everyone keeps their other dice.

    It shows what changes from there on, and asks before it does anything. ENTRY is the number in `witsend log`.

    \b
    Examples:
      witsend amend 12 --who Bram --keep-dice
      witsend amend 12 modifier=-2 dark=false
      witsend amend 12 --roll Ada --luck
      witsend amend 12 --strike --yes
    """
    if as_typed["keep_dice"] and not as_typed["who"]:
        raise click.UsageError("--keep-dice hands dice to someone else, so it needs --who.")
    amendment = Amendment(
        fields=read_pairs(fields, bare=True),
        exceptions=read_exceptions(exceptions),
        rolls={which: dice or None for which, dice in read_pairs(rolls, bare="").items()},
        choose=read_pairs(choose),
        audience=audience,
        dice=",".join(dice),
        seed=int.from_bytes(os.urandom(8)) if seed is None else seed,  # so that what was shown is what happens
        **as_typed,
    )
    campaign = open_campaign()
    if not yes:
        _confirm(campaign.amend(entry, amendment, preview=True), as_json)
    report = campaign.amend(entry, amendment)
    if yes:
        show(report, as_json)
    else:
        say(f"Amended, as entry {report.entry}.")
    if not as_json:
        follow_up(campaign, report)


def _confirm(preview: Report, as_json: bool, why: str = "") -> None:
    show(preview, as_json)
    if as_json or not is_interactive():
        raise Refused(f"{why} Nothing has changed yet. Add --yes to go ahead.".strip())
    click.confirm(printable(f"{why} Go ahead?".strip()), abort=True)
