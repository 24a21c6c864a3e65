"""The cache of what steps do, which the exact odds and the simulation share, as do the members of a party."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from operator import index
from typing import Any

import numpy as np

from witsend.core.steps import Mind, Outcome, Step
from witsend.odds.arrays import Floats, GrowingArray, Ints, Numbering, any_of, indices, where
from witsend.odds.hashing import paired
from witsend.odds.markov.agendas import Agendas
from witsend.odds.markov.decision_tree import DecisionTree
from witsend.odds.markov.patches import Patches
from witsend.odds.subject import Optimisations, Subject
from witsend.odds.tracing.branching import BranchingTurn
from witsend.odds.tracing.trace import Trace
from witsend.odds.tracing.tracer import MAX_WAYS, TooManyWays, Tracer, Transition

_GUIDE_CELLS = 32
_GUIDE_STARTS = np.arange(_GUIDE_CELLS) / _GUIDE_CELLS


def no_pulse() -> None:
    pass


class _Inspect(Step, frozen=True):
    """Reaches the milestones that can be seen in the mind, and the bit above them if they are out of play."""

    def run(self, turn: BranchingTurn, mind: Mind) -> Outcome[Mind]:
        for milestone in turn.rules.milestones_at(turn.sheet, mind):
            turn.reach(milestone)
        if turn.rules.out_of_play(turn.sheet, mind):
            turn.reached |= 1 << len(turn.rules.milestones)
        return Outcome(mind)


class _Count(Step, frozen=True):
    """Gives a counter's value in the place of the bits reached, for one that is not simply a field."""

    counter: str

    def run(self, turn: BranchingTurn, mind: Mind) -> Outcome[Mind]:
        turn.reached = index(turn.rules.counters_of(mind).get(self.counter, 0))
        return Outcome(mind)


class Transitions:
    """Each has a number, and its branches lie end to end with those of the others."""

    def __init__(self, subject: Subject, optimisations: Optimisations) -> None:
        self._tracer = Tracer(subject, optimisations)
        self.optimisations = optimisations
        self.layout, self.assumptions = self._tracer.layout, self._tracer.turn.assumptions
        self.agendas = Agendas(optimisations.looped_repeats)
        self.patches = Patches(self.layout)
        self.tally_names = tuple(subject.rules.tallies)
        self.out_of_play = 1 << len(subject.rules.milestones)
        """The bit above those of the milestones."""
        self.pulse: Callable[[], None] = no_pulse
        """Called before each step is run."""
        self._tree = DecisionTree(self.layout, self._traced)
        self._numbers: Numbering[Any] = Numbering()
        # By transition.
        self.first_branches, self.branch_counts = GrowingArray(np.int64), GrowingArray(np.int64)
        self.tallies = GrowingArray(np.float64, len(self.tally_names))
        self._guides = GrowingArray(np.int32, _GUIDE_CELLS)
        """For each of some equal parts of the range from 0 to 1, the first branch that a draw there can take."""
        # By branch.
        self.chances, self._thresholds = GrowingArray(np.float64), GrowingArray(np.float64)
        """A threshold is the transition's number, plus the chance of this branch and those before it."""
        self._patches, self._thens, self._reached = (GrowingArray(np.int64) for _ in range(3))

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        own = 400 * len(self._numbers) + 150 * self.chances.length + self.patches.size
        return own + self._tree.size + self.layout.size + self.agendas.size

    @contextmanager
    def pulsing(self, pulse: Callable[[], None]) -> Iterator[None]:
        self.pulse = pulse
        try:
            yield
        finally:
            self.pulse = no_pulse

    def of(self, agendas: Ints, rows: Ints, minds: Ints) -> Ints:
        """The transition of each agenda's first step from its mind, which is the number of a row."""
        return self._of_steps(self.agendas.first_steps.data.take(agendas), rows, minds)

    def inspect(self, rows: Ints) -> Ints:
        """For each row's mind, the bits of the milestones that it is at, and of being out of play."""
        return self._reached_by(_Inspect(), rows)

    def counter(self, name: str, rows: Ints) -> Ints:
        """Its value in each row's mind, or 0 if the mind has no such counter."""
        if name in self.layout.columns and self.layout.columns[name] in self.layout.numeric:
            return rows[:, self.layout.columns[name]]
        return self._reached_by(_Count(name), rows)

    def effects(self, branches: Ints, agendas: Ints) -> tuple[Ints, Ints, Ints]:
        """For a branch of each agenda's first step: the agenda that is left, the patch, and the bits reached."""
        rests, thens = self.agendas.rests.data.take(agendas), self._thens.data.take(branches)
        later = self.agendas.joined(paired(thens, rests)) if any_of(rests) and any_of(thens) else rests + thens
        return later, self._patches.data.take(branches), self._reached.data.take(branches)

    def drawn(self, transitions: Ints, draws: Floats) -> Ints:
        """Which of its branches each transition takes, counted from 0, for a draw from 0 up to 1."""
        first = self.first_branches.data.take(transitions)
        taken = self._guides.data.take(transitions * _GUIDE_CELLS + (draws * _GUIDE_CELLS).astype(np.int64))
        draws = draws + transitions
        thresholds = self._thresholds.data[: self._thresholds.length]
        if len(later := where(thresholds.take(first + taken) < draws)):
            taken[later] = thresholds.searchsorted(draws.take(later)) - first.take(later)
        return taken.astype(np.int64)

    def _reached_by(self, step: Step, rows: Ints) -> Ints:
        transitions = self._of_steps(np.full(len(rows), self.agendas.steps[step], np.int64), rows, indices(len(rows)))
        reached: Ints = self._reached.data.take(self.first_branches.data.take(transitions))
        return reached

    def _of_steps(self, steps: Ints, rows: Ints, minds: Ints) -> Ints:
        self._tree.add_steps(len(self.agendas.steps))
        return self._tree.transitions(steps, rows, minds)

    def _traced(self, step: int, row: list[int]) -> tuple[int, Trace]:
        self.pulse()
        if len(self.agendas.steps) > MAX_WAYS:
            raise TooManyWays
        transition, trace = self._tracer.transition(self.agendas.steps.things[step], row)
        number = self._numbers[(*transition.branches.items(), *transition.tallies.items())]
        if number == self.branch_counts.length:
            self._list(number, transition)
        return number, trace

    def _list(self, number: int, transition: Transition) -> None:
        branches, count = transition.branches, len(transition.branches)
        up_to = [*accumulate(branches.values())][:-1]
        self.first_branches.append(self.chances.length)
        self.branch_counts.append(count)
        self.tallies.append([transition.tallies.get(name, 0.0) for name in self.tally_names])
        self._guides.append(np.searchsorted(up_to, _GUIDE_STARTS) if up_to else 0)
        for (branch, chance), threshold in zip(branches.items(), [*up_to, 1.0], strict=True):
            self.chances.append(chance if count > 1 else 1.0)  # certain, whatever the rounding
            self._thresholds.append(number + min(threshold, 1.0))
            self._patches.append(self.patches.number(branch.patch))
            self._thens.append(self.agendas.number(branch.then))
            self._reached.append(branch.reached)
