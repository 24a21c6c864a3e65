"""`compare`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from witsend.cli.campaigns import campaign_if_any, campaign_option
from witsend.cli.studies import CORES, FILE, Study, chart_option, refuse_other_options, run_study, settle_down_to_work
from witsend.cli.terminal import json_option
from witsend.core.errors import InvalidInput

if TYPE_CHECKING:
    from witsend.odds.progress import Watcher
    from witsend.table import Campaign


@click.command()
@click.argument("files", metavar="FILE...", type=FILE, nargs=-1)
@click.option(
    "--rules", multiple=True, metavar="RULES", help="These rule sets or rule files. Give it again, or use commas."
)
@click.option(
    "--options",
    "option_sets",
    multiple=True,
    metavar="NAME=VALUE,...",
    help="One set of options. Give two sets, or one to compare with the scenario as written.",
)
@click.option("--mapping", type=FILE, metavar="FILE", help="Your changes to how each rule set plays the scenario.")
@chart_option
@json_option
@click.option("--example", is_flag=True, help="Print a neutral scenario. With the options above, compare it.")
@click.option("--print-mapping", is_flag=True, help="Print the built-in mapping, or that of --rules.")
@campaign_option
@click.pass_context
def compare(
    ctx: click.Context,
    files: tuple[Path, ...],
    rules: tuple[str, ...],
    option_sets: tuple[str, ...],
    mapping: Path | None,
    charts: tuple[Path, ...],
    as_json: bool,
    example: bool,
    print_mapping: bool,
) -> None:
    """Set drafts of an adventure side by side, or one adventure under several rule sets or house rules.

    \b
    Examples:
      witsend compare draft.yaml adventure.yaml
      witsend compare --example > neutral.yaml
      witsend compare neutral.yaml --chart sets.png
      witsend compare adventure.yaml --options harsh_penalties=true
    """
    names = [name for typed in rules for name in _parts(typed)]
    if print_mapping:
        refuse_other_options(ctx, "--print-mapping", "rules")
        _print_mapping(names)
        return
    if bool(files) == example:
        raise InvalidInput("Give one or more scenario files, or else --example for a neutral one to start from.")
    settle_down_to_work()
    from witsend import planning
    from witsend.planning.comparing.neutral import EXAMPLE

    if example and not (rules or option_sets or mapping or charts or as_json):
        click.echo(EXAMPLE.read_text(encoding="utf-8"), nl=False)
        return
    options = [dict(map(_option, _parts(typed))) for typed in option_sets]

    def work(campaign: "Campaign | None", progress: "Watcher | None") -> Study:
        return planning.compare(
            files or [EXAMPLE], campaign, rules=names, options=options, mapping=mapping, cores=CORES, progress=progress
        )

    run_study(work, [*files, *([mapping] if mapping else [])], charts, as_json)


def _print_mapping(names: list[str]) -> None:
    from witsend.planning.comparing.mappings import mapping_text
    from witsend.planning.scenario.files import named_rules

    campaign = campaign_if_any() if names else None
    sets = [named_rules(name, campaign.state() if campaign else None, Path()) for name in names]
    click.echo(mapping_text(sets), nl=False)


def _parts(typed: str) -> list[str]:
    return [part for part in map(str.strip, typed.split(",")) if part not in ("", "none")]


def _option(typed: str) -> tuple[str, str]:
    """A bare name switches an option on."""
    name, equals, value = typed.partition("=")
    return name, value if equals else "true"
