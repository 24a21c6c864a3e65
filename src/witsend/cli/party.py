"""`add`, `set`, `remove` and `import`."""

from pathlib import Path
from typing import Any

import click

from witsend.cli.campaigns import campaign_option, complete_who, names_and_pairs, open_campaign
from witsend.cli.declared import pairs
from witsend.cli.play import private_option, secret_option
from witsend.cli.terminal import json_option, show
from witsend.table.state.current import Audience


@click.command()
@click.argument("name")
@click.argument("values", nargs=-1, metavar="[FIELD=VALUE]...")
@click.option("--npc", is_flag=True, help="Not a player's: left out of `all`, and hidden from players.")
@json_option
@campaign_option
def add(name: str, values: tuple[str, ...], npc: bool, as_json: bool) -> None:
    """Add a character, from sheet fields and counters to start from.

    `witsend rules sheet` lists the fields.

    \b
    Examples:
      witsend add Ada iq=12 will=11 fearlessness=2 combat_reflexes=true
      witsend add "Dr Bram" iq=13 sp=9 traits="Cowardice (9), Chummy" skills="Meditation 14"
    """
    show(open_campaign().add(name, pairs(values), npc=npc), as_json)


@click.command("set")
@click.argument("words", nargs=-1, required=True, metavar="WHO... [FIELD=VALUE]...", shell_complete=complete_who)
@click.option("--end", multiple=True, metavar="CONDITION", help="End a condition, or take away a scar.")
@click.option("--start", multiple=True, metavar="CONDITION[=DURATION]", help="Show a condition of your own.")
@click.option("--call", multiple=True, metavar="KIND=NAME", help="Name a scar, quirk or delusion.")
@click.option("--absent/--present", default=None, help="The absent are left out of `all`.")
@click.option("--npc/--pc", default=None, help="NPCs are left out of `all`, and hidden from players.")
@click.option("--reveal", is_flag=True, help="Let players see the numbers that secret events have left.")
@secret_option
@private_option
@click.option("--why", default="", help="The reason, for the log.")
@json_option
@campaign_option
def set_(
    words: tuple[str, ...],
    start: tuple[str, ...],
    call: tuple[str, ...],
    audience: Audience | None,
    as_json: bool,
    **as_typed: Any,
) -> None:
    """Override any value or end any condition. No rule fires.

    FIELD+=N and FIELD-=N adjust a number or a list, and FIELD= with nothing after it restores the default.

    \b
    Examples:
      witsend set Ada sp=7 --why "the amulet"
      witsend set Ada will+=1 traits+="Nightmares (12)"
      witsend set Ada --end dazed --call scar="Will not enter cellars"
      witsend set Bram --absent
    """
    campaign = open_campaign()
    who, values = names_and_pairs(campaign, words)
    report = campaign.set(
        who,
        pairs(values),
        start=pairs(start, bare=""),
        call=pairs(call),
        audience=audience or "table",
        **as_typed,
    )
    show(report, as_json)


@click.command()
@click.argument("who", shell_complete=complete_who)
@json_option
@campaign_option
def remove(who: str, as_json: bool) -> None:
    """Take a character out of the campaign. For one night only, use `set WHO --absent`."""
    show(open_campaign().remove(who), as_json)


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--name", help="Call the file's character or horror this, or update the character of this name.")
@click.option("--table", help="Which roll table the file replaces, if it does not say.")
@json_option
@campaign_option
def import_(files: tuple[Path, ...], name: str | None, table: str | None, as_json: bool) -> None:
    """Take in character sheets, a party, saved horrors or roll tables.

    The format is recognised from the content. Importing a character again updates the sheet, and keeps counters and
    history. If one file is bad, none is taken.

    \b
    Examples:
      witsend import ada.gcs bram.gcs
      witsend import party.csv
      witsend import breakdowns.yaml --table breakdown
    """
    show(open_campaign().import_files(*files, name=name, table=table), as_json)
