"""`adventure`: the adventures that a campaign keeps, and playing one step by step."""

from pathlib import Path
from typing import Any

import click

from witsend.cli.adventure_prompts import play_through, say_outline, say_up_next
from witsend.cli.campaigns import campaign_option, complete_who, must_be_kept, open_campaign
from witsend.cli.events import choose_option, for_option
from witsend.cli.options import audience_options, dice_option, seed_option
from witsend.cli.prompts import asking_to_replace, show_and_follow_up
from witsend.cli.studies import FILE, run_study
from witsend.cli.terminal import is_interactive, json_option, say, show, show_json
from witsend.core.errors import Refused
from witsend.core.values.assignments import read_exceptions, read_pairs
from witsend.formats.files import file_bytes, replace_file
from witsend.table import Campaign, Report
from witsend.table.adventures import Playthrough, outline
from witsend.table.state.adventures import Cue

_title_argument = click.argument("title", default="")
_title_option = click.option(
    "-a", "--adventure", "title", default="", metavar="TITLE", help="Default: the one last loaded, edited or played."
)


@click.group(invoke_without_command=True)
@json_option
@campaign_option
@click.pass_context
def adventure(ctx: click.Context, as_json: bool) -> None:
    """Keep an adventure in the campaign, and play it step by step.

    With no command, it lists the campaign's adventures. `undo` takes back any step or decision.

    \b
    Examples:
      witsend adventure load crypt.yaml
      witsend adventure play
      witsend adventure next --dice Ada=14,Bram=9
      witsend adventure take cellar
    """
    if ctx.invoked_subcommand:
        if as_json:
            raise click.UsageError(f"Put --json after `{ctx.invoked_subcommand}` and its arguments.")
        return
    adventures = open_campaign().adventures
    standing = {one.title: adventures.get(one.key).summary for one in adventures.all()}
    if as_json:
        show_json(standing)
        return
    for title, summary in standing.items():
        say(f"{title}: {summary}")
    if not standing:
        say("None yet: see `witsend adventure --help`.")


@adventure.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=FILE)
@click.option("--replace", is_flag=True, help="Take the place of an adventure with the same title.")
@json_option
@campaign_option
def load(files: tuple[Path, ...], replace: bool, as_json: bool) -> None:
    """Keep scenario files in the campaign. Its party and options take the place of theirs."""
    from witsend.planning.adventures.files import load_adventures  # brings in the YAML library

    campaign = open_campaign()
    named = [(str(file), file_bytes(file)) for file in files]

    def save(replace: bool) -> Report:
        return load_adventures(campaign, named, replace=replace, open_files=True)[1]

    show(asking_to_replace(save, replace, as_json), as_json)
    if not as_json:
        say_up_next(campaign.adventures.find())


@adventure.command("show")
@_title_argument
@json_option
@campaign_option
def show_(title: str, as_json: bool) -> None:
    """List the steps, with what has been played and what comes next."""
    playthrough = open_campaign().adventures.find(title)
    if as_json:
        show_json({"title": playthrough.adventure.title, "steps": outline(playthrough), "next": playthrough.up_next})
    else:
        say_outline(playthrough)
        say_up_next(playthrough)


@adventure.command()
@_title_argument
@seed_option
@campaign_option
def play(title: str, seed: int | None) -> None:
    """Go through it at the terminal, and be asked at each step."""
    if not is_interactive():
        raise Refused("This asks questions, so it needs a terminal. In a script, use `witsend adventure next`.")
    campaign = open_campaign()
    play_through(campaign, campaign.adventures.find(title).adventure.key, seed)


