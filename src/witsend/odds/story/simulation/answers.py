"""The simulated answers: a forecast, and a target's chance in several variations."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from msgspec import Struct

from witsend.odds.figures import Spread, Standing
from witsend.odds.story.program import Program
from witsend.odds.story.results import BranchFigures, Headcounts, PartyFigures, Risks, StoryOdds, Target
from witsend.odds.story.simulation.runs import SimulatedParties
from witsend.odds.story.simulation.seat import Dice
from witsend.odds.story.story import Story
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Work
from witsend.odds.subject import Assumptions
from witsend.odds.workings import Workings

_MOST_RUNS, _ENOUGH_RUNS, _FEWEST_RUNS = 40_000, 10_000, 2_000
_MOST_KEYS = 3_000_000
"""That a batch holds at once: runs times variations times characters."""
_LARGEST_BATCH = 100_000


def usual_runs(program: Program) -> int:
    """Fewer for a longer story or a larger party, so that the answer still comes in seconds."""
    size = max(1, len(program.steps) * len(program.names))
    affordable = max(_MOST_RUNS * (100 / size) ** 2, min(_ENOUGH_RUNS, 4_000_000 / size))
    return int(max(_FEWEST_RUNS, min(_MOST_RUNS, round(affordable, -3))))


def runs_for_variations(program: Program) -> int:
    """Variations share their luck, so their differences are sharp with fewer runs."""
    return min(_ENOUGH_RUNS, usual_runs(program))


class Batch(Struct, frozen=True):
    program: Program
    variations: Sequence[Variation]
    runs: range
    seed: int

    def parties(self, workings: Workings, report: Callable[[float], None], until: str = "") -> SimulatedParties:
        keep = tuple(sorted(self.program.milestones_read)) if until else ()
        chains = [workings.chain(one.subject, until=until, keep=keep) for one in self.variations[0].party]
        dice = Dice(np.arange(self.runs.start, self.runs.stop, dtype=np.int64), (self.seed,))
        return SimulatedParties(self.program, self.variations, chains, dice, report)


def _batches(program: Program, variations: Sequence[Variation], runs: int, seed: int) -> list[Batch]:
    """A run's dice depend on its number alone, so the figures do not depend on how the runs are divided."""
    most = max(1, min(_LARGEST_BATCH, _MOST_KEYS // (len(variations) * len(program.names))))
    each = math.ceil(runs / math.ceil(runs / most))
    return [Batch(program, variations, range(start, min(runs, start + each)), seed) for start in range(0, runs, each)]


class _Counts(Struct, frozen=True):
    """Figures in whole runs in place of chances."""

    after: list[PartyFigures]
    branches: list[tuple[Headcounts, Headcounts]]
    """In the runs that take each, and in the others."""
    assumptions: Assumptions


def forecast(story: Story, program: Program, runs: int, seed: int, work: Work) -> StoryOdds:
    counted = work.map(_count, [(story, batch) for batch in _batches(program, [Variation(story.party)], runs, seed)])
    branches = []
    for alike in zip(*(one.branches for one in counted), strict=True):
        taken, not_taken = (_added(side, 1) for side in zip(*alike, strict=True))
        times = float(next(iter(taken.values()), np.zeros(0)).sum())
        given = [_added([side], total) if total else {} for side, total in ((taken, times), (not_taken, runs - times))]
        branches.append(BranchFigures(times / runs, *given))
    return StoryOdds(
        after=[_pooled(alike, runs) for alike in zip(*(one.after for one in counted), strict=True)],
        branches=branches,
        assumptions=Assumptions.of_all(one.assumptions for one in counted),
        runs=runs,
    )


def risks(program: Program, variations: Sequence[Variation], target: Target, work: Work, *, absorb: bool) -> Risks:
    """With `absorb`, characters are not followed once they have reached the milestone."""
    runs = runs_for_variations(program)
    tasks = [(batch, target, absorb) for batch in _batches(program, variations, runs, seed=0)]
    shares = np.sum(work.map(_count_target, tasks), axis=0) / runs
    return Risks(chances=shares[0].tolist(), characters=shares[1:].T.tolist(), runs=runs)


def _count_target(
    task: tuple[Batch, Target, bool], workings: Workings, report: Callable[[float], None]
) -> np.typing.NDArray[np.int64]:
    """By variation, the runs that meet the target, and below that those in which each character reaches it."""
    batch, target, absorb = task
    parties = batch.parties(workings, report, target.milestone if absorb else "")
    for _ in parties.walk():
        pass
    reached = np.array([parties.at_the_end(seat, target.milestone) for seat in parties.seats])
    counts = reached[list(target.seats)].sum(axis=0)
    met = (counts >= target.passing.start) & (counts < target.passing.stop)
    return np.vstack([met.sum(axis=1), reached.sum(axis=2)])


def _count(task: tuple[Story, Batch], workings: Workings, report: Callable[[float], None]) -> _Counts:
    story, batch = task
    parties, rules, rows = batch.parties(workings, report), story.rules, np.arange(len(batch.runs))
    size, steps = len(story.party), len(batch.program.steps)
    after, reached = [], {}
    for point, _ in enumerate(parties.walk()):
        reached = {name: np.array([seat.reached(name, rows) for seat in parties.seats]) for name in rules.milestones}
        values = [
            {name: seat.counter(name, rows) for name in story.counters_at(number, point, steps)}
            for number, seat in enumerate(parties.seats)
        ]
        characters = [
            Standing(
                {name: _counted(by_run) for name, by_run in values[number].items()},
                {name: float(np.count_nonzero(by_seat[number])) for name, by_seat in reached.items()},
                dict(seat.tallies),
            )
            for number, seat in enumerate(parties.seats)
        ]
        worst = {
            name: _counted(direction * np.max([direction * own[name] for own in values], axis=0))
            for name, direction in story.harm_directions.items()
        }
        after.append(PartyFigures(characters, _headcounts(reached, slice(None), size), worst))
    branches = [(_headcounts(reached, taken, size), _headcounts(reached, ~taken, size)) for taken in parties.taken]
    return _Counts(after[:-1], branches, Assumptions.of_all(seat.chain.assumptions for seat in parties.seats))


def _counted(values: np.typing.NDArray[np.int64]) -> Spread:
    lowest = values.min()
    counts = np.bincount(values - lowest)
    possible = counts.nonzero()[0]
    return Spread(possible + lowest, counts[possible].astype(float))


def _headcounts(
    reached: dict[str, np.typing.NDArray[np.bool_]], runs: slice | np.typing.NDArray[np.bool_], size: int
) -> Headcounts:
    return {
        name: np.bincount(by_seat[:, runs].sum(axis=0), minlength=size + 1).astype(float)
        for name, by_seat in reached.items()
    }


def _added(several: Sequence[Headcounts], total: float) -> Headcounts:
    return {name: np.sum([one[name] for one in several], axis=0) / total for name in several[0]}


def _pooled(batches: Sequence[PartyFigures], runs: int) -> PartyFigures:
    """Chances, from the counts of all batches."""

    def spreads(several: Sequence[dict[str, Spread]]) -> dict[str, Spread]:
        return {name: _mixed([one[name] for one in several], runs) for name in several[0]}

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


def _mixed(counted: Iterable[Spread], runs: int) -> Spread:
    values, counts = map(np.concatenate, zip(*counted, strict=True))
    distinct, places = np.unique(values, return_inverse=True)
    return Spread(distinct, np.bincount(places, counts) / runs)
