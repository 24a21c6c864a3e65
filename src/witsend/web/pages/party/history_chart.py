"""A character's counters, entry by entry."""

from collections.abc import Sequence
from io import BytesIO
from math import nan

from witsend.planning.chart_lock import DRAWING
from witsend.table import CharacterView, Report

_TEXT, _GRID = "#b3aa9a", "#332e36"
_LINES = (
    ("#e6b35c", "solid", "o"),
    ("#b9a2f2", "dashed", "s"),
    ("#8fc7a4", "dotted", "^"),
    ("#f2857a", "dashdot", "D"),
    ("#8fb8e0", "solid", "v"),
)


def history_chart(character: CharacterView, reports: Sequence[Report]) -> bytes:
    """As SVG. The entries are spaced evenly, and carry their numbers in the log."""
    from matplotlib.figure import Figure  # takes most of a second, so the server starts without it
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    standing = [report for report in reports if report.mark not in ("undone", "struck")]
    points = {f"#{one.entry}": told.counters for one in standing for told in one.results if told.counters}
    if [*points.values()][-1:] != [character.counters]:
        points["now"] = character.counters
    labels = dict(enumerate(points))
    with DRAWING:
        figure = Figure(figsize=(6.4, 2.5), layout="constrained")
        axes = figure.subplots()
        for place, bar in enumerate(character.bars):
            colour, dashes, marker = _LINES[place % len(_LINES)]
            values = [counters.get(bar.counter, nan) for counters in points.values()]
            axes.plot(values, color=colour, linestyle=dashes, marker=marker, markersize=4, label=bar.label)
            axes.update_datalim([(0, bar.empty), (0, bar.full)])
        axes.xaxis.set_major_locator(MaxNLocator(10, integer=True, min_n_ticks=1))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda place, _: labels.get(place, "")))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.tick_params(colors=_TEXT, length=0, labelsize=11)
        axes.grid(axis="y", color=_GRID)
        axes.spines[:].set_visible(False)
        figure.legend(loc="outside upper right", ncols=3, frameon=False, labelcolor=_TEXT, fontsize=11)
        figure.savefig(picture := BytesIO(), format="svg", transparent=True, metadata={"Date": None})
    return picture.getvalue()
