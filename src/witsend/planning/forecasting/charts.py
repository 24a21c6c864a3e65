"""A forecast's charts."""

from collections.abc import Sequence
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from matplotlib.ticker import MaxNLocator

from witsend.core.names import capitalised
from witsend.core.percent import percent
from witsend.planning.forecasting.findings import leading_milestone
from witsend.planning.forecasting.results import Figures
from witsend.planning.forecasting.tables import BAND
from witsend.planning.reports.drawing import (
    ACCENT,
    INK,
    MOST_CHARACTERS,
    OTHER_COLOURS,
    image_of,
    new_figure,
    shortened,
    show_percentages,
)
from witsend.planning.reports.findings import milestone_label

_ROW_HEIGHT = 1.7
_STEP_HEIGHT = 0.29
_MOST_NAMED_STEPS = 40
_MILESTONE_COLOURS = (INK, OTHER_COLOURS[1], ACCENT, OTHER_COLOURS[2], OTHER_COLOURS[0], *OTHER_COLOURS[3:])
_MARKERS = "os^Dv"


def milestone_chart(forecast: Figures, image_format: str) -> bytes:
    """The chance that anyone has reached each milestone, step by step."""
    with new_figure(_milestone_height(forecast), image_format) as figure:
        _draw_milestones(figure, forecast)
        return image_of(figure, image_format)


def decline_chart(forecast: Figures, image_format: str, names: Sequence[str] = ()) -> bytes:
    """Each counter of these characters, or of the party, as a median with bands."""
    names = names or _most_at_risk(forecast)
    with new_figure(_decline_height(names), image_format) as figure:
        _draw_declines(figure, forecast, names)
        return image_of(figure, image_format)


def overview(forecast: Figures, image_format: str) -> bytes:
    names = _most_at_risk(forecast)
    heights = [_milestone_height(forecast), _decline_height(names)]
    with new_figure(sum(heights), image_format) as figure:
        above, below = figure.subfigures(2, squeeze=False, height_ratios=heights).flat
        _draw_milestones(above, forecast)
        _draw_declines(below, forecast, names)
        return image_of(figure, image_format)


def _most_at_risk(forecast: Figures) -> list[str]:
    standings, milestone = forecast.standings(-1), leading_milestone(forecast)
    drawn = sorted(standings, key=lambda name: -standings[name].ever.get(milestone, 0))[:MOST_CHARACTERS]
    return [name for name in standings if name in drawn]


def _milestone_height(forecast: Figures) -> float:
    return 1.9 + _STEP_HEIGHT * max(3, forecast.length) if forecast.length <= _MOST_NAMED_STEPS else 4.4


def _decline_height(names: Sequence[str]) -> float:
    return _ROW_HEIGHT * len(names) + 0.8


def _draw_milestones(figure: FigureBase, forecast: Figures) -> None:
    """The story runs down the page if its steps can all be named, so that their names lie level."""
    axes, steps, scenario = figure.add_subplot(), range(forecast.length + 1), forecast.scenario
    downwards = forecast.length <= _MOST_NAMED_STEPS
    styles = zip(scenario.rules.milestones, cycle(_MILESTONE_COLOURS), cycle(_MARKERS))
    for place, (milestone, colour, marker) in enumerate(styles):
        if len(forecast.already[milestone]) == len(scenario.party):
            continue
        chances = [forecast.newly(milestone, step) for step in steps]
        label = f"{milestone_label(milestone)} {percent(chances[-1])}"
        points = (chances, steps) if downwards else (steps, chances)
        axes.plot(
            *points, color=colour, lw=2, marker=marker * downwards, markersize=4.5, zorder=3 - place / 100, label=label
        )
        if forecast.runs:
            band = axes.fill_betweenx if downwards else axes.fill_between
            low, high = zip(*map(forecast.interval, chances), strict=True)
            band(steps, low, high, color=colour, alpha=0.2, linewidth=0)
    who = shortened(scenario.names[0]) if len(scenario.party) == 1 else "anyone"
    figure.suptitle(
        f"Chance that {who} has {'newly ' * any(forecast.already.values())}reached each milestone",
        x=0.01,
        ha="left",
        fontweight="bold",
        fontsize="medium",
    )
    top = max([0.01, *forecast.party.newly.values()])
    (axes.set_xlim if downwards else axes.set_ylim)(-0.015 * top, 1.04 * top)
    show_percentages(axes.xaxis if downwards else axes.yaxis, top)
    if axes.lines:
        figure.legend(loc="outside lower center", ncols=3)
    if downwards:
        titles = [
            f"{number}. {shortened(capitalised(step.title), 32)}" for number, step in enumerate(scenario.steps, 1)
        ]
        axes.set_yticks(steps, ["Start", *titles])
        axes.set_ylim(forecast.length + 0.4, -0.4)
    else:
        _number_steps(axes, forecast)
        axes.set_xlabel("After step")


def _draw_declines(figure: FigureBase, forecast: Figures, names: Sequence[str]) -> None:
    fields, steps = forecast.scenario.rules.counter_fields(), range(forecast.length + 1)
    standings = list(map(forecast.standings, steps))
    grid = figure.subplots(len(names), len(fields), sharex=True, sharey="col", squeeze=False)
    for name, row in zip(names, grid, strict=True):
        for field, axes in zip(fields.values(), row, strict=True):
            spreads = [by_name[name].counters[field.name] for by_name in standings]
            median, *ends = ([spread.quantile(share) for spread in spreads] for share in (0.5, 0.25, 0.75, *BAND))
            axes.plot(steps, median, color=INK, linewidth=1.8, label="Median")
            axes.fill_between(steps, *ends[:2], color=INK, alpha=0.25, linewidth=0, label="Half of the time")
            axes.fill_between(steps, *ends[2:], color=INK, alpha=0.13, linewidth=0, label="9 times in 10")
            axes.set_title(f"{shortened(name, 48 // len(fields))}: {field.label}")
            axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
            _number_steps(axes, forecast)
    for axes in grid[-1]:
        axes.set_xlabel("After step")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)


def _number_steps(axes: Axes, forecast: Figures) -> None:
    axes.set_xlim(0, max(1, forecast.length))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
