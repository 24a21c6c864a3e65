"""Where the engine's work is done, and who hears of it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

from msgspec import Struct, field, structs

from witsend.odds.parallel import Function, map_characters
from witsend.odds.progress import Method, Progress, Watcher
from witsend.odds.workings import Workings

Difficulty = Sequence[float]
"""By seat. The hardest go first, so that no core waits for them, and a try that must fail does so soon."""


class _Comparable(Protocol):
    @property
    def identity(self) -> object:
        """Equal for jobs that must have the same result."""


JobT = TypeVar("JobT")
ComparableT = TypeVar("ComparableT", bound=_Comparable)
ResultT = TypeVar("ResultT")


class Work(Struct, frozen=True):
    workings: Workings = field(default_factory=Workings)
    watcher: Watcher | None = None
    cores: int = 1
    method: Method = "exact"
    first_results: list[tuple[object, Any]] | None = None
    """Among tasks that overlap: the identity and result of each job of the first."""

    def pulse(self, share: float) -> None:
        """For short work in this process, which counts for none of the whole but can be called off."""
        if self.watcher:
            self.watcher(Progress(self.method, 0.0))

    def map(self, function: Function[JobT, ResultT], jobs: Sequence[JobT]) -> list[ResultT]:
        """The function is also given the workings, and something to tell the share of the job that is done."""
        return map_characters(function, jobs, self.cores, self.watcher, self.workings, self.method)

    def map_unless_done(self, function: Function[ComparableT, ResultT], jobs: Sequence[ComparableT]) -> list[ResultT]:
        """As `map`, but a job that the first of some overlapping tasks has done is not done again."""
        if (known := self.first_results) is None:
            return self.map(function, jobs)
        identities = [job.identity for job in jobs]
        results = {place: result for place, one in enumerate(identities) for done, result in known if done == one}
        new = [place for place in range(len(jobs)) if place not in results]
        results.update(zip(new, self.map(function, [jobs[place] for place in new]), strict=True))
        if not known:
            known += [(identities[place], result) for place, result in results.items()]
        return [results[place] for place in range(len(jobs))]

    def share_out(self, tasks: Sequence[Callable[["Work"], ResultT]], *, overlap: bool = False) -> list[ResultT]:
        """Each task is given the work to do its own `map` with. If they `overlap`, the first is done before the rest.

        With enough tasks, each core takes whole ones. Its process then lasts, with its workings, until all are done.
        """
        each = 1 / len(tasks)
        if overlap:
            work = structs.replace(self, first_results=[])
            return [tasks[0](work._part(0.0, each)), *work._part(each, 1 - each)._one_to_a_core(tasks[1:])]
        if len(tasks) < 2 * self.cores:
            return [task(self._part(number * each, each)) for number, task in enumerate(tasks)]
        return self._one_to_a_core(tasks)

    def _one_to_a_core(self, tasks: Sequence[Callable[["Work"], ResultT]]) -> list[ResultT]:
        return self.map(partial(_on_one_core, self.method, self.first_results), tasks)

    def _part(self, done_before: float, share: float) -> "Work":
        """For a share of the work, whose progress is told as that of the whole."""
        if (watcher := self.watcher) is None:
            return self
        return structs.replace(
            self, watcher=lambda part: watcher(Progress(part.method, done_before + share * part.done))
        )


def _on_one_core(
    method: Method,
    first_results: list[tuple[object, Any]] | None,
    task: Callable[[Work], ResultT],
    workings: Workings,
    report: Callable[[float], None],
) -> ResultT:
    return task(Work(workings, lambda progress: report(progress.done), 1, method, first_results))
