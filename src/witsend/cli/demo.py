"""`demo`."""

import sys
from typing import Any

import click

from witsend.cli.campaigns import campaign_option, named_path, with_suffix
from witsend.cli.serve import open_table, serving_options
from witsend.cli.setup import RULE_SETS, command_for
from witsend.cli.status import show_status
from witsend.cli.terminal import json_option, say, shell_word, show_json
from witsend.core.errors import Refused
from witsend.planning.adventures.files import add_sample_adventure
from witsend.rule_files import find_rules
from witsend.table import Campaign
from witsend.table.demo import create_demo


@click.command()
@click.option("--rules", default="stability", show_default=True, metavar="NAME", help=RULE_SETS)
@click.option("--no-serve", is_flag=True, help="Only make the campaign, to play it in the terminal.")
@serving_options
@json_option
@campaign_option
def demo(rules: str, no_serve: bool, as_json: bool, **serving: Any) -> None:
    """Open the web table with a sample party and adventure, ready to play.

    In a script or a pipe it only makes the campaign, unless it is given one of the options of `serve`.

    \b
    Examples:
      witsend demo
      witsend demo --rules demonlord --lan
    """
    chosen = find_rules(rules)
    path = named_path() or with_suffix(f"demo-{chosen.name}")
    if path.exists() and named_path():
        raise Refused(f"{path} already exists, and the demo needs a file of its own. Name a new one with -c FILE.")
    campaign = Campaign.open(path) if path.exists() else add_sample_adventure(create_demo(path, chosen))
    if as_json:
        show_json(campaign.status())
        return
    show_status(campaign, campaign.status())
    say(f"The demo is in {path}. Delete that file to start afresh.")
    asked_to_serve = serving["port"] is not None or any(serving.values())
    if not no_serve and (asked_to_serve or sys.stdout.isatty()):
        open_table(campaign, **serving)
        return
    say("Try:")
    witsend, horror = command_for(campaign), shell_word(next(iter(campaign.rules.demo.horrors)))
    for command in (f"odds {horror} all", f"do {horror} all", "status", "undo", "do --help", "serve"):
        say(f"{witsend} {command}", 2)
