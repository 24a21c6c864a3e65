"""`horror`: events saved under a name."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from witsend.cli.campaigns import campaign_option, open_campaign
from witsend.cli.events import choose_option, event_group, for_option
from witsend.cli.options import audience_options, replace_option
from witsend.cli.prompts import asking_to_replace
from witsend.cli.terminal import json_option, say, show, show_json
from witsend.core.values.assignments import read_exceptions, read_pairs
from witsend.table.state.current import Audience


@click.group(invoke_without_command=True)
@json_option
@campaign_option
@click.pass_context
def horror(ctx: click.Context, as_json: bool) -> None:
    """List, save, rename or forget horrors: events kept under a name for `do` and `odds`.

    \b
    Examples:
      witsend horror save fear "Ghoul pack" --modifier -2 --count 6
      witsend horror save dread "The Watcher" --level 14 --monster-will 15 --file bestiary.yaml
      witsend import bestiary.yaml
      witsend do ghoul all
    """
    if ctx.invoked_subcommand:
        if as_json:
            raise click.UsageError(f"Put --json after `{ctx.invoked_subcommand}` and its arguments.")
        return
    horrors = open_campaign().status().horrors
    if as_json:
        show_json(horrors)
        return
    for line in [f"{name}: {saved}" for name, saved in horrors.items()] or ["None yet: see `witsend horror --help`."]:
        say(line)


@event_group("save")
@click.argument("called", metavar="NAME")
@for_option
@choose_option
@audience_options
@replace_option
@click.option("--file", type=click.Path(path_type=Path), help="Save it in this YAML file, for any campaign to import.")
@json_option
def save(
    name: str,
    fields: dict[str, Any],
    called: str,
    exceptions: tuple[str, ...],
    choose: tuple[str, ...],
    audience: Audience | None,
    replace: bool,
    file: Path | None,
    as_json: bool,
) -> None:
    """Save an event under a name: `horror save EVENT NAME [FIELDS]`."""
    campaign = open_campaign()
    if file is None:
        kept: dict[str, Any] = {"exceptions": read_exceptions(exceptions), "choose": read_pairs(choose)}
        saving = partial(campaign.save_horror, called, name, fields, audience=audience, **kept)
        show(asking_to_replace(saving, replace, as_json), as_json)
        return
    if exceptions:
        raise click.UsageError("A file is for any party, so it cannot hold --for. Leave one of the two out.")
    campaign.share_horror(file, called, name, fields, choose=read_pairs(choose), audience=audience)
    if as_json:
        show_json({"file": click.format_filename(file), "horror": called})
    else:
        say(f"Saved {called} in {file}. `witsend import` takes that file into any campaign with these rules.")


@horror.command()
@click.argument("name")
@click.argument("new_name")
@json_option
@campaign_option
def rename(name: str, new_name: str, as_json: bool) -> None:
    """Give a saved horror another name."""
    show(open_campaign().rename_horror(name, new_name), as_json)


@horror.command()
@click.argument("name")
@json_option
@campaign_option
def forget(name: str, as_json: bool) -> None:
    """Remove a saved horror from the campaign."""
    show(open_campaign().forget_horror(name), as_json)


horror.add_command(save)
