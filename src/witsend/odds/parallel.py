"""Using several cores, with a share of the characters on each."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from witsend.odds.progress import Meter, Method, Watcher
from witsend.odds.workings import Workings

JobT = TypeVar("JobT")
T = TypeVar("T")


def map_characters(
    function: Callable[[JobT, Workings, Callable[[float], None]], T],
    jobs: Sequence[JobT],
    cores: int,
    watcher: Watcher | None,
    workings: Workings | None = None,
    method: Method = "exact",
) -> list[T]:
    """The function's result for each job. It is given somewhere to report, often, the share of the job that is done."""
    meter, workings = Meter(watcher, method, len(jobs)), workings or Workings()
    return [function(job, workings, meter.part(place)) for place, job in enumerate(jobs)]
