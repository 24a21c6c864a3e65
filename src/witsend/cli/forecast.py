"""`forecast`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from witsend.cli.campaigns import campaign_option
from witsend.cli.studies import FILE, run_study, settle_down_to_work
from witsend.cli.terminal import json_option, show_json
from witsend.core.errors import Refused
from witsend.rules import rule_set

if TYPE_CHECKING:
    from witsend.odds.progress import Watcher
    from witsend.table import Campaign


def _print_example(ctx: click.Context, parameter: click.Parameter, name: str | None) -> None:
    if name and not ctx.resilient_parsing:
        from witsend.planning import example_adventure

        if not (path := example_adventure(rule_set(name))):
            raise Refused(f"The {name} rules come with no example adventure.")
        click.echo(path.read_text(encoding="utf-8"), nl=False)
        ctx.exit()


def _print_schema(ctx: click.Context, parameter: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from witsend.planning.scenario.schema import scenario_schema

        show_json(scenario_schema())
        ctx.exit()


@click.command()
@click.argument("file", type=FILE)
@click.option("--html", type=FILE, metavar="OUT", help="Also write a web page with charts.")
@click.option("--chart", "charts", type=FILE, multiple=True, metavar="OUT", help="Also save the charts: .svg or .png.")
@click.option("--simulate", type=int, metavar="N", help="Simulate this many runs instead of working the odds out.")
@click.option("--seed", type=int, default=0, metavar="N", help="For a simulation. The same seed gives the same odds.")
@json_option
@click.option("--example", metavar="RULES", expose_value=False, callback=_print_example, help="Print a scenario.")
@click.option("--schema", is_flag=True, expose_value=False, callback=_print_schema, help="Print the JSON Schema.")
@campaign_option
def forecast(
    file: Path, html: Path | None, charts: tuple[Path, ...], simulate: int | None, seed: int, as_json: bool
) -> None:
    """Work out what a whole adventure will do to the party.

    \b
    Examples:
      witsend forecast --example stability > adventure.yaml
      witsend forecast adventure.yaml --html adventure.html
    """
    settle_down_to_work()
    from witsend import planning

    def work(campaign: "Campaign | None", progress: "Watcher | None") -> planning.Forecast:
        return planning.forecast(
            file, campaign, simulate=simulate, seed=seed, cores=os.cpu_count() or 1, progress=progress
        )

    run_study(work, [file], charts, as_json, pages={html: planning.Forecast.to_html} if html else {})
