"""`do`, `begin`, `end`, `catch-up` and `answer`."""

from collections.abc import Callable
from typing import Any

import click

from witsend.cli.campaigns import campaign_option, complete_who, names_and_pairs, open_campaign
from witsend.cli.events import choose_option, event_group, for_option, who_argument
from witsend.cli.options import audience_options, dice_option, seed_option
from witsend.cli.prompts import ask_about, show_and_follow_up
from witsend.cli.terminal import is_interactive, json_option
from witsend.core.errors import InvalidInput, Refused
from witsend.core.values.assignments import read_exceptions, read_pairs

_ask_option = click.option("--ask", is_flag=True, help="Ask for each roll. Away from a terminal, leave them pending.")
_EVENT_OPTIONS = (
    who_argument,
    for_option,
    dice_option,
    _ask_option,
    choose_option,
    seed_option,
    audience_options,
    click.option("--title", default="", help="A title for it, which players may read."),
    click.option("--note", default="", help="A note for the GM's log."),
    json_option,
)


def _event_command(command: str, help: str, *, verb: str = "") -> click.Group:
    def run(
        name: str,
        who: tuple[str, ...],
        exceptions: tuple[str, ...],
        choose: tuple[str, ...],
        as_json: bool,
        **as_typed: Any,
    ) -> None:
        campaign = open_campaign()
        report = campaign.do(name, *who, exceptions=read_exceptions(exceptions), choose=read_pairs(choose), **as_typed)
        show_and_follow_up(campaign, report, as_json, as_typed["seed"])

    run.__doc__ = help
    decorated: Callable[..., None] = run
    for option in reversed(_EVENT_OPTIONS):
        decorated = option(decorated)
    return event_group(command, verb)(decorated)


do = _event_command(
    "do",
    """Put characters through an event or a saved horror.

    WHO is one or more names, their first letters, or `all`.

    \b
    Examples:
      witsend do fear Ada Bram --modifier -3 --dice 14,9
      witsend do fear all --body mutilated --for Ada:victim=loved --ask
      witsend do "Ghoul pack" all
      witsend do rest all --duration 8h
    """,
)
begin = _event_command(
    "begin",
    """Start a standing ordeal, which all time counts towards until it ends.

    \b
    Examples:
      witsend begin withdrawal Ada
      witsend begin strain all
    """,
    verb="begin",
)
end = _event_command(
    "end",
    """Stop a standing ordeal.

    \b
    Example:
      witsend end withdrawal Ada
    """,
    verb="end",
)


@click.command("catch-up")
@click.argument("who", shell_complete=complete_who)
@click.argument("fields", nargs=-1, metavar="[FIELD=VALUE]...")
@dice_option
@_ask_option
@choose_option
@seed_option
@json_option
@campaign_option
def catch_up(who: str, fields: tuple[str, ...], choose: tuple[str, ...], as_json: bool, **as_typed: Any) -> None:
    """Rest someone who is behind the clock up to it, as after a missed night.

    Without this, their next event makes them wait, and they recover nothing. The fields are those of the rest.

    \b
    Example:
      witsend catch-up Bram
    """
    campaign = open_campaign()
    report = campaign.catch_up(who, fields=read_pairs(fields, bare=True), choose=read_pairs(choose), **as_typed)
    show_and_follow_up(campaign, report, as_json, as_typed["seed"])


@click.command()
@click.argument("who", nargs=-1, shell_complete=complete_who)
@dice_option
@click.option("--roll", is_flag=True, help="Make the pending rolls for them.")
@choose_option
@seed_option
@json_option
@campaign_option
def answer(
    who: tuple[str, ...], dice: str, roll: bool, choose: tuple[str, ...], seed: int | None, as_json: bool
) -> None:
    """Supply a pending roll or choice.

    With no names, it answers for everyone whose question it fits. With no answer, it asks at a terminal.

    \b
    Examples:
      witsend answer Ada --dice 4+5+3
      witsend answer --dice Ada=14,Bram=9
      witsend answer Ada --choose breakdown=lsp
      witsend answer --roll
    """
    campaign = open_campaign()
    names, chosen = names_and_pairs(campaign, who)
    choices = read_pairs([*choose, *chosen])
    if dice or roll or choices:
        report = campaign.answer(*names, dice=dice, choose=choices, roll="all" if roll else None, seed=seed)
        show_and_follow_up(campaign, report, as_json, seed)
    elif not (pending := campaign.status(*names).pending):
        raise Refused("Nothing is pending.")
    elif is_interactive() and not as_json:
        ask_about(campaign, [one.character for one in pending], seed)
    else:
        raise InvalidInput("\n".join(["Give --dice, --choose or --roll. Pending:", *map(str, pending)]))
