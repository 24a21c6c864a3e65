"""The cache of what steps do, which the exact odds and the simulation share, as do the members of a party."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from operator import index

import numpy as np

from witsend.core.steps import Mind, Outcome, Step
from witsend.odds.arrays import Floats, GrowingArray, Ints, any_of, indices, where
from witsend.odds.hashing import paired
from witsend.odds.markov.agendas import Agendas
from witsend.odds.markov.decision_tree import DecisionTree
from witsend.odds.markov.patches import Patches
from witsend.odds.markov.rows import Rows
from witsend.odds.subject import Optimisations, Subject
from witsend.odds.tracing.branching import BranchingTurn
from witsend.odds.tracing.trace import Trace
from witsend.odds.tracing.tracer import MAX_WAYS, TooManyWays, Tracer, Transition

DRAW_BITS = 40
_GUIDE_BITS = 8
_GUIDE_ENDS = np.arange((1 << _GUIDE_BITS) + 1) << DRAW_BITS - _GUIDE_BITS
_SEARCH, _LAST_BRANCH_IN_A_GUIDE = -1, 127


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
        self._pulse: Callable[[], None] = no_pulse
        self._tree = DecisionTree(self.layout, self._traced)
        self._inspecting = self.agendas.steps[_Inspect()]
        self._tree.add_steps(len(self.agendas.steps))
        self._numbers: dict[Hashable, int] = {}
        # By transition.
        self.first_branches, self.branch_counts = GrowingArray(np.int64), GrowingArray(np.int64)
        self._variant_counts = GrowingArray(np.int64)
        """Over 1 if its chances differ between variations. Those of the other variants are the next transitions'."""
        self.is_uneventful = GrowingArray(np.bool_)
        """Whether it has one branch, and tallies nothing."""
        self.tallies = GrowingArray(np.float64, len(self.tally_names))
        self._guides = GrowingArray(np.int8, 1 << _GUIDE_BITS)
        """For each of some equal parts of the range of draws, the branch that it takes, if that is a single one."""
        # By branch.
        self._chances, self._limits = GrowingArray(np.float64), GrowingArray(np.int64)
        """A limit is the first draw past the branch, with the transition's number in the bits above."""
        self._patches, self._thens, self._reached = (GrowingArray(np.int64) for _ in range(3))

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        own = 650 * self.branch_counts.length + 150 * self._chances.length + self.patches.size
        return own + self._tree.size + self.layout.size + self.agendas.size

    @contextmanager
    def pulsing(self, pulse: Callable[[], None]) -> Iterator[None]:
        self._pulse = pulse
        try:
            yield
        finally:
            self._pulse = no_pulse

    def pulse(self) -> None:
        """Called before each step is run. It is let go of meanwhile, since it may fork a process with other work."""
        pulse, self._pulse = self._pulse, no_pulse
        pulse()
        self._pulse = pulse

    def of(self, agendas: Ints, rows: Rows) -> tuple[Ints, Ints]:
        """The transition of each agenda's first step from its row, and the mask of the columns that this depends on."""
        return self._of_steps(self.agendas.first_steps.data[agendas], rows)

    def inspect(self, rows: Rows) -> Ints:
        """For each row's mind, the bits of the milestones that it is at, and of being out of play."""
        return self._reached_by(self._inspecting, rows)

    @property
    def inspected(self) -> int:
        """The mask of the columns that `inspect` has ever read."""
        mask: int = self._tree.read.data.item(self._inspecting)
        return mask

    def counter(self, name: str, rows: Rows) -> Ints:
        """Its value in each row's mind, or 0 if the mind has no such counter."""
        if name in self.layout.columns and self.layout.columns[name] in self.layout.numeric:
            return rows.column(self.layout.columns[name])
        return self._reached_by(self.agendas.steps[_Count(name)], rows)

    def effects(self, branches: Ints, agendas: Ints) -> tuple[Ints, Ints, Ints]:
        """For a branch of each agenda's first step: the agenda that is left, the patch, and the bits reached."""
        rests, thens = self.agendas.rests.data[agendas], self._thens.data[branches]
        later = self.agendas.joined(paired(thens, rests)) if any_of(rests) and any_of(thens) else rests + thens
        return later, self._patches.data[branches], self._reached.data[branches]

    def chances_of(self, transitions: Ints, sources: Ints, places: Ints) -> Floats:
        """Of the branch at each place in one of the transitions. There is a row for each variant, if any differ."""
        branches = self.first_branches.data[transitions][sources] + places
        variants = self._variant_counts.data[transitions]
        if (most := int(variants.max())) > 1:
            strides = (self.branch_counts.data[transitions] * (variants > 1))[sources]
            branches = branches + indices(most)[:, None] * strides
        return np.atleast_2d(self._chances.data[branches])

    def drawn(self, transitions: Ints, draws: Ints, variants: Ints | None) -> Ints:
        """Which of its branches each transition takes, counted from 0, for a draw of `DRAW_BITS`."""
        if variants is not None:
            transitions = transitions + variants * (self._variant_counts.data[transitions] > 1)
        draws = draws + (transitions << DRAW_BITS)
        taken: Ints = self._guides.data.reshape(-1)[draws >> DRAW_BITS - _GUIDE_BITS].astype(np.int64)
        if len(some := where(taken == _SEARCH)):
            branches = self._limits.used.searchsorted(draws[some], "right")
            taken[some] = branches - self.first_branches.data[transitions[some]]
        return taken

    def _reached_by(self, step: int, rows: Rows) -> Ints:
        transitions, _ = self._of_steps(np.full(len(rows.numbers), step, np.int64), rows)
        reached: Ints = self._reached.data[self.first_branches.data[transitions]]
        return reached

    def _of_steps(self, steps: Ints, rows: Rows) -> tuple[Ints, Ints]:
        self._tree.add_steps(len(self.agendas.steps))
        return self._tree.transitions(steps, rows)

    def _traced(self, step: int, row: list[int]) -> tuple[int, Trace]:
        self.pulse()
        if len(self.agendas.steps) > MAX_WAYS:
            raise TooManyWays
        variants, trace = self._tracer.transitions(self.agendas.steps.things[step], row)
        known_as = tuple([(*one.branches.items(), *one.tallies.items()) for one in variants])
        number = self._numbers.setdefault(known_as, self.branch_counts.length)
        if number == self.branch_counts.length:
            for one in variants:
                self._list(one, len(variants))
        return number, trace

    def _list(self, transition: Transition, variants: int) -> None:
        number, branches, count = self.branch_counts.length, transition.branches, len(transition.branches)
        chances = [*branches.values()] if count > 1 else [1.0]  # certain, whatever the rounding
        limits = [*(int(min(up_to, 1.0) * 2**DRAW_BITS) for up_to in accumulate(chances[:-1])), 2**DRAW_BITS]
        self.first_branches.append(self._chances.length)
        self.branch_counts.append(count)
        self._variant_counts.append(variants)
        self.is_uneventful.append(count == 1 and not any(transition.tallies.values()))
        self.tallies.append([transition.tallies.get(name, 0.0) for name in self.tally_names])
        self._guides.append(_guide(limits) if count > 1 else 0)
        self._chances.extend(chances, count)
        self._limits.extend([(number << DRAW_BITS) + limit for limit in limits], count)
        self._patches.extend([self.patches.number(branch.patch) for branch in branches], count)
        self._thens.extend([self.agendas.number(branch.then) for branch in branches], count)
        self._reached.extend([branch.reached for branch in branches], count)


def _guide(limits: list[int]) -> Ints:
    at_ends = np.searchsorted(limits[:-1], _GUIDE_ENDS, "right")
    first, last = at_ends[:-1], at_ends[1:]
    return np.where((first == last) & (last <= _LAST_BRANCH_IN_A_GUIDE), last, _SEARCH)
