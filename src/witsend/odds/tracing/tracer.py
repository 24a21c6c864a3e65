"""Working out a step's transition from one state: its branches, and the trace of what they depend on."""

import random
from collections import Counter, defaultdict
from collections.abc import Container
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from witsend.core.errors import InvalidInput, RuleSetError
from witsend.core.steps import Chance, Mind, Repeat, Step, Steps
from witsend.odds.hashing import paired
from witsend.odds.subject import Optimisations, Subject, runs_our_code
from witsend.odds.tracing.branching import BranchingTurn
from witsend.odds.tracing.layout import FIRST_FIELD, OUTBOX, SHEET, Layout
from witsend.odds.tracing.trace import Trace, ValueNeeded
from witsend.odds.tracing.traced_mind import MindTracer, Patch, Write
from witsend.odds.tracing.varying import VariantNeeded, generalised, stand_ins, variant

MAX_WAYS = 300_000
"""Of the dice in one transition, and of different steps in one forecast."""
PURITY = "A step may depend only on its fields, the mind and `turn`"

_ROLLS_MERGED = 3
_RUNS_CHECKED = frozenset(2**power for power in range(24))
"""Counted for each kind of step."""


class TooManyWays(InvalidInput):
    def __init__(self) -> None:
        super().__init__(
            f"These rules can go more than {MAX_WAYS:,} ways within an event, which is too many to forecast. "
            "Roll fewer dice, or use each roll before making the next."
        )


class Branch(NamedTuple):
    """One way that a step can go."""

    patch: Patch
    then: Steps
    reached: int
    """A bit for each milestone that the step tells of."""


class Transition(NamedTuple):
    branches: dict[Branch, float]
    """Each with its chance."""
    tallies: dict[str, float]
    """What it adds to each, on average."""


