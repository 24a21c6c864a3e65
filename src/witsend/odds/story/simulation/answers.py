"""The simulated answers: a forecast, and a target's chance in several variations."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from witsend.odds.arrays import Ints
from witsend.odds.figures import Spread, Standing
from witsend.odds.story.moves import Mask
from witsend.odds.story.program import MOST_WAYS, Program
from witsend.odds.story.results import BranchFigures, Headcounts, PartyFigures, Risks, StoryOdds, Target
from witsend.odds.story.simulation.batches import Batch, shares_of_runs, shares_of_seats
from witsend.odds.story.simulation.runs import SimulatedParties
from witsend.odds.story.simulation.seat import Seat
from witsend.odds.story.story import Story
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Difficulty, Work
from witsend.odds.subject import Assumptions
from witsend.odds.workings import Workings

_MOST_RUNS, _ENOUGH_RUNS, _FEWEST_RUNS = 40_000, 10_000, 2_000
_SMALL_STORY = 40
"""In steps times characters."""
_MOST_FIGURES_BY_RUN = 2_000_000
"""Steps times runs, for which a share of the party may hand back a figure for each."""


def usual_runs(program: Program) -> int:
    """Fewer for a longer story or a larger party, so that the answer still comes in seconds."""
    size = max(1, len(program.steps) * len(program.names))
    affordable = max(_MOST_RUNS * (100 / size) ** 2, min(_ENOUGH_RUNS, 4_000_000 / size))
    # Independent characters of few ways are simulated only if their states are very many, which makes each run dear.
    dear = size > _SMALL_STORY and program.characters_are_independent and program.ways <= MOST_WAYS
    most = _fair_runs(size) if dear else _MOST_RUNS
    return int(max(_FEWEST_RUNS, min(most, round(affordable, -3))))


def runs_for_variations(program: Program) -> int:
    """Variations share their luck, so their differences are sharp with fewer runs."""
    return min(_fair_runs(len(program.steps) * len(program.names)), usual_runs(program))


def _fair_runs(size: int) -> int:
    """For where runs are dear. `size` is steps times characters."""
    return max(_FEWEST_RUNS, min(_ENOUGH_RUNS, int(round(1_000_000 / max(1, size), -3))))


class _ByRun(NamedTuple):
    """Some of the party at one point of the story."""

    characters: dict[int, Standing]
    """By seat, in whole runs in place of chances."""
    headcounts: dict[str, NDArray[np.uint8]]
    """For each milestone, how many of them have reached it in each run."""
    worst: dict[str, Ints]
    """For each counter, in each run, signed so that more is worse."""

    def beside(self, other: "_ByRun") -> "_ByRun":
        return _ByRun(
            self.characters | other.characters,
            {name: counts + other.headcounts[name] for name, counts in self.headcounts.items()},
            {name: np.maximum(values, other.worst[name]) for name, values in self.worst.items()},
        )


class _Counts(Struct, frozen=True):
    """Figures in whole runs in place of chances."""

    after: list[PartyFigures]
    branches: list[tuple[Headcounts, Headcounts]]
    """In the runs that take each, and in the others."""
    times_taken: list[int]
    assumptions: Assumptions


def forecast(story: Story, program: Program, runs: int, seed: int, work: Work, difficulty: Difficulty) -> StoryOdds:
    as_it_is, everyone = [Variation(story.party)], range(len(story.party))
    jobs = work.cores if runs * len(program.steps) <= _MOST_FIGURES_BY_RUN else 1
    groups = shares_of_seats(program, jobs, difficulty)
    if len(groups) > 1:
        parts = work.map(_follow, [(story, Batch(program, as_it_is, range(runs), seats, seed)) for seats in groups])
        points = (reduce(_ByRun.beside, alike) for alike in zip(*(points for points, _, _ in parts), strict=True))
        counted = [_counts(story, points, parts[0][1], [assumptions for _, _, assumptions in parts])]
    else:
        batches = [Batch(program, as_it_is, some, everyone, seed) for some in shares_of_runs(runs, len(everyone))]
        counted = work.map(_count, [(story, batch) for batch in batches])
    branches = []
    for branch, alike in enumerate(zip(*(one.branches for one in counted), strict=True)):
        taken, not_taken = (_added(side, 1) for side in zip(*alike, strict=True))
        times = sum(one.times_taken[branch] for one in counted)
        given = [_added([side], total) if total else {} for side, total in ((taken, times), (not_taken, runs - times))]
        branches.append(BranchFigures(times / runs, *given))
    return StoryOdds(
        after=[_pooled(alike, runs) for alike in zip(*(one.after for one in counted), strict=True)],
        branches=branches,
        assumptions=Assumptions.of_all(one.assumptions for one in counted),
        runs=runs,
    )


def risks(
    program: Program,
    variations: Sequence[Variation],
    target: Target,
    work: Work,
    difficulty: Difficulty,
    *,
    absorb: bool,
) -> Risks:
    """With `absorb`, characters are not followed once they have reached the milestone."""
    runs = runs_for_variations(program)
    # Alone, a character is soonest as in the first variation.
    groups = shares_of_seats(program, len(program.names), difficulty)
    shares = shares_of_runs(runs, len(variations) * len(groups[0]), work.cores if len(groups) == 1 else 1)
    batches = [Batch(program, variations, some, seats) for seats in groups for some in shares]
    reached = np.empty((len(program.names), len(variations), runs), np.bool_)
    results = work.map_unless_done(partial(_reaching, target.milestone, absorb), batches)
    for batch, theirs in zip(batches, results, strict=True):
        reached[batch.seats, :, batch.runs.start : batch.runs.stop] = theirs
    counts = reached[list(target.seats)].sum(axis=0)
    met = (counts >= target.passing.start) & (counts < target.passing.stop)
    return Risks(chances=met.mean(axis=1).tolist(), characters=reached.mean(axis=2).T.tolist(), runs=runs)


def _reaching(milestone: str, absorb: bool, batch: Batch, workings: Workings, report: Callable[[float], None]) -> Mask:
    """By seat, variation and run: whether the character reaches the milestone."""
    parties = batch.parties(workings, report, milestone if absorb else "")
    for _ in parties.walk():
        pass
    return np.array([parties.at_the_end(seat, milestone) for seat in parties.seats])


def _count(task: tuple[Story, Batch], workings: Workings, report: Callable[[float], None]) -> _Counts:
    story, batch = task
    parties = batch.parties(workings, report)
    return _counts(story, _points(story, parties), parties.taken, [parties.seats[0].chain.assumptions])


def _follow(
    task: tuple[Story, Batch], workings: Workings, report: Callable[[float], None]
) -> tuple[list[_ByRun], Mask, Assumptions]:
    """For some of the party: each point, and the runs that take each branch."""
    story, batch = task
    parties = batch.parties(workings, report)
    return list(_points(story, parties)), parties.taken, parties.seats[0].chain.assumptions


def _points(story: Story, parties: SimulatedParties) -> Iterator[_ByRun]:
    for point, _ in enumerate(parties.walk()):
        yield reduce(_ByRun.beside, (_by_run(story, seat, point, len(parties.program.steps)) for seat in parties.seats))


def _by_run(story: Story, seat: Seat, point: int, steps: int) -> _ByRun:
    reached = {name: seat.chain.reached(name, seat.keys) for name in story.rules.milestones}
    values = {name: seat.chain.counter(name, seat.keys) for name in story.counters_at(seat.number, point, steps)}
    standing = Standing(
        {name: Spread.of(by_run) for name, by_run in values.items()},
        {name: float(np.count_nonzero(by_run)) for name, by_run in reached.items()},
        dict(seat.tallies),
    )
    return _ByRun(
        {seat.number: standing},
        {name: by_run.view(np.uint8) for name, by_run in reached.items()},
        {name: direction * values[name] for name, direction in story.harm_directions.items()},
    )


def _counts(story: Story, points: Iterable[_ByRun], taken: Mask, assumptions: Sequence[Assumptions]) -> _Counts:
    """`taken` and `assumptions` are read only once the points have been gone through."""

    def headcounts(point: _ByRun, runs: Mask | slice = slice(None)) -> Headcounts:
        size = len(story.party) + 1
        return {
            name: np.bincount(by_run[runs], minlength=size).astype(np.float64)
            for name, by_run in point.headcounts.items()
        }

    after = []
    for point in points:
        worst = {name: Spread.of(story.harm_directions[name] * by_run) for name, by_run in point.worst.items()}
        after.append(
            PartyFigures([standing for _, standing in sorted(point.characters.items())], headcounts(point), worst)
        )
    branches = [(headcounts(point, runs), headcounts(point, ~runs)) for runs in taken]
    return _Counts(after[:-1], branches, taken.sum(axis=1).tolist(), Assumptions.of_all(assumptions))


def _added(several: Sequence[Headcounts], total: float) -> Headcounts:
    return {name: np.sum([one[name] for one in several], axis=0) / total for name in several[0]}


def _pooled(batches: Sequence[PartyFigures], runs: int) -> PartyFigures:
    """Chances, from the counts of all batches."""

    def spreads(several: Sequence[dict[str, Spread]]) -> dict[str, Spread]:
        return {name: reduce(Spread.plus, (one[name] for one in several)).out_of(runs) for name in several[0]}

    def averages(several: Sequence[dict[str, float]]) -> dict[str, float]:
        return {name: sum(one[name] for one in several) / runs for name in several[0]}

    characters = [
        Standing(
            spreads([one.counters for one in alike]),
            averages([one.ever for one in alike]),
            averages([one.tallies for one in alike]),
        )
        for alike in zip(*(batch.characters for batch in batches), strict=True)
    ]
    headcounts = _added([batch.headcounts for batch in batches], runs)
    return PartyFigures(characters, headcounts, spreads([batch.worst for batch in batches]))
