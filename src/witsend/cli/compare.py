"""`compare`."""

from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

import click

from witsend.cli.campaigns import campaign_option
from witsend.cli.studies import FILE, Study, chart_option, run_study, settle_down_to_work
from witsend.cli.terminal import json_option

if TYPE_CHECKING:
    from witsend.odds.progress import Watcher
    from witsend.table import Campaign


def _print(ctx: click.Context, parameter: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from witsend.planning.comparing.mappings import mapping_text

        example = files("witsend.planning.scenario").joinpath("example_files", "neutral.yaml")
        click.echo(example.read_text(encoding="utf-8") if parameter.name == "example" else mapping_text(), nl=False)
        ctx.exit()


@click.command()
@click.argument("file", type=FILE)
@click.option("--rules", multiple=True, metavar="RULES", help="Only these rule sets. Give it again, or use commas.")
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
@click.option("--example", is_flag=True, expose_value=False, callback=_print, help="Print a neutral scenario.")
@click.option("--print-mapping", is_flag=True, expose_value=False, callback=_print, help="Print the built-in mapping.")
@campaign_option
def compare(
    file: Path,
    rules: tuple[str, ...],
    option_sets: tuple[str, ...],
    mapping: Path | None,
    charts: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Play one adventure under each rule set, or under different options, side by side.

    \b
    Examples:
      witsend compare --example > neutral.yaml
      witsend compare neutral.yaml --chart sets.png
      witsend compare adventure.yaml --options harsh_penalties=true
    """
    settle_down_to_work()
    from witsend import planning

    names = [name for typed in rules for name in _parts(typed)]
    options = [dict(map(_option, _parts(typed))) for typed in option_sets]

    def work(campaign: "Campaign | None", progress: "Watcher | None") -> Study:
        return planning.compare(file, campaign, rules=names, options=options, mapping=mapping, progress=progress)

    run_study(work, [file, *([mapping] if mapping else [])], charts, as_json)


def _parts(typed: str) -> list[str]:
    return [part for part in map(str.strip, typed.split(",")) if part not in ("", "none")]


def _option(typed: str) -> tuple[str, str]:
    """A bare name switches an option on."""
    name, equals, value = typed.partition("=")
    return name, value if equals else "true"
