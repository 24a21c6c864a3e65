"""A forecast's charts, as SVG or PNG bytes for a page, a file or a chat message."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase
from matplotlib.ticker import MaxNLocator, PercentFormatter

from witsend.core.errors import InvalidInput, quoted
from witsend.core.percent import percent
from witsend.planning.chart_lock import DRAWING
from witsend.planning.forecasting.findings import BAND, milestone_label

if TYPE_CHECKING:
    from witsend.planning.forecasting.forecast import Forecast

IMAGE_FORMATS = ("svg", "png")
INK, ACCENT = "#28527a", "#c8501e"
OTHER_COLOURS = ("#2a9d8f", "#b08900", "#8e5ea2", "#6c757d", "#d1659b", "#5fa8d3")
MOST_CHARACTERS = 12
"""In one picture. Of a larger party, those most at risk are drawn."""

_WIDTH = 9.0
_ROW_HEIGHT = 1.7
_MOST_NAMED_STEPS = 24
_STYLE: Any = {
    "text.parse_math": False,  # a $ in a name is just that
    "svg.fonttype": "none",  # text stays text, in the reader's fonts
    "svg.hashsalt": "witsend",  # so the same forecast gives the same file
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 10,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
}


def milestone_chart(forecast: "Forecast", image_format: str) -> bytes:
    """The chance that anyone has reached each milestone, step by step."""
    with new_figure(_milestone_height(forecast), image_format) as figure:
        _draw_milestones(figure, forecast)
        return image_of(figure, image_format)


def decline_chart(forecast: "Forecast", image_format: str, names: Sequence[str] = ()) -> bytes:
    """Each counter of these characters, or of the party, as a median with bands."""
    names = names or _most_at_risk(forecast)
    with new_figure(_decline_height(names), image_format) as figure:
        _draw_declines(figure, forecast, names)
        return image_of(figure, image_format)


def overview(forecast: "Forecast", image_format: str) -> bytes:
    names = _most_at_risk(forecast)
    heights = [_milestone_height(forecast), _decline_height(names)]
    with new_figure(sum(heights), image_format) as figure:
        above, below = figure.subfigures(2, squeeze=False, height_ratios=heights).flat
        _draw_milestones(above, forecast)
        _draw_declines(below, forecast, names)
        return image_of(figure, image_format)


@contextmanager
def new_figure(height: float, image_format: str) -> Iterator[Figure]:
    if image_format not in IMAGE_FORMATS:
        raise InvalidInput(f"A chart can be {' or '.join(IMAGE_FORMATS)}, not {quoted(image_format)}.")
    # Matplotlib's settings belong to the whole process, so a server draws one chart at a time.
    with DRAWING, rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield Figure((_WIDTH, height), dpi=130, layout="constrained")


def image_of(figure: Figure, image_format: str) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=image_format, metadata={"Date": None} if image_format == "svg" else None)
    return image.getvalue()


def _most_at_risk(forecast: "Forecast") -> list[str]:
    odds = forecast.characters
    drawn = sorted(odds, key=lambda name: -odds[name].ever[forecast.findings.milestone])[:MOST_CHARACTERS]
    return [name for name in odds if name in drawn]


def _milestone_height(forecast: "Forecast") -> float:
    return 4.4 if forecast.length <= _MOST_NAMED_STEPS else 3.6


def _decline_height(names: Sequence[str]) -> float:
    return _ROW_HEIGHT * len(names) + 0.8


def _draw_milestones(figure: FigureBase, forecast: "Forecast") -> None:
    axes, steps = figure.add_subplot(), range(forecast.length + 1)
    milestones, names = forecast.scenario.rules.milestones, list(forecast.courses)
    for place, milestone in enumerate(milestones):
        chances = [forecast.anyone(milestone, step) for step in steps]
        colour = colormaps["inferno_r"](0.16 + 0.8 * place / max(1, len(milestones) - 1))  # the worse, the darker
        axes.plot(
            steps,
            chances,
            color=colour,
            lw=2,
            zorder=3 - place / 10,
            label=f"{milestone_label(milestone)} {percent(chances[-1])}",
        )
        if forecast.runs:
            low, high = zip(*map(forecast.interval, chances), strict=True)
            axes.fill_between(steps, low, high, color=colour, alpha=0.2, linewidth=0)
    axes.set_title(f"Chance that {shortened(names[0]) if len(names) == 1 else 'anyone'} has reached each milestone")
    top = max(0.01, *forecast.party.anyone.values())
    axes.set_ylim(-0.015 * top, 1.04 * top)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0 if top > 0.1 else 1))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.legend(title="By the end", alignment="left", loc="upper left", bbox_to_anchor=(1, 1))
    _number_steps(axes, forecast)
    if forecast.length <= _MOST_NAMED_STEPS:
        titles = [f"{number}. {shortened(forecast.scenario.step(number).title)}" for number in steps[1:]]
        axes.set_xticks(steps, ["Start", *titles], rotation=40, ha="right", rotation_mode="anchor", fontsize=8)
    else:
        axes.set_xlabel("After step")


def _draw_declines(figure: FigureBase, forecast: "Forecast", names: Sequence[str]) -> None:
    fields, steps = forecast.scenario.rules.counter_fields(), range(forecast.length + 1)
    grid = figure.subplots(len(names), len(fields), sharex=True, sharey="col", squeeze=False)
    for name, row in zip(names, grid, strict=True):
        for field, axes in zip(fields.values(), row, strict=True):
            spreads = [standing.counters[field.name] for standing in forecast.courses[name].standings]
            median, *ends = ([spread.quantile(share) for spread in spreads] for share in (0.5, 0.25, 0.75, *BAND))
            axes.plot(steps, median, color=INK, linewidth=1.8, label="Median")
            axes.fill_between(steps, *ends[:2], color=INK, alpha=0.25, linewidth=0, label="Half of the time")
            axes.fill_between(steps, *ends[2:], color=INK, alpha=0.13, linewidth=0, label="9 times in 10")
            axes.set_title(f"{shortened(name)}: {field.label}")
            axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
            _number_steps(axes, forecast)
    for axes in grid[-1]:
        axes.set_xlabel("After step")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)


def _number_steps(axes: Axes, forecast: "Forecast") -> None:
    axes.set_xlim(0, forecast.length)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def shortened(text: str, most: int = 26) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "\u2026"
