"""The charts of a sweep, and of what matters most."""

import math
from typing import TYPE_CHECKING

from matplotlib.ticker import PercentFormatter

from witsend.core.percent import percent
from witsend.core.values import show_value
from witsend.planning.forecasting.charts import ACCENT, INK, OTHER_COLOURS, image_of, new_figure, shortened
from witsend.planning.forecasting.findings import milestone_label

if TYPE_CHECKING:
    from witsend.planning.tuning.tune import Tuning
    from witsend.planning.tuning.what_matters import WhatMatters

_MOST_TICKS = 13
_MOST_BARS = 20


def sweep_chart(tuning: "Tuning", image_format: str) -> bytes:
    tried, best, target, field = tuning.tried, tuning.best, tuning.target, tuning.knob.field
    places, chances = range(len(tried)), [trial.chance for trial in tried]
    anyone = shortened(tuning.knob.scenario.anyone)
    with new_figure(3.8, image_format) as figure:
        axes = figure.add_subplot()
        lines = axes.plot(places, chances, "o-", color=INK, lw=2.2, markersize=4, zorder=3, label=anyone)
        if 1 < len(best.characters) <= len(OTHER_COLOURS):
            axes.set_prop_cycle(color=OTHER_COLOURS)
            for name in best.characters:
                lines += axes.plot(places, [trial.characters[name] for trial in tried], lw=1, label=shortened(name))
        lines.append(axes.axhline(target.chance, color=ACCENT, ls="--", lw=1, label=f"Target {percent(target.chance)}"))
        nearest = f"Nearest: {show_value(best.value)} ({percent(best.chance)})"
        lines += axes.plot(tried.index(best), best.chance, "o", color=ACCENT, markersize=9, zorder=4, label=nearest)
        axes.set_title(f"Chance that {anyone} reaches '{milestone_label(target.milestone)}'")
        ticks = places[:: math.ceil(len(tried) / _MOST_TICKS)]
        axes.set_xticks(ticks, [show_value(tried[place].value) for place in ticks])
        axes.set_xlabel(field.label)
        top = max(0.01, target.chance, *chances)
        axes.set_ylim(-0.03 * top, 1.06 * top)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0 if top > 0.1 else 1))
        axes.legend(handles=lines, loc="upper left", bbox_to_anchor=(1, 1))
        return image_of(figure, image_format)


def omission_chart(matters: "WhatMatters", image_format: str) -> bytes:
    shown = sorted(matters.ranked[:_MOST_BARS], key=lambda omission: omission.step)
    with new_figure(1.2 + 0.28 * len(shown), image_format) as figure:
        axes = figure.add_subplot()
        colours = [ACCENT if one.change < 0 else INK for one in shown]
        bars = axes.barh(range(len(shown)), [100 * one.change for one in shown], color=colours)
        axes.bar_label(bars, [one.points for one in shown], padding=3)
        axes.set_yticks(range(len(shown)), [f"{one.step}. {shortened(one.label, 36)}" for one in shown])
        axes.invert_yaxis()
        axes.axvline(0, color="black", lw=0.8)
        axes.grid(False, axis="y")
        changes = [0.0, *(100 * one.change for one in shown)]
        margin = 0.1 * max(1.0, max(changes) - min(changes))
        axes.set_xlim(min(changes) - margin, max(changes) + margin)
        label = milestone_label(matters.milestone)
        axes.set_title(f"Leaving one step out: the chance of '{label}', now {percent(matters.chance)}")
        axes.set_xlabel("Change in percentage points")
        return image_of(figure, image_format)