class Tracer:
    def __init__(self, subject: Subject, optimisations: Optimisations) -> None:
        layout = self.layout = Layout(subject.rules)
        self.turn = BranchingTurn(subject)
        self._minds = MindTracer(layout)
        self._optimisations = optimisations
        self._symbolic = (layout.numeric if optimisations.symbolic_numbers else frozenset()).union(
            layout.struct_types if optimisations.symbolic_structs else ()
        )
        self._rolls: dict[tuple[Step, int | None, int], Transition] = {}
        """By `Chance` step, the sheet if that was read, and how many more rolls may be merged."""
        self._variant, self._generalised = lru_cache(4096)(variant), lru_cache(4096)(generalised)
        self._runs: Counter[type] = Counter()
        self._checks_runs = not runs_our_code(subject.rules)
        self._side_bit = self.turn.bits.get(subject.side_milestone, 0)
        self._ways = 0
        """That have been followed for the transition in hand."""

    def transitions(self, step: Step, row: list[int]) -> tuple[list[Transition], Trace]:
        """One for each variant, with the same branches: several if a field varies, or for a side milestone."""
        trace = Trace(self.layout, row)
        try:
            return _with_and_without(self._transition(step, trace), self._side_bit), trace
        except (VariantNeeded, TypeError):
            if not (by_field := dict(stand_ins(step))):
                raise
        trace, variants = Trace(self.layout, row), []
        for number in range(len(next(iter(by_field.values())).values)):
            branches: dict[Branch, float] = defaultdict(float)
            transition = self._transition(self._variant(step, number), trace, eagerly=True)
            for (patch, then, reached), chance in transition.branches.items():
                branches[Branch(patch, self._generalised(then, number, *by_field.items()), reached)] += chance
            variants.append(Transition(branches, transition.tallies))
        every = {branch: 0.0 for one in variants for branch in one.branches}
        return [one._replace(branches=every | one.branches) for one in variants], trace

    def _transition(self, step: Step, trace: Trace, *, eagerly: bool = False) -> Transition:
        self._ways = 0
        if not self._optimisations.merged_rolls:
            return self._traced(step, trace)
        if is_blind(step):
            return self._roll(step, trace, _ROLLS_MERGED)
        return self._with_later_rolls(self._traced(step, trace), trace, _ROLLS_MERGED + 1, eagerly=eagerly)

    def _traced(self, step: Step, trace: Trace) -> Transition:
        """With stand-ins if the step can work with them, or else with real values, or else with the real mind."""
        self.turn.hand_over(trace.value(SHEET))
        transition = None
        if self._optimisations.traced_reads:
            transition = self._tried(step, trace, self._symbolic) or self._tried(step, trace, ())
        if transition is None:
            trace.read_whole.update((SHEET, *range(FIRST_FIELD, self.layout.width)))
            transition = self._branched(step, trace, self.layout.mind(trace.row))
        if self.turn.sheet_was_read:
            trace.read_whole.add(SHEET)
        self._runs[type(step)] += 1
        if self._checks_runs and self._runs[type(step)] in _RUNS_CHECKED:
            self._check(step, trace.row, transition)
        return transition

    def _tried(self, step: Step, trace: Trace, symbolic: Container[int]) -> Transition | None:
        for _ in range(self.layout.width):
            try:
                return self._branched(step, trace, self._minds.mind(trace, symbolic))
            except ValueNeeded:
                continue
            except (TooManyWays, VariantNeeded):
                raise
            except Exception:  # if it is the rule's own, the real mind raises it again
                return None
        return None

    def _branched(self, step: Step, trace: Trace, mind: Mind) -> Transition:
        turn = self.turn
        branches: dict[Branch, float] = {}
        tallies: dict[str, float] = {}
        for outcome in turn.outcomes(step, mind):
            self._count_ways(1)
            patch = () if outcome.mind is mind else self._minds.patch(trace, outcome.mind)
            if turn.passed_on:
                trace.read_whole.add(OUTBOX)
                patch += (Write(OUTBOX, OUTBOX, 0, self.layout.encoded(OUTBOX, trace.value(OUTBOX) + turn.passed_on)),)
            branch = Branch(patch, outcome.then, turn.reached)
            branches[branch] = branches.get(branch, 0.0) + turn.chance
            for name, amount in turn.tallied:
                tallies[name] = tallies.get(name, 0.0) + float(amount) * turn.chance
        return Transition(branches, tallies)

    def _with_later_rolls(self, transition: Transition, trace: Trace, most: int, *, eagerly: bool) -> Transition:
        """With the `Chance` steps that follow at once taken in, so that no state has to stop before them.

        A step that does not roll is part of the edges of the next that does, at no cost. So it takes in only what is
        certain, unless this is done `eagerly`.
        """
        if not most or not any(then and is_blind(then[0]) for _, then, _ in transition.branches):
            return transition
        eagerly |= len(transition.branches) > 1
        branches: dict[Branch, float] = defaultdict(float)
        tallies = defaultdict(float, transition.tallies)
        for branch, chance in transition.branches.items():
            patch, then, reached = branch
            later = None
            if then and is_blind(then[0]):
                with suppress(VariantNeeded):
                    later = self._roll(then[0], trace, most - 1)
            if later is None or not _can_follow(patch, later) or not (eagerly or len(later.branches) == 1):
                branches[branch] += chance
                continue
            self._count_ways(len(later.branches))
            for name, amount in later.tallies.items():
                tallies[name] += amount * chance
            for last, later_chance in later.branches.items():
                branches[Branch(patch, last.then + then[1:], reached | last.reached)] += chance * later_chance
        return Transition(branches, tallies)

    def _roll(self, step: Step, trace: Trace, most: int) -> Transition:
        for sheet in (None, trace.row[SHEET]):
            if known := self._rolls.get((step, sheet, most)):
                break
        else:
            own = Trace(self.layout, trace.row)
            known = self._with_later_rolls(self._traced(step, own), own, most, eagerly=True)
            sheet = sheet if SHEET in own.read_whole else None
            self._rolls[step, sheet, most] = known
        if sheet is not None:
            trace.read_whole.add(SHEET)
        return known

    def _count_ways(self, more: int) -> None:
        self._ways += more
        if self._ways > MAX_WAYS:
            raise TooManyWays

    def _check(self, step: Step, row: list[int], transition: Transition) -> None:
        """That a run on the real mind comes to the same, and draws on no generator. Another thread may use one."""
        real, draws = Trace(self.layout, row), 0
        while draws < 3:
            before = random.getstate()
            again = self._branched(step, real, self.layout.mind(row))
            if random.getstate() == before:
                break
            draws += 1
        name, rules = type(step).__name__, self.layout.rules.name
        if draws == 3:
            raise RuleSetError(rules, f"{name} uses the random module", "A step must take all its dice from `turn`")
        if self._applied(again, row) != self._applied(transition, row):
            raise RuleSetError(rules, f"{name} gave two results for one mind and the same dice", PURITY)

    def _applied(self, transition: Transition, row: list[int]) -> dict[Any, float]:
        ends: dict[Any, float] = defaultdict(float)
        for (patch, then, reached), chance in transition.branches.items():
            after = row.copy()
            for column, source, factor, added, calls in patch:
                after[column] = (
                    self.layout.changed[paired(calls, row[column])] if calls else factor * row[source] + added
                )
            ends[tuple(after), then, reached] += chance
        return {end: round(chance, 9) for end, chance in ends.items()}


def is_blind(step: Step) -> bool:
    """Whether it is a roll that cannot see the mind. A repeat is left to those who move states through it."""
    return type(step).run is Chance.run and type(step) is not Repeat


def _with_and_without(transition: Transition, bit: int) -> list[Transition]:
    """Two variants whose branches leave a milestone out: the chance of each, and that of it without the milestone."""
    if not bit or not any(branch.reached & bit for branch in transition.branches):
        return [transition]
    either, without = defaultdict[Branch, float](float), defaultdict[Branch, float](float)
    for (patch, then, reached), chance in transition.branches.items():
        either[branch := Branch(patch, then, reached & ~bit)] += chance
        without[branch] += 0.0 if reached & bit else chance
    if len(either) == 1:  # which would pass for certain in both
        return [transition]
    return [Transition(either, transition.tallies), Transition(without, transition.tallies)]


def _can_follow(patch: Patch, later: Transition) -> bool:
    """A patch can put someone out of play, and then nothing that follows may leave a mark."""
    if any(branch.patch for branch in later.branches):
        return False
    return not patch or not (later.tallies or any(branch.reached for branch in later.branches))
