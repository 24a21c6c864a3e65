"""Using several cores, with some of the characters on each."""

import gc
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import TypeVar

from witsend.core.frames import with_room_for_calls
from witsend.odds.progress import REPORT_INTERVAL, Meter, Method, Watcher
from witsend.odds.workings import Workings
from witsend.processes import Pool, Report, can_fork

JobT = TypeVar("JobT")
T = TypeVar("T")
Function = Callable[[JobT, Workings, Callable[[float], None]], T]

_SECONDS_TO_FORK, _SECONDS_TO_SPAWN = 0.25, 1.5
"""Work that has this long to go is likely to repay starting more processes."""
_SECONDS_UNATTENDED = 0.003
_SIMULATION_UNDERESTIMATES = 4
"""Its first steps meet few states, and so are this much quicker than the rest."""

_process_workings: list[Workings] = []
"""What the jobs of another process share. One that is forked starts with its parent's."""


@with_room_for_calls
def map_characters(
    function: Function[JobT, T],
    jobs: Sequence[JobT],
    cores: int,
    watcher: Watcher | None,
    workings: Workings | None = None,
    method: Method = "exact",
) -> list[T]:
    """The function's result for each job. It is given somewhere to report, often, the share of the job that is done.

    This process takes its share. It starts alone, since how long a job takes differs a thousandfold and only trying
    can tell.
    """
    meter, workings, shares = Meter(watcher, method, len(jobs)), workings or Workings(), [0.0] * len(jobs)
    started, attended = monotonic(), None

    def on_news(place: int, share: float) -> None:
        shares[place] = share
        meter.reach(sum(shares))

    def report(place: int, share: float) -> None:
        nonlocal attended
        on_news(place, share)
        if attended is not None:
            if monotonic() > attended + _SECONDS_UNATTENDED:
                attended = monotonic()
                pool.attend()
        elif cores > 1 and pool.waiting and _is_worth_help(monotonic() - started, sum(shares) / len(jobs), method):
            attended, _process_workings[:] = monotonic(), [workings]
            pool.callback(_process_workings.clear)
            pool.start(cores - 1)

    with Pool(partial(_work, function), jobs, on_news) as pool:
        while pool.waiting:
            place = pool.waiting.popleft()
            pool.results[place], shares[place] = function(jobs[place], workings, partial(report, place)), 1.0
        pool.finish()
    return [pool.results[place] for place in range(len(jobs))]


def _is_worth_help(seconds_taken: float, share_done: float, method: Method) -> bool:
    worth_it = _SECONDS_TO_FORK if can_fork() else _SECONDS_TO_SPAWN
    if method == "simulated":
        worth_it /= _SIMULATION_UNDERESTIMATES
    return seconds_taken > worth_it / 8 and seconds_taken * (1 - share_done) > worth_it * share_done


@with_room_for_calls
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

    result = function(job, _process_workings[0], report)
    tell_parent(1.0)
    return result
