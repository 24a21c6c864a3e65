"""For a simulation: what each step does to each shape, worked out only where a run goes.

A route is a tree. Its forks ask the value what the step would ask, and its ends hold the branches of the dice. Runs
whose minds all differ still share an end, if they give the same answers.
"""

from array import array
from collections.abc import Callable
from typing import Any

import numpy as np

from witsend.core.steps import Mind, Outcome
from witsend.odds.agendas import Agendas
from witsend.odds.minds import SAME_SHAPE, Shapes
from witsend.odds.numbering import Chances, Numbers, pick
from witsend.odds.sealed import ITSELF, Answers, Calls, Unanswered
from witsend.odds.turns import Assumptions, BranchingTurn, Subject
from witsend.odds.values import SAME_VALUE, Values

_Branch = tuple[int, int, int, int]
"""The shape afterwards, the change to the value, the agenda that follows, and the milestones reached."""


class Routes:
    """A turning is the number of an end, or `~number` for a fork, which is negative."""

    def __init__(self, subject: Subject, assumptions: Assumptions, pulse: Callable[[], None]) -> None:
        rules = subject.rules
        self.minds = Shapes(subject, rules.carried or rules.accruing)
        self.agendas = Agendas()
        self.values = Values()
        self._turn = BranchingTurn(subject, assumptions)
        self._pulse = pulse
        self._kind = type(self.minds.split(rules.fresh_mind(subject.setting.sheet))[1])
        # By fork.
        self._forks: list[tuple[int, int, Answers, Calls]] = []
        self.questions = array("q")
        # By end.
        self._first_branches, self.rolls = array("q"), array("b")
        self.tallies = {name: array("d") for name in rules.tallies}
        # By branch.
        self._branches = array("q")
        self._thresholds = array("d")
        """Twice the end's number, plus the chance of its earlier branches, so that one search serves every roll."""

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        things = len(self.minds.shapes) + len(self.values.numbers) + len(self.values.answers) + len(self._forks)
        return 400 * things + 120 * len(self.agendas) + 50 * len(self._thresholds)

    def first_turning(self, step: int, shape: int) -> int:
        return self._explore(step, shape, Answers())

    def next_turning(self, fork: int, answer: int) -> int:
        step, shape, earlier, question = self._forks[fork]
        answers = Answers(earlier)
        answers[question] = self.values.answers.things[answer]
        return self._explore(step, shape, answers)

    def branches(self, ends: Numbers, rolling: Numbers, draws: Chances) -> Numbers:
        """A branch of each end, as a column. Those at the places `rolling` take theirs by a draw from 0 up to 1."""
        taken = pick(self._first_branches, ends)
        taken[rolling] = np.frombuffer(self._thresholds).searchsorted(2 * ends.take(rolling) + draws, "right") - 1
        return np.frombuffer(self._branches, np.int64).reshape(-1, 4).take(taken, axis=0).T

    def _explore(self, step: int, shape: int, answers: Answers) -> int:
        """Run the step as far as these answers take it."""
        self._pulse()
        try:
            return self._end(step, self.minds.whole(shape, answers.stand_in(self._kind)))
        except Unanswered as unanswered:
            question = unanswered.question
        except TypeError:  # which says that the step needs the value itself
            if ITSELF in answers:
                raise
            question = ITSELF
        self._forks.append((step, shape, answers, question))
        self.questions.append(self.values.question(question))
        return ~(len(self._forks) - 1)

    def _end(self, step: int, mind: Mind) -> int:
        branches, tallied = self._turn.branches(self.agendas.steps.things[step], mind, self._branch)
        end = len(self.rolls)
        self._first_branches.append(len(self._thresholds))
        self.rolls.append(len(branches) > 1)
        for name, amounts in self.tallies.items():
            amounts.append(tallied.get(name, 0.0))
        threshold = 2.0 * end
        for branch, chance in branches.items():
            self._branches.extend(branch)
            self._thresholds.append(threshold)
            threshold += chance
        return end

    def _branch(self, before: Mind, outcome: Outcome[Any], reached: int) -> _Branch:
        then = self.agendas.of(outcome.then)
        if outcome.mind is before:
            return SAME_SHAPE, SAME_VALUE, then, reached
        shape, value = self.minds.split(outcome.mind)
        change = self.values.change(value) if self.minds.apart else SAME_VALUE
        return shape, change, then, reached | self.minds.milestones[shape]
