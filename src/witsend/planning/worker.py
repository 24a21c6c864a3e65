"""The planning page's long jobs, which run in two other processes.

One gives each job a first estimate, and so is always free for the next edit. The other works out the results. Both
stay, so that each job can use what the earlier ones worked out.
"""

import logging
import os
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from threading import Condition, Thread
from time import monotonic
from typing import Any, Literal, Protocol, get_args

from witsend import processes
from witsend.core.errors import WitsEndError
from witsend.odds.progress import Progress, Watcher
from witsend.odds.workings import Workings
from witsend.processes import Cancelled, Subprocess

Stage = Literal["estimates", "results"]
Results = Iterator[tuple[str, Any]]
"""By name, each as soon as it is ready."""

_SECONDS_BETWEEN_PROGRESS = 1.0
_NICENESS = 5
_log = logging.getLogger(__name__)


class Task(Protocol):
    """It can be pickled, and is equal to any other that would give the same results."""

    def estimates(self, progress: Watcher, workings: Workings) -> Results:
        """Rough forms of some of the results."""

    def results(self, progress: Watcher, workings: Workings) -> Results: ...


@dataclass(eq=False)
class Job:
    task: Task
    earlier: dict[str, Any] = field(default_factory=dict)
    """The results of the jobs that it superseded, to show until its own are ready."""
    found: dict[Stage, dict[str, Any]] = field(default_factory=lambda: {"estimates": {}, "results": {}})
    done: set[Stage] = field(default_factory=set)
    progress: Progress | None = None
    refusal: str = ""

    @property
    def finished(self) -> bool:
        return "results" in self.done

    @property
    def results(self) -> dict[str, Any]:
        """With an estimate in place of any that is not ready."""
        return self.found["results"] if self.finished else self.found["estimates"] | self.found["results"]

    @property
    def latest(self) -> dict[str, Any]:
        return self.earlier | self.results

    def snapshot(self) -> "Job":
        """A copy that does not change while a page is being rendered from it."""
        return replace(self, done=set(self.done), found=dict(self.found))

    def needs(self, stage: Stage) -> bool:
        is_overtaken = stage == "estimates" and (self.finished or bool(self.found["results"]))
        return stage not in self.done and not is_overtaken


class Worker:
    """Holds one job for each subject, and works on the one that was ordered last."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._changed = Condition()
        self._open = False
        self._processes: dict[Stage, Subprocess] = {}

    @contextmanager
    def open(self, on_news: Callable[[], object]) -> Iterator[None]:
        """`on_news` is called, from another thread, when a job has news. The processes start with the first job."""
        self._open = True
        threads = [Thread(target=self._run_jobs, args=(stage, on_news), daemon=True) for stage in get_args(Stage)]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            with self._changed:
                self._open = False
                self._changed.notify_all()
                for process in self._processes.values():
                    process.kill()
            for thread in threads:
                thread.join()

    def order(self, subject: Hashable, task: Task) -> Job:
        """The job that does this task. If it is a new one, it supersedes the subject's last."""
        with self._changed:
            job = self._jobs.get(subject)
            if job is None or job.task != task:
                self._jobs.pop(subject, None)
                job = self._jobs[subject] = Job(task, job.latest if job else {})
                self._changed.notify_all()
            return job

    def job(self, subject: Hashable) -> Job | None:
        return self._jobs.get(subject)

    def cancel(self, subject: Hashable) -> None:
        with self._changed:
            self._jobs.pop(subject, None)

    def _wanted(self, stage: Stage) -> Job | None:
        with self._changed:
            return next((job for job in reversed(self._jobs.values()) if job.needs(stage)), None)

    def _next_job(self, stage: Stage) -> Job | None:
        """Waits for one. None once the worker is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._wanted(stage) or not self._open)
            return self._wanted(stage) if self._open else None

    def _run_jobs(self, stage: Stage, on_news: Callable[[], object]) -> None:
        """A process that dies fails its job, and the next job gets a new one."""
        while self._next_job(stage):
            with Subprocess() as process:
                with self._changed:
                    self._processes[stage] = process
                while not process.stopped and (job := self._next_job(stage)):
                    self._run(process, job, stage, on_news)

    def _run(self, process: Subprocess, job: Job, stage: Stage, on_news: Callable[[], object]) -> None:
        progress_due = monotonic() + _SECONDS_BETWEEN_PROGRESS

        def hear(news: Progress | tuple[str, Any]) -> None:
            nonlocal progress_due
            if not isinstance(news, Progress):
                job.found[stage], job.progress = job.found[stage] | dict([news]), None
                on_news()
            elif stage == "results" and monotonic() >= progress_due:
                job.progress, progress_due = news, monotonic() + _SECONDS_BETWEEN_PROGRESS
                on_news()
            if self._wanted(stage) is not job:
                raise Cancelled

        refusal = ""
        try:
            process.run(hear, _report_each, job.task, stage)
        except Cancelled:
            return
        except WitsEndError as error:
            refusal = str(error)
        except Exception:
            _log.exception("A planning job failed")
            refusal = "This could not be worked out, because of a fault in Wit's End."
        if stage == "results":
            job.refusal = refusal
        job.done.add(stage)
        on_news()


def _report_each(report: processes.Report, task: Task, stage: Stage) -> None:
    for result in getattr(task, stage)(report, _set_up_process(stage)):
        report(result)


@cache
def _set_up_process(stage: Stage) -> Workings:
    if stage == "results" and sys.platform != "win32":
        os.nice(_NICENESS)  # where cores are few, the table and the estimates go first
    return Workings()
