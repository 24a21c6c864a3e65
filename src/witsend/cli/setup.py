"""`new`, `options`, `night` and `story`."""

import click

from witsend.cli.campaigns import campaign_option, campaigns_here, named_path, open_campaign, with_suffix
from witsend.cli.terminal import json_option, say, shell_word, show, show_json
from witsend.core.fields import fields_of
from witsend.core.values import describe_field, show_value
from witsend.core.values.assignments import read_pairs
from witsend.rules import PACKAGES, rule_set_names
from witsend.table import Campaign
from witsend.table.commands.setup import topics_of
from witsend.table.state.current import TableOptions

RULE_SETS = f"One of {', '.join(PACKAGES)}, a set that you have installed, or a rule file."


@click.command()
@click.argument("file")
@click.option(
    "--rules", required=True, metavar="NAME", help=RULE_SETS, shell_complete=lambda *_: list(rule_set_names())
)
@click.option("--option", "chosen", multiple=True, metavar="NAME=VALUE", help="`witsend options` lists them.")
@json_option
def new(file: str, rules: str, chosen: tuple[str, ...], as_json: bool) -> None:
    """Start a campaign.

    \b
    Examples:
      witsend new nightfall --rules stability
      witsend new nightfall.witsend --rules stability --option harsh_penalties=true
      witsend new camp --rules nerves.yaml
    """
    path = with_suffix(file)
    campaign = Campaign.create(path, rules, read_pairs(chosen, bare=True))
    show(campaign.log()[0], as_json)
    if not as_json:
        say(f"Created {path}. Next: `{command_for(campaign)} add NAME` or `import FILE`.")


@click.command()
@click.argument("chosen", nargs=-1, metavar="[NAME=VALUE]...")
@json_option
@campaign_option
def options(chosen: tuple[str, ...], as_json: bool) -> None:
    """Show or change the campaign's options. A change applies from now on.

    \b
    Examples:
      witsend options
      witsend options players_see=numbers harsh_penalties=true
      witsend options ruled_out+=self-harm
    """
    campaign = open_campaign()
    if chosen:
        show(campaign.configure(**read_pairs(chosen, bare=True)), as_json)
    elif as_json:
        show_json(campaign.status().options)
    else:
        values, state = campaign.status().options, campaign.state()
        for name, field in (fields_of(state.rules.options_type) | fields_of(TableOptions)).items():
            say(f"{name}={show_value(values[name])}", bold=True)
            say(describe_field(field), 4)
        say(f"Topics in this campaign's tables: {show_value(topics_of(state))}", 4)


@click.command()
@click.argument("title", nargs=-1)
@json_option
@campaign_option
def night(title: tuple[str, ...], as_json: bool) -> None:
    """Mark the start of a game night. `status` then shows what it has changed.

    \b
    Example:
      witsend night The house on the hill
    """
    show(open_campaign().start_night(" ".join(title)), as_json)


@click.command()
@click.argument("text", nargs=-1, required=True)
@json_option
@campaign_option
def story(text: tuple[str, ...], as_json: bool) -> None:
    """Add a few lines of story to the recap. Players may read them.

    \b
    Example:
      witsend story "By dawn the cellar door had been bricked up."
    """
    show(open_campaign().narrate(" ".join(text)), as_json)


def command_for(campaign: Campaign) -> str:
    """How to reach this campaign from here."""
    here = [path.absolute() for path in campaigns_here()]
    if here == [campaign.path] and not named_path():
        return "witsend"
    return f"witsend -c {shell_word(campaign.path.name if campaign.path in here else str(campaign.path))}"
