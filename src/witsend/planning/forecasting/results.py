"""The figures of a forecast."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct, structs

from witsend.odds.figures import Odds, Standing
from witsend.odds.methods.simulation import interval
from witsend.odds.progress import Method
from witsend.odds.story.results import BranchFigures, Chances, Headcounts, StoryOdds
from witsend.planning.scenario.model import Scenario


class PartyOdds(Struct, frozen=True):
    anyone: dict[str, float]
    """For each milestone, the chance that at least one of them has reached it."""
    everyone: dict[str, float]
    at_least: dict[str, dict[int, float]]
    """The chance that at least 1, 2, 3... of them have."""
    newly: dict[str, float]
    """As `anyone`, but without those who were there at the start."""
    worst: dict[str, dict[int, float]]
    """For each counter, the chance of each value for whoever is worst off."""
    tallies: dict[str, float]
    """The party's total, on average."""


class Branch(Struct, frozen=True):
    """A step with `chance` or `if`, or a way of a `one_of`."""

    label: str
    title: str
    """The label, or else the step in a few words."""
    line: int | None
    chance: float
    """That it is taken at least once."""
    anyone: dict[str, float]
    """For each milestone, the chance that anyone has reached it by the end, given that. Empty if it is never taken."""
    taken: dict[str, float]
    """The same, but without those who were there at the start."""
    not_taken: dict[str, float]
    """Given that it is never taken, which it also is not if the story never comes to it."""
    chance_of_else: float
    """That the story comes to it and its chance or test fails, at least once."""
    after_else: dict[str, float]
    """As `taken`, given that."""


class Figures:
    """Steps are counted from 1, with repeats written out and every way in the order written. Step 0 is the start."""

    def __init__(self, scenario: Scenario, odds: StoryOdds, seed: int) -> None:
        self.scenario = scenario
        self._odds = odds
        self.length = len(odds.after) - 1
        self.runs = odds.runs
        self.method: Method = "simulated" if self.runs else "exact"
        self.seed = seed if self.runs else None
        self.error_bound = odds.error_bound
        """The total chance that was dropped. No chance in an exact forecast is out by more."""
        self.assumptions = odds.assumptions
        self.already = {name: scenario.already(name) for name in scenario.rules.milestones}
        """Those who had reached each milestone before the first step."""

    @cached_property
    def characters(self) -> dict[str, Odds]:
        return self.characters_after(self.length)

    @cached_property
    def party(self) -> PartyOdds:
        return self.party_after(self.length)

    @cached_property
    def after_step(self) -> dict[str, int]:
        """The number of each step's last time, by its key."""
        return {step.key: number for number, step in enumerate(self.scenario.steps, 1)}

    @cached_property
    def branches(self) -> dict[str, Branch]:
        """By the key of the step."""
        scenario = self.scenario
        marked = list(zip(scenario.program.branches, self._odds.branches, strict=True))
        failures = {step.key: figures for (step, happened), figures in marked if not happened}
        never = BranchFigures(0.0, {}, {})
        return {
            step.key: Branch(
                step.label,
                scenario.vocabulary.title(step),
                scenario.lines.get(step.key),
                figures.chance,
                {name: _at_least(counts, 1) for name, counts in figures.taken.items()},
                self._newly(figures.taken),
                self._newly(figures.not_taken),
                failures.get(step.key, never).chance,
                self._newly(failures.get(step.key, never).taken),
            )
            for (step, happened), figures in marked
            if happened
        }

    def standings(self, step: int) -> Mapping[str, Standing]:
        """Each character's figures, with their counters as arrays."""
        return {
            name: structs.replace(
                one, ever={key: certain_if_nearly(p, self.error_bound) for key, p in one.ever.items()}
            )
            for name, one in zip(self.scenario.names, self._odds.after[step].characters, strict=True)
        }

    def characters_after(self, step: int) -> dict[str, Odds]:
        return {
            name: Odds(
                {counter: spread.as_dict() for counter, spread in standing.counters.items()},
                standing.ever,
                standing.tallies,
                self.error_bound or 0.0,
                dict(self.assumptions.choices),
                self.runs,
            )
            for name, standing in self.standings(step).items()
        }

    def party_after(self, step: int) -> PartyOdds:
        figures, size = self._odds.after[step], len(self.scenario.party)
        at_least = {
            name: {count: _at_least(counts, count) for count in range(1, size + 1)}
            for name, counts in figures.headcounts.items()
        }
        return PartyOdds(
            {name: chances[1] for name, chances in at_least.items()},
            {name: chances[size] for name, chances in at_least.items()},
            at_least,
            self._newly(figures.headcounts),
            {name: spread.as_dict() for name, spread in figures.worst.items()},
            {name: sum(one.tallies[name] for one in figures.characters) for name in self.scenario.rules.tallies},
        )

    def anyone(self, milestone: str, step: int = -1) -> float:
        return _at_least(self._odds.after[step].headcounts[milestone], 1)

    def newly(self, milestone: str, step: int = -1) -> float:
        """The chance that anyone has reached it who was not there at the start."""
        return _at_least(self._odds.after[step].headcounts[milestone], len(self.already[milestone]) + 1)

    def interval(self, chance: float) -> tuple[float, float]:
        """Where the true value of one of these chances lies: surely if they are exact, and else 95 times in 100."""
        if self.runs:
            return interval(chance, self.runs)
        return chance, min(1.0, chance + (self.error_bound or 0.0))

    def _newly(self, headcounts: Headcounts) -> dict[str, float]:
        return {name: _at_least(counts, len(self.already[name]) + 1) for name, counts in headcounts.items()}


def certain_if_nearly(chance: float, error_bound: float | None) -> float:
    """1 for what comes about on every branch that the exact odds followed."""
    return 1.0 if chance + (error_bound or 0.0) > 1 - 1e-12 else chance


def _at_least(chances: Chances, count: int) -> float:
    """Exactly 1 where fewer cannot be, whatever was dropped or rounded."""
    return min(1.0, float(chances[count:].sum())) if chances[:count].any() else 1.0
