"""The chart of a comparison."""

from typing import TYPE_CHECKING

from matplotlib.ticker import MaxNLocator, PercentFormatter

from witsend.planning.comparing.variants import MENDING_TIMES
from witsend.planning.forecasting.charts import (
    ACCENT,
    INK,
    MOST_CHARACTERS,
    OTHER_COLOURS,
    image_of,
    new_figure,
    shortened,
)
from witsend.planning.forecasting.findings import milestone_label

if TYPE_CHECKING:
    from witsend.planning.comparing.compare import Comparison

# Told apart by their dashes too, for a page in black and white and for lines that lie on top of each other.
_COLOURS = (INK, ACCENT, *OTHER_COLOURS)
_DASHES = ("-", "--", "-.", ":")
_TICKS = ("1 day", "1 week", "1 month", "1 year")


def comparison_chart(comparison: "Comparison", image_format: str) -> bytes:
    names, measures, results = comparison.characters[:MOST_CHARACTERS], comparison.measures, comparison.results
    mends = any(result.side.mapping for result in results.values())
    with new_figure(1.75 * len(names) + 1.3, image_format) as figure:
        grid = figure.subplots(len(names), len(measures) + mends, sharex="col", sharey=True, squeeze=False)
        for name, row in zip(names, grid, strict=True):
            row[0].set_ylabel(shortened(name, 20), fontweight="bold")
            for place, result in enumerate(results.values()):
                fate = result.characters[name]
                curves = [onset.by_point if onset else [0] * (comparison.length + 1) for onset in fate.reaches.values()]
                if fate.mending:
                    curves.append([1, *fate.mending.left.values()] if fate.mending.left else [])
                for axes, curve in zip(row, curves, strict=False):
                    axes.plot(curve, color=_COLOURS[place % len(_COLOURS)], ls=_DASHES[place % len(_DASHES)], lw=1.8)
        for measure, top, bottom in zip(measures, grid[0], grid[-1], strict=False):
            top.set_title(milestone_label(measure).capitalize())
            bottom.set_xlabel(f"By {comparison.point}")
            bottom.set_xlim(0, comparison.length)
            bottom.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        if mends:
            grid[0, -1].set_title("Harm left after")
            places = [list(MENDING_TIMES).index(time) + 1 for time in _TICKS]
            grid[-1, -1].set_xticks(places, _TICKS, rotation=35, ha="right", rotation_mode="anchor")
            grid[-1, -1].set_xlim(0, len(MENDING_TIMES))
        grid[0, 0].set_ylim(-0.03, 1.03)
        grid[0, 0].yaxis.set_major_formatter(PercentFormatter(1))
        figure.suptitle(shortened(comparison.findings.title, 90), x=0.01, ha="left", fontweight="bold")
        labels = [shortened(name, 40) for name in results]
        figure.legend(grid[0, 0].lines, labels, loc="outside lower center", ncols=4, handlelength=3)
        return image_of(figure, image_format)
