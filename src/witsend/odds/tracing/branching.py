"""The dice source of a forecast, which gives every outcome in turn."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, lru_cache, partial
from operator import index
from typing import Any

from msgspec import json

from witsend.core.dice import Dice, chances
from witsend.core.errors import Refused, RuleSetError
from witsend.core.facts import Choice, Fact, PassedOn, Reached, Tallied, Target
from witsend.core.play import run_step
from witsend.core.steps import Mind, Outcome, Step
from witsend.core.turn import T, Turn, VerdictT
from witsend.odds.subject import Assumptions, Subject

_Wheel = tuple[tuple[Any, float], ...]


class BranchingTurn(Turn[Any, Any]):
    """Runs a step again and again, turning its dice like the wheels of an odometer.

    Nobody is there to ask or to tell, so of the facts only those that a forecast counts are kept.
    """

    rolls_in_a_row = 60

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject.setting)
        self.assumptions = Assumptions()
        self._subject = subject
        self.bits = {name: 1 << place for place, name in enumerate(subject.rules.milestones)}
        self._sheet: Any = None
        self._wheels: list[list[tuple[Any, float]]] = []
        """For each roll of this run, the totals or verdicts still to try. The last is showing."""
        self._thrown = 0
        self._several: dict[Hashable, _Wheel] = {}
        # Of the run that has just ended.
        self.chance = 1.0
        self.reached = 0
        """A bit for each milestone."""
        self.tallied: list[tuple[str, int]] = []
        self.passed_on: tuple[bytes, ...] = ()

    @cached_property
    def sheet(self) -> Any:
        return self._sheet

    @property
    def sheet_was_read(self) -> bool:
        return "sheet" in vars(self)

    def hand_over(self, sheet: object) -> None:
        """The steps that follow are this character's."""
        self._sheet = sheet
        vars(self).pop("sheet", None)

    def outcomes(self, step: Step, mind: Mind) -> Iterator[Outcome[Any]]:
        """One for each way that the dice can fall."""
        for _ in self._ways():
            self.reached, self.tallied, self.passed_on = 0, [], ()
            yield run_step(step, self, mind)

    def _ways(self) -> Iterator[None]:
        wheels = self._wheels = []
        while True:
            self._thrown, self.chance = 0, 1.0
            yield
            while wheels and len(wheels[-1]) == 1:
                wheels.pop()
            if not wheels:
                return
            wheels[-1].pop()

    def throw(self, purpose: str, dice: Dice, target: Target | None, again_on: frozenset[int]) -> int:
        total: int = self._showing(_totals, dice, again_on)
        return total

    def roll_judged(self, purpose: str, dice: Dice, target: Target, judge: Callable[[int, int], VerdictT]) -> VerdictT:
        verdict: VerdictT = self._showing(_verdicts_against, dice, target, judge)
        return verdict

    def roll_several(self, rolls: Callable[[], VerdictT], *deciding: Hashable) -> VerdictT:
        verdict: VerdictT = self._showing(self._results_of, rolls, deciding)
        return verdict

    def _results_of(self, rolls: Callable[[], Any], deciding: Hashable) -> _Wheel:
        known_as = (rolls.func if isinstance(rolls, partial) else rolls).__code__, deciding
        if known_as not in self._several:
            under_way, told = (self._wheels, self._thrown, self.chance), self._told
            results = defaultdict[Any, float](float)
            for _ in self._ways():
                results[rolls()] += self.chance
            if self._told != told:
                fault = "a function that was given to `roll_several` reaches, tallies or passes something on"
                raise RuleSetError(self.rules.name, fault, "It may only roll and explain")
            self._several[known_as] = tuple(results.items())
            self._wheels, self._thrown, self.chance = under_way
        return self._several[known_as]

    @property
    def _told(self) -> object:
        return self.reached, len(self.tallied), self.passed_on

    def _showing(self, faces_of: Callable[..., _Wheel], *roll: object) -> Any:
        if self._thrown == len(self._wheels):
            self._wheels.append(list(faces_of(*roll)))
        face, chance = self._wheels[self._thrown][-1]
        self._thrown += 1
        self.chance *= chance
        return face

    def choose(self, choice: Choice) -> str:
        answer = choice.answer_for(self._subject.choices.get(choice.name))
        if answer is None:
            self.assumptions.choices[choice.name] = choice.assumed
            answer = choice.answer_for(choice.assumed)
        return answer or choice.assumed

    def answer_in_advance(self, choice: Choice) -> str | None:
        return self._subject.choices.get(choice.name)

    def in_detail(self, detail: Callable[[], T], enough: Callable[[], T]) -> T:
        return enough()

    def note(self, rule: str, text: object) -> None:
        pass

    remind_gm = note

    def tell(self, fact: Fact) -> None:
        if type(fact) is Reached:
            self.reached |= self.bits[fact.milestone]
        elif type(fact) is Tallied:
            self.tallied.append((fact.tally, fact.amount))
        elif type(fact) is PassedOn and self._subject.passes_on:
            self.passed_on += (json.encode(fact),)

    def refuse(self, reason: str) -> None:
        if self._subject.refuses:
            raise Refused(reason)
        self.assumptions.refusal = self.assumptions.refusal or reason


@lru_cache(maxsize=256)
def _totals(dice: Dice, again_on: frozenset[int]) -> _Wheel:
    """Rolling again until a total stands is the same as sharing the other totals' chances out."""
    standing = [(total, chance) for total, chance in chances(dice) if total not in again_on]
    whole = sum(chance for _, chance in standing)
    return tuple((total, chance / whole) for total, chance in standing)


def _verdicts_against(dice: Dice, target: Target, judge: Callable[[int, int], Any]) -> _Wheel:
    return _verdicts(dice, index(target.total), judge)


@lru_cache(maxsize=1024)
def _verdicts(dice: Dice, target: int, judge: Callable[[int, int], Any]) -> _Wheel:
    merged: dict[Any, float] = {}
    for total, chance in chances(dice):
        verdict = judge(dice.value(total), target)
        merged[verdict] = merged.get(verdict, 0.0) + chance
    return tuple(merged.items())
