"""What the planning page has the worker work out."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from witsend.core.fields import Field
from witsend.core.game_time import format_duration, parse_duration
from witsend.odds.courses import Workings
from witsend.odds.progress import Watcher
from witsend.planning.forecasting.findings import Findings, findings_of
from witsend.planning.forecasting.forecast import forecast
from witsend.planning.scenario.model import PlannedStep, Scenario
from witsend.planning.tuning.tune import tunable_fields, tune
from witsend.planning.tuning.what_matters import what_matters

_EITHER_WAY = 4


class Outlook(Struct, frozen=True):
    findings: Findings
    anyone: dict[str, float]
    after: dict[str, dict[str, float]]
    """`anyone` as it is after the last playing of each step, by the step's key."""


class Foresee(Struct, frozen=True):
    """The odds first and then, unless they are all that is wanted, the slower things."""

    scenario: Scenario
    keys: list[str]
    milestone: str = ""
    """The one that the answer is about. Empty for the worst that is a real risk."""
    odds_only: bool = False

    def results(self, progress: Watcher, workings: Workings) -> Iterator[tuple[str, Any]]:
        scenario = self.scenario
        odds = forecast(scenario, progress=progress, workings=workings)
        last = {self.keys[place]: number for number, place in enumerate(scenario.order, 1)}
        after = {key: {name: odds.anyone(name, step) for name in odds.party.anyone} for key, step in last.items()}
        findings = findings_of(odds, self.milestone)
        yield "outlook", Outlook(findings, odds.party.anyone, after)
        if self.odds_only:
            return
        from witsend.planning.forecasting.charts import (  # the server does without matplotlib
            decline_chart,
            milestone_chart,
        )

        yield "milestones", milestone_chart(odds, "svg")
        yield "matters", what_matters(scenario, findings.milestone, progress=progress, workings=workings)
        yield "counters", decline_chart(odds, "svg")


class Tune(Struct, frozen=True):
    scenario: Scenario
    place: int | None
    """Of the one step to vary. None for every step that takes the field."""
    vary: str
    values: str
    target: tuple[str, str]

    def results(self, progress: Watcher, workings: Workings) -> Iterator[tuple[str, Any]]:
        scenario, label = self.scenario, None
        if self.place is not None:
            # `tune` picks steps by their label, which others may share.
            label = scenario.steps[self.place].title
            steps = (
                structs.replace(step, label=label if place == self.place else f"not {label}")
                for place, step in enumerate(scenario.steps)
            )
            scenario = structs.replace(scenario, steps=tuple(steps))
        tuning = tune(
            scenario,
            vary=self.vary,
            values=self.values,
            target=self.target,
            label=label,
            progress=progress,
            workings=workings,
        )
        yield "tuning", tuning
        yield "sweep", tuning.chart()


def worth_tuning(step: PlannedStep, round_length: int) -> list[tuple[Field, str]]:
    """Its amounts and the choices that have a value, each with a range to start from. The likeliest come first."""
    fields = [
        field
        for field in tunable_fields(step.event).values()
        if field.kind != "flag" and (field.kind != "choice" or getattr(step.event, field.name) is not None)
    ]
    fields.sort(key=lambda field: (not field.required, not field.about.common))
    return [(field, _range_around(field, getattr(step.event, field.name), round_length)) for field in fields]


def _range_around(field: Field, value: Any, round_length: int) -> str:
    if field.choices:
        return ", ".join(map(str, field.choices))
    if field.kind == "duration":
        seconds = parse_duration(value or "1h", round_length)
        return ", ".join(format_duration(seconds * quarters // 4) for quarters in (1, 2, 4, 8, 16))
    if isinstance(value, str):
        return "1d..4d"
    lowest = 0 if field.kind == "dice" else field.about.low
    return f"{max(lowest, (value or 0) - _EITHER_WAY)}..{min(field.about.high, (value or 0) + _EITHER_WAY)}"
