"""Running a simulation in batches, on one core or several. A seed gives the same figures either way."""

import gc
import math
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import current_thread, main_thread
from time import monotonic
from typing import Any

import numpy as np
from msgspec import Struct

from witsend.odds.atlas import Atlas
from witsend.odds.course import Course, Follower, Spread, Standing
from witsend.odds.progress import REPORT_INTERVAL, Meter, Watcher
from witsend.odds.sampled import SampledFlow
from witsend.odds.scenes import Journey
from witsend.odds.turns import Assumptions

_USUAL_RUNS = 10_000
_FEWEST_RUNS = 2_000
_USUAL_SCENES = 1_000_000
"""Counted over all runs and characters."""

# Each batch works out its own routes, so there are only enough to occupy some cores and to bound the memory.
_SMALLEST_BATCH = _USUAL_RUNS
_LARGEST_BATCH = 100_000
_BATCHES_WANTED = 8
_SECONDS_ON_ONE_CORE = 0.5
"""About what it takes to start more processes."""

_Z_95 = 1.959964


class _Batch(Struct, frozen=True):
    journey: Journey
    runs: int
    seed: tuple[int, ...]

    def follow(self, atlas: Atlas, on_scene: Callable[[float], None]) -> Course:
        flow = SampledFlow(atlas, self.runs, self.seed)
        return Course(list(Follower(self.journey, flow).standings(on_scene)), atlas.assumptions, runs=self.runs)


def usual_runs(journeys: Sequence[Journey]) -> int:
    """Fewer for a very long campaign, so that the answer still comes in seconds."""
    affordable = round(_USUAL_SCENES // sum(len(journey.scenes) for journey in journeys), -3)
    return max(_FEWEST_RUNS, min(_USUAL_RUNS, affordable))


def simulate(journeys: Sequence[Journey], runs: int, seed: int, cores: int, watcher: Watcher | None) -> list[Course]:
    each = max(min(runs // _SMALLEST_BATCH, _BATCHES_WANTED // len(journeys)), math.ceil(runs / _LARGEST_BATCH))
    batches = [
        _Batch(journey, (runs + part) // each, _stream(seed, seat, part))
        for seat, journey in enumerate(journeys)
        for part in range(each)
    ]
    meter = Meter(watcher, "simulated", len(batches))
    courses = _while_quick(batches, cores, meter)
    if len(courses) < len(batches):
        courses += _in_processes(batches, len(courses), cores, meter)
    return [_pooled(courses[start : start + each], runs) for start in range(0, len(courses), each)]


def simulate_variations(journeys: Sequence[Journey], seat: int, runs: int, meter: Meter) -> Iterator[Course]:
    """One character's journeys, each with the dice of a forecast's usual runs. They share their routes."""
    atlas = Atlas(journeys[0].subject, meter.pulse)
    for place, journey in enumerate(journeys, seat * len(journeys)):
        yield _pooled([_Batch(journey, runs, _stream(0, seat, 0)).follow(atlas, meter.part(place))], runs)


def interval(chance: float, runs: int) -> tuple[float, float]:
    """The 95% interval of a simulated chance. Wilson's, which still has a width when no run or every run did it."""
    spread = _Z_95**2 / runs
    middle = (chance + spread / 2) / (1 + spread)
    reach = math.sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(chance, middle - reach)), min(1.0, max(chance, middle + reach))


def _stream(seed: int, seat: int, part: int) -> tuple[int, ...]:
    """NumPy takes no negative seed."""
    return abs(seed), seed < 0, seat, part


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


class _WorthMoreCores(Exception):
    pass


def _while_quick(batches: Sequence[_Batch], cores: int, meter: Meter) -> list[Course]:
    """The first batches, in this process. How long a run takes differs a hundredfold, so only trying can tell."""
    courses: list[Course] = []
    deadline = monotonic() + _SECONDS_ON_ONE_CORE

    def pulse() -> None:
        meter.pulse()
        if cores > 1 and len(batches) > 2 * len(courses) + 1 and monotonic() > deadline:
            raise _WorthMoreCores

    with suppress(_WorthMoreCores):
        for place, batch in enumerate(batches):
            courses.append(batch.follow(Atlas(batch.journey.subject, pulse), meter.part(place)))
    return courses


def _in_processes(batches: Sequence[_Batch], first: int, cores: int, meter: Meter) -> list[Course]:
    from multiprocessing import get_context

    context = get_context("spawn")  # forking is unsafe in a server with threads, and Windows cannot do it
    left = batches[first:]
    done = context.RawArray("d", len(left))
    with _deaf_to_ctrl_c():
        pool = context.Pool(min(cores, len(left)), _start_worker, (done,))
    with pool:  # which ends the workers, however it is left
        courses = pool.starmap_async(_work, enumerate(left), chunksize=1)
        while not courses.ready():
            meter.reach(first + sum(done))
            courses.wait(REPORT_INTERVAL)
        return courses.get()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers inherit this, so that one that is still starting does not die with a traceback."""
    if current_thread() is not main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


_shares_done: Any = None
"""In a worker: where it writes how far each batch has got."""


def _start_worker(done: Any) -> None:
    global _shares_done
    _shares_done = done
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to act on
    gc.set_threshold(1_000_000)  # routes are long-lived, so looking through them often finds nothing


def _work(place: int, batch: _Batch) -> Course:
    return batch.follow(
        Atlas(batch.journey.subject, lambda: None), lambda share: _shares_done.__setitem__(place, share)
    )
