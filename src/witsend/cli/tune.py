"""`tune` and `matters`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import click

from witsend.cli.campaigns import campaign_if_any, campaign_option
from witsend.cli.forecast import FILE, check_outputs, progress_bar, settle_down_to_work, show_findings
from witsend.cli.terminal import json_option, say

if TYPE_CHECKING:
    from witsend.odds.progress import Watcher
    from witsend.planning.findings import Findings
    from witsend.table import Campaign

chart_option = click.option(
    "--chart", "charts", type=FILE, multiple=True, metavar="OUT", help="Also save the chart: .svg or .png."
)


class Study(Protocol):
    @property
    def findings(self) -> "Findings": ...

    def to_json(self) -> bytes: ...

    def chart(self, image_format: str) -> bytes: ...


@click.command()
@click.argument("file", type=FILE)
@click.option("--vary", required=True, metavar="FIELD", help="A field of the steps, such as modifier or duration.")
@click.option(
    "--range", "values", required=True, metavar="A..B", help="Such as -6..2, '10..20 by 2', 1h..8h, 1d..4d or 1,2,5."
)
@click.option("--label", metavar="TEXT", help="Only on the steps with this label, or of this event.")
@click.option("--for", "character", metavar="WHO", help="Only for this character.")
@click.option("--target", required=True, metavar="MILESTONE=CHANCE", help="Such as breaking=0.25 or breaking=25%.")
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
    charts: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Find the value of a field that gives the odds you want.

    \b
    Examples:
      witsend tune adventure.yaml --vary modifier --range -6..2 --target breaking=0.25
      witsend tune adventure.yaml --vary duration --range 10m..2h --label Brandy --target scarred=10%
    """
    settle_down_to_work()
    from witsend import planning

    def work(campaign: "Campaign | None", progress: "Watcher | None") -> Study:
        return planning.tune(
            file, campaign, vary=vary, values=values, target=target, label=label, character=character, progress=progress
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
        lambda campaign, progress: what_matters(file, milestone, campaign, progress=progress), [file], charts, as_json
    )


def run_study(
    work: Callable[["Campaign | None", "Watcher | None"], Study],
    inputs: list[Path],
    charts: tuple[Path, ...],
    as_json: bool,
) -> None:
    from witsend.formats.files import replace_file

    campaign = campaign_if_any()
    check_outputs(None, charts, [*inputs, *([campaign.path] if campaign else [])])
    with progress_bar() as progress:
        study = work(campaign, progress)
    for path in charts:
        replace_file(path, study.chart(path.suffix[1:].lower()))
    if as_json:
        click.echo(study.to_json())
        return
    show_findings(study.findings)
    if charts:
        say()
        say(f"Wrote {', '.join(map(str, charts))}.")
