"""The chart of a comparison."""

from matplotlib.ticker import MaxNLocator, PercentFormatter

from witsend.planning.comparing.results import Fate, Results
from witsend.planning.comparing.variants import MENDING_TIMES
from witsend.planning.reports.drawing import (
    ACCENT,
    INK,
    MOST_CHARACTERS,
    OTHER_COLOURS,
    image_of,
    new_figure,
    shortened,
)
from witsend.planning.reports.findings import milestone_label

# Told apart by their dashes too, for a page in black and white and for lines that lie on top of each other.
_COLOURS = (INK, ACCENT, *OTHER_COLOURS)
_DASHES = ("-", "--", "-.", ":")
_TICKS = ("1 day", "1 week", "1 year")


def comparison_chart(comparison: Results, title: str, image_format: str) -> bytes:
    measures, results, mends = comparison.measures, comparison.results, comparison.mends
    rows = [("anyone", [Fate(one.anyone, None) for one in results.values()])] * comparison.shows_anyone
    rows += [
        (name, [one.characters.get(name, Fate({}, None)) for one in results.values()])
        for name in comparison.characters[:MOST_CHARACTERS]
    ]
    columns = len(measures) + mends
    with new_figure(1.75 * len(rows) + 1.4, image_format, width=max(8.0, 2.1 * columns + 1)) as figure:
        grid = figure.subplots(len(rows), columns, sharex="col", sharey=True, squeeze=False)
        lines = {}
        for (name, fates), row in zip(rows, grid, strict=True):
            row[0].set_ylabel(shortened(name, 16), fontweight="bold")
            for place, fate in enumerate(fates):
                never = [0] * (comparison.lengths[place] + 1)
                curves = [onset.by_point if onset else never for onset in fate.reaches.values()]
                if fate.mending:
                    curves.append([1, *fate.mending.left.values()] if fate.mending.left else [])
                style = {"color": _COLOURS[place % len(_COLOURS)], "ls": _DASHES[place % len(_DASHES)], "lw": 1.8}
                for axes, curve in zip(row, curves, strict=False):
                    (lines[place],) = axes.plot(curve, **style)
        for measure, top, bottom in zip(measures, grid[0], grid[-1], strict=False):
            top.set_title(milestone_label(measure).capitalize())
            bottom.set_xlabel(f"By {comparison.point}")
            bottom.set_xlim(0, max(comparison.lengths))
            bottom.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        if mends:
            grid[0, -1].set_title("Harm left after")
            places = [list(MENDING_TIMES).index(time) + 1 for time in _TICKS]
            grid[-1, -1].set_xticks(places, _TICKS, fontsize="small")
            grid[-1, -1].set_xlim(0, len(MENDING_TIMES))
        grid[0, 0].set_ylim(-0.03, 1.03)
        grid[0, 0].yaxis.set_major_formatter(PercentFormatter(1))
        figure.suptitle(shortened(title, 70), x=0.01, ha="left", fontweight="bold")
        labels = [shortened(name, 30) for name in results]
        figure.legend(
            [lines[place] for place in sorted(lines)], labels, loc="outside lower center", ncols=3, handlelength=3
        )
        return image_of(figure, image_format)
