"""Where the engine's work is done, and who hears of it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct, field

from witsend.odds.parallel import map_characters
from witsend.odds.progress import Method, Progress, Watcher
from witsend.odds.workings import Workings

Difficulty = Sequence[float]
"""By seat. The hardest go first, so that no core waits for them, and a try that must fail does so soon."""

JobT = TypeVar("JobT")
ResultT = TypeVar("ResultT")


class Work(Struct, frozen=True):
    workings: Workings = field(default_factory=Workings)
    watcher: Watcher | None = None
    cores: int = 1
    method: Method = "exact"

    def pulse(self, share: float) -> None:
        """For short work in this process, which counts for none of the whole but can be called off."""
        if self.watcher:
            self.watcher(Progress(self.method, 0.0))

    def map(
        self, function: Callable[[JobT, Workings, Callable[[float], None]], ResultT], jobs: Sequence[JobT]
    ) -> list[ResultT]:
        """The function is also given the workings, and something to tell the share of the job that is done."""
        return map_characters(function, jobs, self.cores, self.watcher, self.workings, self.method)

    def share_out(self, tasks: Sequence[Callable[["Work"], ResultT]]) -> list[ResultT]:
        """Each task is given the work to do its own `map` with.

        With enough tasks, each core takes whole ones. Its process then lasts, with its workings, until all are done.
        """
        if len(tasks) < 2 * self.cores:
            return [task(self) for task in tasks]
        return self.map(partial(_on_one_core, self.method), tasks)


def _on_one_core(
    method: Method, task: Callable[[Work], ResultT], workings: Workings, report: Callable[[float], None]
) -> ResultT:
    return task(Work(workings, lambda progress: report(progress.done), 1, method))
