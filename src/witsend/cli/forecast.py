"""`forecast`."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import click

from witsend.cli.campaigns import campaign_if_any, campaign_option
from witsend.cli.terminal import bar, json_option, printable, say, show_json
from witsend.core.errors import InvalidInput, Refused
from witsend.rules import rule_set

if TYPE_CHECKING:
    from witsend.odds.progress import Progress, Watcher
    from witsend.planning.findings import Findings

_SECONDS_BEFORE_A_BAR = 0.5
FILE = click.Path(dir_okay=False, path_type=Path)


def _print_example(ctx: click.Context, parameter: click.Parameter, name: str | None) -> None:
    if name and not ctx.resilient_parsing:
        from witsend.planning import example_adventure

        if not (path := example_adventure(rule_set(name))):
            raise Refused(f"The {name} rules come with no example adventure.")
        click.echo(path.read_text(encoding="utf-8"), nl=False)
        ctx.exit()


def _print_schema(ctx: click.Context, parameter: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from witsend.planning.schema import scenario_schema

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
    from witsend.formats.files import replace_file

    campaign = campaign_if_any()
    check_outputs(html, charts, [file, *([campaign.path] if campaign else [])])
    with progress_bar() as progress:
        result = planning.forecast(
            file, campaign, simulate=simulate, seed=seed, cores=os.cpu_count() or 1, progress=progress
        )
    written = {path: result.chart(path.suffix[1:].lower()) for path in charts}
    written |= {html: result.to_html().encode()} if html else {}
    for path, content in written.items():
        replace_file(path, content)
    if as_json:
        click.echo(result.to_json())
        return
    show_findings(result.findings)
    if written:
        say()
        say(f"Wrote {', '.join(map(str, written))}.")


def settle_down_to_work() -> None:
    """Call it before NumPy is imported."""
    # Nothing here multiplies matrices, and the rows of a forecast live to the end: idle threads and the search for
    # garbage would only cost time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)  # or Python searches once more as it exits


def check_outputs(html: Path | None, charts: tuple[Path, ...], inputs: list[Path]) -> None:
    """Before the work, so that a slip does not cost a long wait."""
    for path in filter(None, (html, *charts)):
        if path in charts and path.suffix.lower() not in (".svg", ".png"):
            raise InvalidInput(f"A chart cannot be saved as {path}. End the name with .svg or .png.")
        if path.resolve() in map(Path.resolve, inputs):
            raise InvalidInput(f"Writing to {path} would destroy what is being forecast. Choose another name.")
        if not path.parent.is_dir():
            raise InvalidInput(f"{path} cannot be written: there is no folder {path.parent}.")


@contextmanager
def progress_bar() -> Iterator["Watcher | None"]:
    """Shown once the work turns out to be long, and wiped however that ends."""
    started, shown = monotonic(), ""

    def show(progress: "Progress") -> None:
        nonlocal shown
        if monotonic() - started > _SECONDS_BEFORE_A_BAR:
            doing = "Working out the odds" if progress.method == "exact" else "Simulating"
            shown = f"{doing:20} {bar(progress.done, 30)} {progress.done:4.0%}"
            click.echo(f"\r{shown}", nl=False, err=True)

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        if shown:
            click.echo(f"\r{'':{len(shown) + 2}}\r", nl=False, err=True)


def show_findings(findings: "Findings") -> None:
    say(findings.title, dim=True)
    say(findings.answer, bold=True)
    for detail in findings.details:
        say(detail)
    for table in findings.tables:
        say()
        say(table.title, bold=True)
        for line in table.lines():
            click.echo(f"  {printable(line)}")
        for note in table.notes:
            say(note, 2, dim=True)
    say()
    say("Assumptions", bold=True)
    for assumption in findings.assumptions:
        say(assumption, 2)
