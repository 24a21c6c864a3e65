"""`check`, `restore` and `completion`."""

from pathlib import Path

import click
from click.shell_completion import get_completion_class

from witsend.cli.campaigns import campaign_option, open_campaign, with_suffix
from witsend.cli.terminal import json_option, say, show_json
from witsend.core.errors import CampaignFileError
from witsend.store import DAMAGED
from witsend.store.backups import is_backups_folder, restore_newest
from witsend.table import Campaign


@click.command()
@json_option
@campaign_option
def check(as_json: bool) -> None:
    """Check that the campaign file is sound, and that its log leads to its state."""
    campaign = open_campaign()
    problems = campaign.check()
    if as_json:
        show_json({"problems": problems})
    if problems:
        raise CampaignFileError("\n".join([f"{campaign.path} {DAMAGED}", *problems]))
    if not as_json:
        say(f"{campaign.path.name} is sound: its {campaign.last_entry()} entries lead to the stored state.")


@click.command()
@click.argument("source", type=click.Path(path_type=Path))
@click.argument("file")
@json_option
def restore(source: Path, file: str, as_json: bool) -> None:
    """Make a new campaign FILE from a backup, or from a campaign exported as JSON.

    Automatic backups are in the folder NAME.witsend.backups, beside the campaign. Name the folder to get the newest
    that is sound.

    \b
    Examples:
      witsend restore nightfall.witsend.backups nightfall-again.witsend
      witsend restore nightfall.json nightfall-again.witsend
    """
    path, which = with_suffix(file), ""
    if is_backups_folder(source):
        which = restore_newest(source, lambda backup: Campaign.restore(backup, path))
    else:
        Campaign.restore(source, path)
    campaign = Campaign.open(path)
    if as_json:
        show_json({"file": click.format_filename(campaign.path), "entries": campaign.last_entry(), "remark": which})
    else:
        say(f"Restored {campaign.last_entry()} entries to {campaign.path}. {which}".rstrip())


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands, events and names.

    \b
    Add one of these to your shell's start-up file:
      eval "$(witsend completion bash)"
      eval "$(witsend completion zsh)"
      witsend completion fish | source
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(ctx.find_root().command, {}, "witsend", "_WITSEND_COMPLETE").source())
