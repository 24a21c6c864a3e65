"""`cost`."""

from typing import Any

import click

from witsend.cli.campaigns import campaign_option, complete_who, open_campaign
from witsend.cli.declared import DeclaredCommand
from witsend.cli.terminal import json_option, say, show_json
from witsend.core.fields import fields_of, summary_of
from witsend.core.names import find_name
from witsend.core.prices import Price
from witsend.table import costs


class _Purchases(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*costs.purchases(), "sheet"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = find_name("ability or trait", cmd_name, self.list_commands(ctx))
        if name == "sheet":
            return _sheet
        declared = costs.purchases()[name]
        return DeclaredCommand(_purchase, name, summary_of(declared), fields_of(declared), {})


@click.group(cls=_Purchases, subcommand_metavar="WHAT [ARGS]...")
def cost() -> None:
    """Price an ability or a trait in character points, with the arithmetic.

    \b
    Examples:
      witsend cost dread --level 14
      witsend cost sheet Ada
    """


@click.command()
@json_option
def _purchase(name: str, fields: dict[str, Any], as_json: bool) -> None:
    _show(costs.cost(name, **fields), as_json)


@click.command("sheet")
@click.argument("who", shell_complete=complete_who)
@json_option
@campaign_option
def _sheet(who: str, as_json: bool) -> None:
    """What a character pays for the traits of the campaign's rules, and whether they are within the limits."""
    _show(open_campaign().cost(who), as_json)


def _show(price: Price, as_json: bool) -> None:
    if as_json:
        show_json(price)
        return
    say(f"{price.points} points", bold=True)
    for line in price.working:
        say(line, 2)
    for warning in price.warnings:
        say(f"Warning: {warning}", 2, fg="yellow")