@adventure.command("next")
@click.argument("who", nargs=-1, shell_complete=complete_who)
@_title_option
@click.option("--with", "fields", multiple=True, metavar="FIELD=VALUE", help="A field in place of the step's.")
@for_option
@dice_option
@click.option("--ask", is_flag=True, help="Ask for each roll. Away from a terminal, leave the rolls pending.")
@choose_option
@seed_option
@audience_options
@click.option("--title", "for_players", default="", help="What players see it called. They never see its label.")
@click.option("--note", default="", help="A note for the GM's log. Default: the step's label.")
@json_option
@campaign_option
def next_(who: tuple[str, ...], title: str, for_players: str, as_json: bool, **given: Any) -> None:
    """Do what comes next: play an event, or roll for which way the story goes.

    WHO takes the place of those whom the plan names or has drawn.
    """
    campaign = open_campaign()
    cue = _cue(campaign.adventures.find(title))
    how = given | {
        "fields": read_pairs(given["fields"], bare=True),
        "exceptions": read_exceptions(given["exceptions"]),
        "choose": read_pairs(given["choose"]),
        "title": for_players,
    }
    _tell(campaign, cue, campaign.adventures.play(cue, *who, **how), as_json, given["seed"])


@adventure.command()
@click.argument("answer", nargs=-1, required=True)
@_title_option
@json_option
@campaign_option
def take(answer: tuple[str, ...], title: str, as_json: bool) -> None:
    """Say what the table decided: a way by its label or number, how many times, or for whom."""
    campaign = open_campaign()
    cue = _cue(campaign.adventures.find(title))
    _tell(campaign, cue, campaign.adventures.decide(cue, *answer), as_json)


@adventure.command()
@_title_option
@json_option
@campaign_option
def skip(title: str, as_json: bool) -> None:
    """Go on without the event that comes next."""
    campaign = open_campaign()
    cue = _cue(campaign.adventures.find(title))
    _tell(campaign, cue, campaign.adventures.skip(cue), as_json)


@adventure.command()
@_title_option
@json_option
@campaign_option
def wait(title: str, as_json: bool) -> None:
    """Let the gap between two steps pass, as the forecast assumes."""
    campaign = open_campaign()
    report = campaign.adventures.wait(campaign.adventures.find(title).adventure.key)
    show_and_follow_up(campaign, report, as_json)


@adventure.command()
@_title_argument
@json_option
@campaign_option
def odds(title: str, as_json: bool) -> None:
    """Forecast what is left, for the party as it stands."""
    from witsend.planning import forecast
    from witsend.planning.adventures.plans import Plan

    rest = Plan(open_campaign().adventures.find(title)).rest
    run_study(lambda campaign, progress: forecast(rest, progress=progress), [], (), as_json)


@adventure.command()
@click.argument("file", type=FILE)
@_title_option
@campaign_option
def save(file: Path, title: str) -> None:
    """Write it to a scenario file."""
    from witsend.planning.scenario.campaigns import adventure_as_yaml

    playthrough = open_campaign().adventures.find(title)
    if must_be_kept(file, []):
        raise Refused(f"{file} is a campaign. Name another file.")
    replace_file(file, adventure_as_yaml(playthrough.adventure, playthrough.state))
    say(f"Saved {playthrough.adventure.title} in {file}.")


@adventure.command()
@_title_argument
@json_option
@campaign_option
def end(title: str, as_json: bool) -> None:
    """The party leaves, whatever is left to play."""
    adventures = open_campaign().adventures
    show(adventures.end(adventures.find(title).adventure.key), as_json)


@adventure.command()
@_title_argument
@json_option
@campaign_option
def restart(title: str, as_json: bool) -> None:
    """Go back to the first step. The characters stay as they are."""
    adventures = open_campaign().adventures
    show(adventures.restart(adventures.find(title).adventure.key), as_json)


@adventure.command()
@click.argument("title")
@json_option
@campaign_option
def forget(title: str, as_json: bool) -> None:
    """Remove it from the campaign."""
    adventures = open_campaign().adventures
    show(adventures.forget(adventures.find(title).adventure.key), as_json)


def _cue(playthrough: Playthrough) -> Cue:
    if not playthrough.up_next:
        raise Refused(f"{playthrough.adventure.title}: {playthrough.summary} See `witsend adventure restart`.")
    return playthrough.up_next.cue


def _tell(campaign: Campaign, cue: Cue, report: Report, as_json: bool, seed: int | None = None) -> None:
    show_and_follow_up(campaign, report, as_json, seed)
    if not as_json:
        say_up_next(campaign.adventures.get(cue.adventure))
