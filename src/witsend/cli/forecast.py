"""`forecast`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from witsend.cli.campaigns import campaign_if_any, campaign_option
from witsend.cli.studies import CORES, FILE, refuse_other_options, run_study, settle_down_to_work
from witsend.cli.terminal import json_option, show_json
from witsend.core.errors import InvalidInput, Refused, UnknownName

if TYPE_CHECKING:
    from witsend.core.rule_set import AnyRuleSet
    from witsend.odds.progress import Watcher
    from witsend.table import Campaign


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--html", type=FILE, metavar="OUT", help="Also write a web page with charts.")
@click.option("--chart", "charts", type=FILE, multiple=True, metavar="OUT", help="Also save the charts: .svg or .png.")
@click.option("--simulate", type=int, metavar="N", help="Simulate this many runs instead of working the odds out.")
@click.option("--seed", type=int, metavar="N", help="For a simulation. The same seed gives the same odds.")
@json_option
@click.option(
    "--example", metavar="RULES", help="Print a rule set's example scenario. With the options above, forecast it."
)
@click.option("--schema", is_flag=True, help="Print the JSON Schema of scenarios.")
@campaign_option
@click.pass_context
def forecast(
    ctx: click.Context,
    file: Path | None,
    html: Path | None,
    charts: tuple[Path, ...],
    simulate: int | None,
    seed: int | None,
    as_json: bool,
    example: str | None,
    schema: bool,
) -> None:
    """Work out what a whole adventure will do to the party.

    \b
    Examples:
      witsend forecast --example stability > adventure.yaml
      witsend forecast adventure.yaml --html adventure.html
    """
    if schema:
        from witsend.planning.scenario.schema import scenario_schema

        refuse_other_options(ctx, "--schema", "as_json")
        show_json(scenario_schema())
        return
    if bool(file) == bool(example):
        raise InvalidInput("Give a scenario file, or else --example with a rule set to start from.")
    settle_down_to_work()
    from witsend import planning
    from witsend.planning.scenario.examples import example_text

    if example and not (html or charts or as_json or simulate is not None or seed is not None):
        click.echo(example_text(_rules_with_example(example), example), nl=False)
        return

    def work(campaign: "Campaign | None", progress: "Watcher | None") -> planning.Forecast:
        source = file or planning.example_adventure(_rules_with_example(example or ""))
        assert source
        return planning.forecast(source, campaign, simulate=simulate, seed=seed or 0, cores=CORES, progress=progress)

    run_study(work, [file] if file else [], charts, as_json, pages={html: planning.Forecast.to_html} if html else {})


def _rules_with_example(typed: str) -> "AnyRuleSet":
    from witsend.planning.scenario.files import named_rules

    try:
        rules = named_rules(typed, None, Path())
    except UnknownName:  # it may be the name of the campaign's rule file
        campaign = campaign_if_any()
        rules = named_rules(typed, campaign.state() if campaign else None, Path())
    if not rules.example:
        raise Refused(f"The {rules.name} rules come with no example adventure.")
    return rules
