"""A target's exact chance in several variations of a story."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec import structs

from witsend.odds.story.exact.forwards import Job
from witsend.odds.story.exact.halves import MOST_PAIRS, HalvesJob, Meeting, best_cut, meet
from witsend.odds.story.exact.jobs import (
    error_bound,
    hardest_first,
    job_for,
    nodes_of,
    parties_for,
    readings_by_seat,
    seats_of,
    until_reached,
    zero_if_nearly,
)
from witsend.odds.story.exact.products import Products
from witsend.odds.story.exact.readings import Readings
from witsend.odds.story.exact.terms import NotExact, Terms
from witsend.odds.story.program import Program, Roll
from witsend.odds.story.results import Chances, Risks, Target
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Difficulty, Work
from witsend.odds.subject import Assumptions

_MOST_CELLS, _MOST_CELLS_OF_HALF = 20_000_000, 6_000_000
"""As `Job.most_cells`. A half that is too large must be given up early, since the next half would be larger."""
_MOST_WAYS = 2_000
"""Of a story or a half, over all variations."""


def exact_risks(
    program: Program, variations: Sequence[Variation], target: Target, work: Work, difficulty: Difficulty
) -> Risks:
    """All variations must agree on the sheets. Raises NotExact or TooManyStates."""
    cut = best_cut(program)
    later_ways = 1 if cut is None else program.ways_by_place[cut]
    ways = max(program.ways / later_ways, later_ways)
    copies = 1 if _differ_only_in_rolls(variations) else len(variations)
    if _MOST_WAYS < copies * ways < math.inf and len(variations) > 1:
        raise NotExact
    first = _Walked(program, slice(cut), variations, target.milestone)
    if cut is None:
        end, dropped = _forwards(first, work, difficulty), 0.0
    else:
        second = _Walked(program, slice(cut, None), variations, target.milestone)
        end, dropped = _from_both_ends(first, second, work, difficulty)

    def by_variation(shares: Chances | float) -> list[float]:
        return [min(1.0, total) for total in np.bincount(end.terms.variations, end.chances * shares).tolist()]

    passing = end.headcounts(target.seats)[0][:, target.passing.start : target.passing.stop].sum(axis=1)
    chances = by_variation(passing)
    if cut is not None and 0 in target.passing:  # what was dropped has been counted as nobody reaching it
        chances = [zero_if_nearly(chance - dropped) for chance in chances]
    characters = [by_variation(end.ever(seat)[:, 0]) for seat in range(len(program.names))]
    return Risks(
        chances=chances,
        characters=list(map(list, zip(*characters, strict=True))),
        error_bound=error_bound(min(by_variation(1.0)) - dropped),
    )


def _differ_only_in_rolls(variations: Sequence[Variation]) -> bool:
    """As when a chance or a repeat is tuned. They then weigh the same ways differently, and share the work on those."""
    return all(
        one.party == variations[0].party and all(isinstance(changed, Roll) for changed in one.changes.values())
        for one in variations
    )


class _Walked:
    """The terms at the end of a program, or of a part of it."""

    def __init__(self, program: Program, places: slice, variations: Sequence[Variation], milestone: str) -> None:
        self.parties = parties_for(program, variations)
        _, *after_steps, last = self.parties.walk(places)
        self.terms = Terms.of_all(last)
        self._steps, self._milestone = len(after_steps), milestone

    def job(self, seat: int, *, is_half: bool = False) -> Job:
        parties, tree = self.parties, self.parties.trees[seat]
        job = job_for(parties, tree, (self._milestone,), _MOST_CELLS_OF_HALF if is_half else _MOST_CELLS)
        job = structs.replace(
            job,
            tolerance=job.tolerance / 2 if is_half else job.tolerance,
            steps=self._steps,
            read_at=nodes_of(parties, tree, [self.terms]),
        )
        return until_reached(job, parties.program) if parties.program.characters_are_independent else job

    def seats_by_tree(self, difficulty: Difficulty) -> list[list[int]]:
        return [seats_of(self.parties, tree) for tree in hardest_first(self.parties, difficulty)]

    def terms_by_variation(self) -> list[Terms]:
        return [self.terms.where(self.terms.variations == number) for number in range(len(self.parties.variations))]


def _forwards(whole: _Walked, work: Work, difficulty: Difficulty) -> Products:
    jobs = [whole.job(seats[0]) for seats in whole.seats_by_tree(difficulty)]
    return Products(whole.terms, readings_by_seat(whole.parties, jobs, work))


def _from_both_ends(first: _Walked, second: _Walked, work: Work, difficulty: Difficulty) -> tuple[Products, float]:
    """With a term for each pair of ways. What is dropped counts as not reaching the milestone, and is given too."""
    halves = list(zip(first.terms_by_variation(), second.terms_by_variation(), strict=True))
    counts = [len(earlier) * len(later) for earlier, later in halves]
    if sum(counts) > MOST_PAIRS:
        raise NotExact

    def job(seats: list[int]) -> HalvesJob:
        meetings = [
            Meeting(earlier.nodes[:, seat].tolist(), earlier.weights.tolist(), later.nodes[:, seat].tolist())
            for seat in seats
            for earlier, later in halves
        ]
        return HalvesJob(first.job(seats[0], is_half=True), second.job(seats[0], is_half=True), meetings)

    seats_by_tree = first.seats_by_tree(difficulty)
    results = work.map_unless_done(meet, [*map(job, seats_by_tree)])
    readings = {
        seat: Readings(np.ones(len(ever)), ever, {}, {}, Assumptions())
        for seats, met in zip(seats_by_tree, results, strict=True)
        for seat, ever in zip(seats, met.reached.reshape(len(seats), -1, 1), strict=True)
    }
    weights = np.concatenate([np.outer(earlier.weights, later.weights).ravel() for earlier, later in halves])
    pairs = Terms.each_with_own_node(weights, np.arange(len(halves)).repeat(counts), len(readings))
    return Products(pairs, [readings[seat] for seat in sorted(readings)]), sum(met.dropped for met in results)
