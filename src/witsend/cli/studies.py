"""What `forecast`, `tune`, `matters` and `compare` share: doing long work, and showing or saving what it finds."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from types import MappingProxyType
from typing import TYPE_CHECKING, Protocol, TypeVar

import click

from witsend.cli.campaigns import campaign_if_any, must_be_kept
from witsend.cli.terminal import bar, printable, say
from witsend.core.errors import InvalidInput

if TYPE_CHECKING:
    from witsend.odds.progress import Progress, Watcher
    from witsend.planning.reports.findings import Findings
    from witsend.table import Campaign

_SECONDS_BEFORE_A_BAR = 0.5
FILE = click.Path(dir_okay=False, path_type=Path)

CORES = os.cpu_count() or 1

chart_option = click.option(
    "--chart", "charts", type=FILE, multiple=True, metavar="OUT", help="Also save the chart: .svg or .png."
)


class Study(Protocol):
    @property
    def findings(self) -> "Findings": ...

    def to_json(self) -> bytes: ...

    def chart(self, image_format: str) -> bytes: ...


StudyT = TypeVar("StudyT", bound=Study)


def run_study(
    work: Callable[["Campaign | None", "Watcher | None"], StudyT],
    inputs: list[Path],
    charts: tuple[Path, ...],
    as_json: bool,
    pages: Mapping[Path, Callable[[StudyT], str]] = MappingProxyType({}),
) -> None:
    """`pages` are further files to write, each with what makes its text."""
    from witsend.formats.files import replace_file

    campaign = campaign_if_any()
    _check_outputs(pages, charts, inputs)
    with _progress_bar() as progress:
        study = work(campaign, progress)
    written = {path: study.chart(path.suffix[1:].lower()) for path in charts}
    written |= {path: text_of(study).encode() for path, text_of in pages.items()}
    for path, content in written.items():
        replace_file(path, content)
    if as_json:
        click.echo(study.to_json())
        return
    _show_findings(study.findings)
    if written:
        say()
        say(f"Wrote {', '.join(map(str, written))}.")


def refuse_other_options(ctx: click.Context, printing: str, *allowed: str) -> None:
    """For an option that prints something in place of the command's work, beside which the others would do nothing."""
    for parameter in ctx.command.params:
        given = ctx.get_parameter_source(parameter.name or "") is click.core.ParameterSource.COMMANDLINE
        if given and printing not in parameter.opts and parameter.name not in ("campaign", *allowed):
            other = parameter.opts[0] if isinstance(parameter, click.Option) else "a file"
            raise InvalidInput(f"{printing} only prints, so it does not go with {other}. Leave one out.")


def settle_down_to_work() -> None:
    """Call it before NumPy is imported."""
    # The matrices here are small, and what a forecast builds lives to the end: more threads and the search for
    # garbage would only cost time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(1_000_000)

    from witsend.odds.memory import keep_large_pages

    keep_large_pages()


def _check_outputs(pages: Iterable[Path], charts: tuple[Path, ...], inputs: list[Path]) -> None:
    """Before the work, so that a slip does not cost a long wait."""
    for path in (*pages, *charts):
        if path in charts and path.suffix.lower() not in (".svg", ".png"):
            raise InvalidInput(f"A chart cannot be saved as {path}. End the name with .svg or .png.")
        if must_be_kept(path, inputs):
            raise InvalidInput(
                f"Writing to {path} would destroy a campaign, or what is being forecast. Choose another name."
            )
        if path not in charts and path.is_file() and path.suffix.lower() not in (".html", ".htm"):
            raise InvalidInput(f"{path} is there already, and is not a web page. End the name with .html.")
        if not path.parent.is_dir():
            raise InvalidInput(f"{path} cannot be written: there is no folder {path.parent}.")


@contextmanager
def _progress_bar() -> Iterator["Watcher | None"]:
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


def _show_findings(findings: "Findings") -> None:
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
