"""`add`, `set`, `rename`, `remove` and `import`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from witsend.cli.campaigns import campaign_option, complete_who, names_and_pairs, open_campaign
from witsend.cli.options import one_of, replace_option, secrecy_options
from witsend.cli.prompts import asking_to_replace, offer_to_catch_up
from witsend.cli.terminal import json_option, show
from witsend.core.values.assignments import read_pairs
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
    show(open_campaign().add(name, read_pairs(values), npc=npc), as_json)


@click.command("set")
@click.argument("words", nargs=-1, required=True, metavar="WHO... [FIELD=VALUE]...", shell_complete=complete_who)
@click.option("--end", multiple=True, metavar="CONDITION", help="End a condition, or take away a scar.")
@click.option("--start", multiple=True, metavar="CONDITION[=DURATION]", help="Show a condition of your own.")
@click.option("--modifier", "start_modifier", default="", metavar="N", help="With --start: added to rolls to resist.")
@click.option("--call", multiple=True, metavar="KIND=NAME", help="Name a scar, quirk or delusion.")
@one_of("absent", {"--absent": (True, "Leave them out of `all`."), "--present": (False, "They are back.")})
@one_of("npc", {"--npc": (True, "Leave them out of `all`, and hide them."), "--pc": (False, "They are a player's.")})
@click.option("--reveal", is_flag=True, help="Let players see the numbers that secret events have left.")
@secrecy_options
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
      witsend set Ada --start shaken=10m --modifier -2
      witsend set Bram --absent
    """
    campaign = open_campaign()
    who, values = names_and_pairs(campaign, words)
    report = campaign.set(
        who,
        read_pairs(values),
        start=read_pairs(start, bare=""),
        call=read_pairs(call),
        audience=audience or "table",
        **as_typed,
    )
    show(report, as_json)
    if as_typed["absent"] is False and not as_json:
        offer_to_catch_up(campaign, who)


@click.command()
@click.argument("who", shell_complete=complete_who)
@click.argument("name")
@json_option
@campaign_option
def rename(who: str, name: str, as_json: bool) -> None:
    """Give a character another name. They keep their history, their link and their claim on Discord.

    \b
    Example:
      witsend rename Bram "Dr Bram Stoker"
    """
    show(open_campaign().rename(who, name), as_json)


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
@replace_option
@json_option
@campaign_option
def import_(files: tuple[Path, ...], name: str | None, table: str | None, replace: bool, as_json: bool) -> None:
    """Take in character sheets, a party, saved horrors, roll tables or a changed rule file.

    The format is recognised from the content. Importing a character again updates the sheet, and keeps counters and
    history. If one file is bad, none is taken.

    \b
    Examples:
      witsend import ada.gcs bram.gcs
      witsend import party.csv
      witsend import breakdowns.yaml --table breakdown
    """
    importing = partial(open_campaign().import_files, *files, name=name, table=table)
    show(asking_to_replace(importing, replace, as_json), as_json)
