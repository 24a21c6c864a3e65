"""The charts of a sweep, and of what matters most."""

import math

from witsend.core.names import capitalised
from witsend.core.percent import percent
from witsend.planning.reports.drawing import (
    ACCENT,
    INK,
    OTHER_COLOURS,
    image_of,
    new_figure,
    shortened,
    show_percentages,
)
from witsend.planning.reports.findings import milestone_label
from witsend.planning.tuning.omissions import Omissions
from witsend.planning.tuning.sweep import Sweep

_MOST_TICKS = 10
_MOST_BARS = 20


def sweep_chart(tuning: Sweep, image_format: str) -> bytes:
    tried, best, target, field = tuning.tried, tuning.best, tuning.target, tuning.knob.field
    places, chances = range(len(tried)), [trial.chance for trial in tried]
    anyone = shortened(tuning.goal.who)
    with new_figure(3.8, image_format) as figure:
        axes = figure.add_subplot()
        lines = axes.plot(places, chances, "o-", color=INK, lw=2.2, markersize=4, zorder=3, label=anyone)
        if len(tuning.others) <= len(OTHER_COLOURS):
            axes.set_prop_cycle(color=OTHER_COLOURS)
            for name in tuning.others:
                lines += axes.plot(places, [trial.characters[name] for trial in tried], lw=1, label=shortened(name))
        lines.append(axes.axhline(target.chance, color=ACCENT, ls="--", lw=1, label=f"Target {percent(target.chance)}"))
        nearest = f"Nearest: {tuning.knob.show(best.value)} ({percent(best.chance)})"
        lines += axes.plot(tried.index(best), best.chance, "o", color=ACCENT, markersize=9, zorder=4, label=nearest)
        axes.set_title(shortened(f"Chance that {tuning.goal}", 60))
        ticks = places[:: math.ceil(len(tried) / _MOST_TICKS)]
        axes.set_xticks(ticks, [tuning.knob.show(tried[place].value) for place in ticks])
        axes.set_xlabel(field.label)
        top = max(0.01, target.chance, *chances)
        axes.set_ylim(-0.03 * top, 1.06 * top)
        show_percentages(axes.yaxis, top)
        axes.legend(handles=lines, loc="upper left", bbox_to_anchor=(1, 1))
        return image_of(figure, image_format)


def omission_chart(matters: Omissions, image_format: str) -> bytes:
    shown = sorted(matters.ranked[:_MOST_BARS], key=lambda omission: omission.step)
    with new_figure(1.2 + 0.3 * len(shown), image_format) as figure:
        axes = figure.add_subplot()
        colours = [ACCENT if one.change < 0 else INK for one in shown]
        bars = axes.barh(range(len(shown)), [100 * one.change for one in shown], color=colours)
        axes.bar_label(bars, [one.points for one in shown], padding=3)
        axes.set_yticks(range(len(shown)), [f"{one.step}. {shortened(capitalised(one.label), 36)}" for one in shown])
        axes.invert_yaxis()
        axes.axvline(0, color="black", lw=0.8)
        axes.grid(False, axis="y")
        changes = [0.0, *(100 * one.change for one in shown)]
        margin = 0.15 * max(1.0, max(changes) - min(changes))
        axes.set_xlim(min(changes) - margin, max(changes) + margin)
        label = milestone_label(matters.milestone)
        title = f"Leaving one step out: the chance of '{label}', now {percent(matters.chance)}"
        figure.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize="medium")
        axes.set_xlabel("Change in percentage points")
        return image_of(figure, image_format)
