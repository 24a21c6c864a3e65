"""`tune` and `matters`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from witsend.cli.campaigns import campaign_option
from witsend.cli.studies import CORES, FILE, Study, chart_option, run_study, settle_down_to_work
from witsend.cli.terminal import json_option

if TYPE_CHECKING:
    from witsend.odds.progress import Watcher
    from witsend.table import Campaign


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--vary",
    required=True,
    metavar="FIELD",
    help="A field of the steps, such as modifier; chance or repeat; a sheet field or a counter to start from.",
)
@click.option(
    "--range",
    "values",
    required=True,
    metavar="A..B",
    help="Such as -6..2, '10..20 by 2', 1h..8h, 1d..4d, 10%..90% or 1,2,5.",
)
@click.option("--label", metavar="TEXT", help="Only on the steps with this label, or of this event.")
@click.option("--for", "character", metavar="WHO", help="Only for this character.")
@click.option("--target", required=True, metavar="MILESTONE=CHANCE", help="Such as breaking=0.25 or breaking=25%.")
@click.option(
    "--by",
    default="anyone",
    metavar="WHO",
    help="Who must reach it: anyone, everyone, nobody, a number for at least that many, or a name.",
)
@chart_option
@json_option
@campaign_option
def tune(
    file: Path,
    vary: str,
    values: str,
    label: str | None,
    character: str | None,
    target: str,
    by: str,
    charts: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Find the value of a field that gives the odds you want.

    \b
    Examples:
      witsend tune adventure.yaml --vary modifier --range -6..2 --target breaking=0.25
      witsend tune adventure.yaml --vary duration --range 10m..2h --label Brandy --target scarred=10%
      witsend tune adventure.yaml --vary chance --range 10%..90% --target breaking=10% --by 2
    """
    settle_down_to_work()
    from witsend import planning

    def work(campaign: "Campaign | None", progress: "Watcher | None") -> Study:
        return planning.tune(
            file,
            campaign,
            vary=vary,
            values=values,
            target=target,
            by=by,
            label=label,
            character=character,
            cores=CORES,
            progress=progress,
        )

    run_study(work, [file], charts, as_json)


@click.command()
@click.argument("file", type=FILE)
@click.argument("milestone")
@chart_option
@json_option
@campaign_option
def matters(file: Path, milestone: str, charts: tuple[Path, ...], as_json: bool) -> None:
    """Show which steps of an adventure matter most, by leaving each out.

    \b
    Example:
      witsend matters adventure.yaml breaking
    """
    settle_down_to_work()
    from witsend.planning import what_matters

    run_study(
        lambda campaign, progress: what_matters(file, milestone, campaign, cores=CORES, progress=progress),
        [file],
        charts,
        as_json,
    )
