"""Running a simulation in batches, on one core or several. A seed gives the same figures either way."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from witsend.odds.course import Course, Follower, Spread, Standing
from witsend.odds.graph import Graph
from witsend.odds.progress import REPORT_INTERVAL, Meter, Watcher
from witsend.odds.sampled import SampledFlow
from witsend.odds.scenes import Journey
from witsend.odds.turns import Assumptions

DEFAULT_RUNS = 10_000

# Each batch builds its own rows, so there are only as many as it takes to occupy the cores and to bound the memory.
_SMALLEST_BATCH = 5_000
_LARGEST_BATCH = 100_000
_BATCHES_WANTED = 4
_SCENES_WORTH_MORE_CORES = 1_000_000
"""Counted over all runs. Below this, starting the other processes takes as long as they would save."""

_Z_95 = 1.959964


class _Batch(Struct, frozen=True):
    journey: Journey
    runs: int
    seed: tuple[int, ...]

    def follow(self, pulse: Callable[[], None], on_scene: Callable[[float], None]) -> Course:
        flow = SampledFlow(Graph(self.journey.subject, Assumptions()), pulse, self.runs, self.seed)
        return Course(list(Follower(self.journey, flow).standings(on_scene)), flow.graph.assumptions, runs=self.runs)


def simulate(
    journeys: Sequence[Journey], runs: int, seed: int, cores: int = 1, watcher: Watcher | None = None
) -> list[Course]:
    each = max(min(runs // _SMALLEST_BATCH, _BATCHES_WANTED), math.ceil(runs / _LARGEST_BATCH))
    batches = [
        _Batch(journey, (runs + part) // each, (abs(seed), seed < 0, seat, part))
        for seat, journey in enumerate(journeys)
        for part in range(each)
    ]
    meter = Meter(watcher, "simulated", len(batches))
    workers = min(cores, len(batches))
    if workers > 1 and runs * sum(len(journey.scenes) for journey in journeys) >= _SCENES_WORTH_MORE_CORES:
        courses = _in_processes(batches, workers, meter)
    else:
        courses = [batch.follow(meter.pulse, meter.part(place)) for place, batch in enumerate(batches)]
    return [_pooled(courses[start : start + each], runs) for start in range(0, len(courses), each)]


def interval(chance: float, runs: int) -> tuple[float, float]:
    """The 95% interval of a simulated chance. Wilson's, which still has a width when no run or every run did it."""
    spread = _Z_95**2 / runs
    middle = (chance + spread / 2) / (1 + spread)
    reach = math.sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(chance, middle - reach)), min(1.0, max(chance, middle + reach))


def _pooled(batches: Sequence[Course], runs: int) -> Course:
    shares = [(batch.runs or 0) / runs for batch in batches]

    def average(figures: list[dict[str, float]]) -> dict[str, float]:
        return {name: sum(one[name] * share for one, share in zip(figures, shares, strict=True)) for name in figures[0]}

    def mixed(spreads: list[Spread]) -> Spread:
        chances = [spread.chances * share for spread, share in zip(spreads, shares, strict=True)]
        return Spread.of(np.concatenate([spread.values for spread in spreads]), np.concatenate(chances))

    standings = [
        Standing(
            {name: mixed([one.counters[name] for one in alike]) for name in alike[0].counters},
            # Counted in whole runs again, so that what every run did is exactly certain.
            {name: round(chance * runs) / runs for name, chance in average([one.ever for one in alike]).items()},
            average([one.tallies for one in alike]),
        )
        for alike in zip(*(batch.standings for batch in batches), strict=True)
    ]
    return Course(standings, Assumptions.of_all(batch.assumptions for batch in batches), runs=runs)


def _in_processes(batches: Sequence[_Batch], workers: int, meter: Meter) -> list[Course]:
    from multiprocessing import get_context

    context = get_context("spawn")  # forking is unsafe in a server with threads, and Windows cannot do it
    done = context.RawArray("d", len(batches))
    # Leaving the block ends the workers, however it is left.
    with context.Pool(workers, _start_worker, (done,)) as pool:
        courses = pool.starmap_async(_work, enumerate(batches), chunksize=1)
        while not courses.ready():
            meter.reach(sum(done))
            courses.wait(REPORT_INTERVAL)
        return courses.get()


_shares_done: Any = None
"""In a worker: where it writes how far each batch has got."""


def _start_worker(done: Any) -> None:
    import gc
    import signal

    global _shares_done
    _shares_done = done
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to act on
    gc.set_threshold(100_000)  # rows are long-lived, so looking through them often finds nothing


def _work(place: int, batch: _Batch) -> Course:
    return batch.follow(lambda: None, lambda share: _shares_done.__setitem__(place, share))
