"""Using several cores, with some of the characters on each."""

import gc
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import TypeVar

from witsend.odds.progress import REPORT_INTERVAL, Meter, Method, Watcher
from witsend.odds.workings import Workings
from witsend.processes import Report, can_fork, in_parallel

JobT = TypeVar("JobT")
T = TypeVar("T")
Function = Callable[[JobT, Workings, Callable[[float], None]], T]

_SECONDS_TO_FORK, _SECONDS_TO_SPAWN = 0.25, 1.5
"""Work that has this long to go is likely to repay starting more processes."""
_SIMULATION_UNDERESTIMATES = 4
"""Its first steps meet few states, and so are this much quicker than the rest."""

_process_workings: list[Workings] = []
"""What the jobs of another process share. One that is forked starts with its parent's."""


class _WorthMoreCores(Exception):
    pass


def map_characters(
    function: Function[JobT, T],
    jobs: Sequence[JobT],
    cores: int,
    watcher: Watcher | None,
    workings: Workings | None = None,
    method: Method = "exact",
) -> list[T]:
    """The function's result for each job. It is given somewhere to report, often, the share of the job that is done.

    Work starts in this process, since how long it takes differs a thousandfold and only trying can tell.
    """
    meter, workings = Meter(watcher, method, len(jobs)), workings or Workings()
    results: list[T] = []
    started, worth_it = monotonic(), _SECONDS_TO_FORK if can_fork() else _SECONDS_TO_SPAWN

    if method == "simulated":
        worth_it /= _SIMULATION_UNDERESTIMATES

    def report(share: float) -> None:
        meter.reach(len(results) + share)
        done, taken = (len(results) + share) / len(jobs), monotonic() - started
        if cores > 1 and len(jobs) - len(results) > 1 and taken > worth_it / 8 and taken * (1 - done) > worth_it * done:
            raise _WorthMoreCores

    with suppress(_WorthMoreCores):
        for job in jobs:
            results.append(function(job, workings, report))
        return results

    shares = [0.0] * (len(jobs) - len(results))
    # Five jobs on two cores end sooner three at a time than with the last one running alone.
    processes = math.ceil(len(shares) / max(1, len(shares) // cores))

    def on_news(place: int, share: float) -> None:
        shares[place] = share
        meter.reach(len(results) + sum(shares))

    _process_workings[:] = [workings]
    try:
        return results + in_parallel(partial(_work, function), jobs[len(results) :], processes, on_news)
    finally:
        _process_workings.clear()


def _work(function: Function[JobT, T], tell_parent: Report, job: JobT) -> T:
    gc.set_threshold(1_000_000)  # what a forecast makes lives to the end, so looking for garbage finds nothing
    if not _process_workings:
        _process_workings.append(Workings())
    due = 0.0

    def report(share: float) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + REPORT_INTERVAL
            tell_parent(share)

    return function(job, _process_workings[0], report)
