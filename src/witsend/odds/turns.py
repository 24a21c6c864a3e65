"""The dice source of a forecast, which gives every outcome in turn."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from witsend.core.dice import Dice, chances
from witsend.core.errors import Refused
from witsend.core.facts import Choice, Fact, Reached, Tallied, Target
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind, Outcome, Step
from witsend.core.turn import Turn
from witsend.odds.subject import Assumptions as Assumptions
from witsend.odds.subject import Subject as Subject

BranchT = TypeVar("BranchT", bound=Hashable)


class BranchingTurn(Turn[Any, Any]):
    """Runs a step again and again, turning its dice like the wheels of an odometer.

    Nobody is there to ask or to tell, so only milestones and tallies are kept.
    """

    def __init__(self, subject: Subject, assumptions: Assumptions) -> None:
        super().__init__(subject.setting)
        self._subject = subject
        self._assumptions = assumptions
        self._bits = milestone_bits(subject.rules)
        self._reached = 0
        self._tallied: dict[str, float] = {}
        self._wheels: list[list[tuple[int, float]]] = []
        """For each roll of this run, the totals still to try. The last is showing."""
        self._thrown = 0
        self._chance = 1.0

    def choose(self, choice: Choice) -> str:
        answer = self._subject.choices.get(choice.name)
        if answer not in dict(choice.options):
            answer = self._assumptions.choices[choice.name] = choice.assumed
        return answer

    def tell(self, fact: Fact) -> None:
        if type(fact) is Reached:
            self._reached |= self._bits[fact.milestone]
        elif type(fact) is Tallied:
            self._tallied[fact.tally] = self._tallied.get(fact.tally, 0) + fact.amount

    def refuse(self, reason: str) -> None:
        if self._subject.refuses:
            raise Refused(reason)
        self._assumptions.refusal = self._assumptions.refusal or reason

    def branches(
        self, step: Step, mind: Mind, branch_of: Callable[[Mind, Outcome[Any], int], BranchT]
    ) -> tuple[dict[BranchT, float], dict[str, float]]:
        """The chance of each way that the step can go, and what it tallies on average.

        `branch_of` is given the mind, an outcome and the milestones reached. Rolls that it makes equal are merged.
        """
        merged: dict[BranchT, float] = {}
        wheels = self._wheels = []
        tallied: dict[str, float] = {}
        while True:
            self._thrown, self._chance, self._reached, self._tallied = 0, 1.0, 0, {}
            branch = branch_of(mind, step.run(self, mind), self._reached)
            merged[branch] = merged.get(branch, 0.0) + self._chance
            if self._tallied:
                add_tallies(tallied, self._tallied, self._chance)
            while wheels and len(wheels[-1]) == 1:
                wheels.pop()
            if not wheels:
                return merged, tallied
            wheels[-1].pop()

    def throw(self, purpose: str, dice: Dice, target: Target | None, again_on: frozenset[int]) -> int:
        if self._thrown == len(self._wheels):
            self._wheels.append(list(_totals(dice, again_on)))
        total, chance = self._wheels[self._thrown][-1]
        self._thrown += 1
        self._chance *= chance
        return total


def add_tallies(total: dict[str, float], tallied: dict[str, float], chance: float) -> None:
    for name, amount in tallied.items():
        total[name] = total.get(name, 0.0) + amount * chance


def milestone_bits(rules: AnyRuleSet) -> dict[str, int]:
    """A set of milestones is held as a number, with one bit for each."""
    return {name: 1 << place for place, name in enumerate(rules.milestones)}


@lru_cache(maxsize=256)
def _totals(dice: Dice, again_on: frozenset[int]) -> tuple[tuple[int, float], ...]:
    """Rolling again until a total stands is the same as sharing the other totals' chances out."""
    standing = [(total, chance) for total, chance in chances(dice) if total not in again_on]
    whole = sum(chance for _, chance in standing)
    return tuple((total, chance / whole) for total, chance in standing)
