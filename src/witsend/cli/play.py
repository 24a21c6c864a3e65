"""`do` and `answer`."""

from functools import partial
from typing import Any

import click

from witsend.cli.campaigns import campaign_option, complete_who, names_and_pairs, open_campaign
from witsend.cli.declared import exceptions_from, pairs
from witsend.cli.events import choose_option, event_group, for_option, who_argument
from witsend.cli.prompts import ask_about, follow_up
from witsend.cli.terminal import is_interactive, json_option, show
from witsend.core.errors import InvalidInput, Refused
from witsend.table.state.current import Audience

dice_option = click.option(
    "--dice",
    multiple=True,
    metavar="ROLLS",
    help="Real dice, in the order that the rules roll them: 14,9 or 4+5+3. Any rolls left are made for you.",
)
seed_option = click.option("--seed", type=int, help="Makes the rolls repeatable.")


def _one_audience(ctx: click.Context, parameter: click.Parameter, given: tuple[Audience, ...]) -> Audience | None:
    if len(set(given)) > 1:
        raise click.UsageError("Two of the flags disagree about who learns of it. Leave one out.")
    return given[0] if given else None


_audience_option = partial(click.option, multiple=True, is_flag=True, callback=_one_audience)
secret_option = _audience_option("--secret", "audience", flag_value="gm", help="Only the GM learns of it.")
private_option = _audience_option("--private", "audience", flag_value="player", help="Only the GM and that player do.")
public_option = _audience_option("--public", "audience", flag_value="table", help="Everyone learns of it.")


@event_group("do")
@who_argument
@for_option
@dice_option
@click.option("--ask", is_flag=True, help="Ask for each roll. Away from a terminal, leave the rolls pending.")
@choose_option
@seed_option
@secret_option
@private_option
@click.option("--note", default="", help="A note for the GM's log.")
@json_option
def do(
    name: str,
    fields: dict[str, Any],
    who: tuple[str, ...],
    exceptions: tuple[str, ...],
    dice: tuple[str, ...],
    ask: bool,
    choose: tuple[str, ...],
    seed: int | None,
    audience: Audience | None,
    note: str,
    as_json: bool,
) -> None:
    """Put characters through an event or a saved horror.

    WHO is one or more names, their first letters, or `all`.

    \b
    Examples:
      witsend do fear Ada Bram --modifier -3 --dice 14,9
      witsend do fear all --body mutilated --for Ada:victim=loved --ask
      witsend do "Ghoul pack" all
      witsend do rest all --duration 8h
    """
    campaign = open_campaign()
    report = campaign.do(
        name,
        *who,
        fields=fields,
        exceptions=exceptions_from(exceptions),
        dice=",".join(dice),
        choose=pairs(choose),
        seed=seed,
        ask=ask,
        audience=audience or "table",
        note=note,
    )
    show(report, as_json)
    if not as_json:
        follow_up(campaign, report, seed)


@click.command()
@click.argument("who", nargs=-1, shell_complete=complete_who)
@dice_option
@click.option("--roll", is_flag=True, help="Make the pending rolls for them.")
@choose_option
@seed_option
@json_option
@campaign_option
def answer(
    who: tuple[str, ...], dice: tuple[str, ...], roll: bool, choose: tuple[str, ...], seed: int | None, as_json: bool
) -> None:
    """Supply a pending roll or choice.

    With no names, it answers for everyone whose question it fits. With no answer, it asks at a terminal.

    \b
    Examples:
      witsend answer Ada --dice 4+5+3
      witsend answer Ada --choose breakdown=lsp
      witsend answer --roll
    """
    campaign = open_campaign()
    names, chosen = names_and_pairs(campaign, who)
    choices = pairs([*choose, *chosen])
    if dice or roll or choices:
        report = campaign.answer(*names, dice=",".join(dice), choose=choices, roll="all" if roll else None, seed=seed)
        show(report, as_json)
        if not as_json:
            follow_up(campaign, report, seed)
    elif not (pending := campaign.status(*names).pending):
        raise Refused("Nothing is pending.")
    elif is_interactive() and not as_json:
        ask_about(campaign, [one.character for one in pending], seed)
    else:
        raise InvalidInput("\n".join(["Give --dice, --choose or --roll. Pending:", *map(str, pending)]))
