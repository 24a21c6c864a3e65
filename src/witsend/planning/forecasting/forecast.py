"""What an adventure will do to the party."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec import Raw, Struct, json

from witsend.core.errors import InvalidInput
from witsend.core.names import public_name
from witsend.odds.course import Course, Odds, Spread
from witsend.odds.courses import Workings, courses_of
from witsend.odds.progress import Method, Watcher
from witsend.odds.simulation import interval
from witsend.planning.forecasting.findings import Findings, findings_of
from witsend.planning.scenario.files import ScenarioSource, as_scenario
from witsend.planning.scenario.model import Scenario

if TYPE_CHECKING:
    from witsend.table import Campaign

MAX_RUNS = 1_000_000


class PartyOdds(Struct, frozen=True):
    """Characters do not affect each other in a forecast, so all of this follows from each one's odds."""

    anyone: dict[str, float]
    """For each milestone, the chance that at least one of them has reached it."""
    everyone: dict[str, float]
    worst: dict[str, dict[int, float]]
    """For each counter, the chance of each value for whoever is worst off."""
    tallies: dict[str, float]
    """The party's total, on average."""


class Forecast:
    """Steps are counted from 1, with repeats written out. Step 0 is the start."""

    def __init__(self, scenario: Scenario, courses: Mapping[str, Course], seed: int) -> None:
        self.scenario = scenario
        self.courses = courses
        self.length = len(scenario.order)
        self.runs = next(iter(courses.values())).runs
        self.method: Method = "simulated" if self.runs else "exact"
        self.seed = seed if self.runs else None
        self.error_bound = None if self.runs else sum(course.error_bound for course in courses.values())
        """The total chance that was dropped. No chance in an exact forecast is out by more."""

    @cached_property
    def characters(self) -> dict[str, Odds]:
        return self.characters_after(self.length)

    @cached_property
    def party(self) -> PartyOdds:
        return self.party_after(self.length)

    @cached_property
    def findings(self) -> Findings:
        """The forecast in words."""
        return findings_of(self)

    def characters_after(self, step: int) -> dict[str, Odds]:
        return {name: course.odds(step) for name, course in self.courses.items()}

    def party_after(self, step: int) -> PartyOdds:
        rules, standings = self.scenario.rules, [course.standings[step] for course in self.courses.values()]
        return PartyOdds(
            {name: self.anyone(name, step) for name in rules.milestones},
            {name: math.prod(one.ever[name] for one in standings) for name in rules.milestones},
            {
                name: _worst([one.counters[name] for one in standings], self.scenario.harm_direction(name)).as_dict()
                for name in rules.counters
            },
            {name: sum(one.tallies[name] for one in standings) for name in rules.tallies},
        )

    def anyone(self, milestone: str, step: int = -1) -> float:
        return chance_of_any(course.standings[step].ever[milestone] for course in self.courses.values())

    def interval(self, chance: float) -> tuple[float, float]:
        """Where the true value of one of these chances lies: surely if they are exact, and else 95 times in 100."""
        if self.runs:
            return interval(chance, self.runs)
        return chance, min(1.0, chance + (self.error_bound or 0.0))

    def to_json(self) -> bytes:
        scenario, findings = self.scenario, self.findings
        # Each is encoded at once, since all of a long forecast's figures would be large as Python objects.
        steps = [Raw(json.encode(self._step_as_data(number))) for number in range(1, self.length + 1)]
        return json.encode(
            {"title": scenario.title, "rules": scenario.rules.name, "method": self.method}
            | {"error_bound": self.error_bound, "runs": self.runs, "seed": self.seed}
            | {"answer": findings.answer, "most_damaging": findings.most_damaging, "assumptions": findings.assumptions}
            | self._figures(self.length)
            | {"steps": steps}
        )

    def to_html(self) -> str:
        """One page with charts, which needs no other file."""
        from witsend.planning.forecasting.page import page_of  # brings in matplotlib

        return page_of(self)

    def chart(self, image_format: str = "svg") -> bytes:
        """The milestones by step and each character's course, as one `svg` or `png` picture."""
        from witsend.planning.forecasting.charts import overview

        return overview(self, image_format)

    def __str__(self) -> str:
        return str(self.findings)

    def _step_as_data(self, number: int) -> dict[str, Any]:
        step = self.scenario.step(number)
        about = {"step": number, "do": public_name(type(step.event)), "label": step.title, "line": step.line}
        return about | self._figures(number)

    def _figures(self, step: int) -> dict[str, Any]:
        characters = {
            name: self._with_intervals({"final": odds.final, "ever": odds.ever}) | {"tallies": odds.tallies}
            for name, odds in self.characters_after(step).items()
        }
        party = self.party_after(step)
        chances = {"anyone": party.anyone, "everyone": party.everyone, "worst": party.worst}
        return {"characters": characters, "party": self._with_intervals(chances) | {"tallies": party.tallies}}

    def _with_intervals(self, chances: dict[str, Any]) -> dict[str, Any]:
        def around(figures: Any) -> Any:
            if isinstance(figures, dict):
                return {name: around(figure) for name, figure in figures.items()}
            return self.interval(figures)

        return chances | {"intervals": around(chances)} if self.runs else chances


def forecast(
    scenario: ScenarioSource,
    campaign: "Campaign | None" = None,
    *,
    simulate: int | None = None,
    seed: int = 0,
    cores: int = 1,
    progress: Watcher | None = None,
    workings: Workings | None = None,
) -> Forecast:
    """Forecast a scenario: its file, what such a file holds, or one that has been read.

    The `campaign` lends its party, options, horrors, tables and ruled-out topics. The odds are exact unless the states
    are too many, or `simulate` gives a number of runs. A long simulation uses up to `cores` processes, for which a
    script needs the usual `if __name__ == "__main__"` guard. `progress` can stop the work by raising Cancelled.
    Forecasts that are given the same `workings` share what they work out.
    """
    if simulate is not None and not 1 <= simulate <= MAX_RUNS:
        raise InvalidInput(f"A simulation has 1 to {MAX_RUNS:,} runs, not {simulate:,}.")
    scenario = as_scenario(scenario, campaign)
    journeys = [scenario.journey(member) for member in scenario.party]
    courses = courses_of(journeys, runs=simulate, seed=seed, cores=cores, watcher=progress, workings=workings)
    return Forecast(scenario, dict(zip((member.name for member in scenario.party), courses, strict=True)), seed)


def chance_of_any(chances: Iterable[float]) -> float:
    """Of independent things."""
    total = 0.0
    for chance in chances:
        total += (1 - total) * chance
    return total


def _worst(spreads: Iterable[Spread], harm_direction: int) -> Spread:
    """The worst is no worse than a value only if everyone is."""
    worst, *others = spreads
    for other in others:
        values = np.union1d(worst.values, other.values)
        no_worse = np.ones(len(values))
        for spread in (worst, other):
            chances = np.zeros(len(values))
            chances[values.searchsorted(spread.values)] = spread.chances
            no_worse *= chances[::harm_direction].cumsum()
        worst = Spread.of(values[::harm_direction], np.diff(no_worse, prepend=0.0))
    return worst
