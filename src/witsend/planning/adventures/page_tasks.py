"""The work that the planning page and Play give to the worker."""

from typing import Self

from msgspec import Struct

from witsend.adventure.model import PartyTest
from witsend.odds.progress import Watcher
from witsend.odds.workings import Workings
from witsend.planning.adventures.dials import Dial
from witsend.planning.forecasting.findings import findings_of, leading_milestone
from witsend.planning.forecasting.forecast import Forecast, forecast
from witsend.planning.forecasting.results import Branch
from witsend.planning.scenario.model import Scenario
from witsend.planning.tuning.tune import tune
from witsend.planning.tuning.what_matters import what_matters
from witsend.planning.worker import Results
from witsend.table.commands.adventures import Decide


class Outlook(Struct, frozen=True):
    """The figures that the page shows beside the story. Its chances leave out whoever is at a milestone already."""

    is_estimate: bool
    anyone: dict[str, float]
    already: dict[str, list[str]]
    """The milestones that each character is at before anything happens."""
    milestone: str
    """The one that the figures below are about."""
    numbers: dict[str, int]
    """Where each event first comes in the forecast, by its key."""
    by_then: dict[str, float]
    """The chance once each event has come for the last time."""
    branches: dict[str, Branch]

    @classmethod
    def of(cls, odds: Forecast, milestone: str, *, is_estimate: bool) -> Self:
        already = {name: [one for one, names in odds.already.items() if name in names] for name in odds.scenario.names}
        return cls(
            is_estimate,
            odds.party.newly,
            {name: milestones for name, milestones in already.items() if milestones},
            milestone,
            {step.key: number for number, step in reversed(list(enumerate(odds.scenario.steps, 1)))},
            {key: odds.newly(milestone, step) for key, step in odds.after_step.items() if milestone},
            dict(odds.branches),
        )

    def costs(self, key: str) -> tuple[float | None, float | None]:
        """The chance by the end if this step or way is taken, and if its `else` is. None for what cannot happen."""
        branch = self.branches.get(key)
        return (branch.taken.get(self.milestone), branch.after_else.get(self.milestone)) if branch else (None, None)

    def cost_of(self, decision: Decide) -> float | None:
        if_so, if_not = self.costs(decision.way or decision.cue.step)
        return if_not if decision.happened is False else if_so


class ForecastTask(Struct, frozen=True):
    """The odds and then, unless those are all that is wanted, the slower things."""

    scenario: Scenario
    milestone: str = ""
    """The one that the answer is about. Empty for the worst that is a real risk."""
    odds_only: bool = False

    def estimates(self, progress: Watcher, workings: Workings) -> Results:
        odds = forecast(self.scenario, quick=True, progress=progress, workings=workings)
        yield "outlook", Outlook.of(odds, self.milestone or leading_milestone(odds), is_estimate=True)

    def results(self, progress: Watcher, workings: Workings) -> Results:
        odds = forecast(self.scenario, progress=progress, workings=workings)
        findings = findings_of(odds, self.milestone)
        yield "outlook", Outlook.of(odds, findings.milestone, is_estimate=False)
        yield "findings", findings
        if self.odds_only:
            return
        from witsend.planning.forecasting import charts  # the server does without matplotlib

        if findings.milestone:  # a rule file need not have any
            yield "milestones", charts.milestone_chart(odds, "svg")
            yield "matters", what_matters(self.scenario, findings.milestone, progress=progress, workings=workings)
        yield "counters", charts.decline_chart(odds, "svg")


class WarmUp(Struct, frozen=True):
    """Starts the processes while an adventure is still empty, so that its first figure need not wait for imports."""

    def results(self, progress: Watcher, workings: Workings) -> Results:
        return iter(())

    estimates = results


class TuneTask(Struct, frozen=True):
    scenario: Scenario
    dial: Dial
    values: str
    test: PartyTest
    chance: float
    """Of the test holding by the end, as the GM wants it."""

    def estimates(self, progress: Watcher, workings: Workings) -> Results:
        return iter(())

    def results(self, progress: Watcher, workings: Workings) -> Results:
        tuning = tune(
            self.scenario,
            vary=self.dial.name,
            keys=self.dial.keys,
            character=self.dial.character or None,
            values=self.values,
            target=(self.test.reached, self.chance),
            by=self.test.by,
            progress=progress,
            workings=workings,
        )
        yield "tuning", tuning
        yield "sweep", tuning.chart()
