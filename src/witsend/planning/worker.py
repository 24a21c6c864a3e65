"""The planning page's queue of long jobs. They run in one other process, which keeps what each has worked out."""

import logging
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from threading import Condition, Thread
from time import monotonic
from typing import Any, Protocol

from witsend import processes
from witsend.core.errors import WitsEndError
from witsend.odds.progress import Progress, Watcher
from witsend.odds.workings import Workings
from witsend.processes import Cancelled, Subprocess

_SECONDS_BETWEEN_PROGRESS = 1.0
_log = logging.getLogger(__name__)


class Task(Protocol):
    """It can be pickled, and is equal to any other that would give the same results."""

    def results(self, progress: Watcher, workings: Workings) -> Iterator[tuple[str, Any]]:
        """By name, each as soon as it is ready."""


@dataclass(frozen=True)
class _NothingToDo:
    def results(self, progress: Watcher, workings: Workings) -> Iterator[tuple[str, Any]]:
        return iter(())


@dataclass(eq=False)
class Job:
    task: Task
    earlier: dict[str, Any] = field(default_factory=dict)
    """The results of the jobs that it superseded, to show until its own are ready."""
    results: dict[str, Any] = field(default_factory=dict)
    progress: Progress | None = None
    finished: bool = False
    refusal: str = ""

    @property
    def latest(self) -> dict[str, Any]:
        return self.earlier | self.results


class Worker:
    """Holds one job for each subject, and works on the one that was ordered last."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._changed = Condition()
        self._open = False
        self._process: Subprocess | None = None

    @contextmanager
    def open(self, on_news: Callable[[], object]) -> Iterator[None]:
        """`on_news` is called, from another thread, when a job has news. The process starts with the first job."""
        self._open = True
        thread = Thread(target=self._run_jobs, args=(on_news,), daemon=True)
        thread.start()
        try:
            yield
        finally:
            with self._changed:
                self._open = False
                self._changed.notify()
                if self._process:
                    self._process.kill()
            thread.join()

    def order(self, subject: Hashable, task: Task) -> Job:
        """The job that does this task. If it is a new one, it supersedes the subject's last."""
        with self._changed:
            job = self._jobs.get(subject)
            if job is None or job.task != task:
                self._jobs.pop(subject, None)
                job = self._jobs[subject] = Job(task, job.latest if job else {})
                self._changed.notify()
            return job

    def warm_up(self) -> None:
        """Start the process before there is a job, so that the first figures need not wait for its imports."""
        self.order(None, _NothingToDo())

    def job(self, subject: Hashable) -> Job | None:
        return self._jobs.get(subject)

    def cancel(self, subject: Hashable) -> None:
        with self._changed:
            self._jobs.pop(subject, None)

    def _wanted(self) -> Job | None:
        with self._changed:
            return next((job for job in reversed(self._jobs.values()) if not job.finished), None)

    def _next_job(self) -> Job | None:
        """Waits for one. None once the worker is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._wanted() or not self._open)
            return self._wanted() if self._open else None

    def _run_jobs(self, on_news: Callable[[], object]) -> None:
        """A process that dies fails its job, and the next job gets a new one."""
        while self._next_job():
            with Subprocess() as self._process:
                while not self._process.stopped and (job := self._next_job()):
                    self._run(self._process, job, on_news)

    def _run(self, process: Subprocess, job: Job, on_news: Callable[[], object]) -> None:
        progress_due = monotonic() + _SECONDS_BETWEEN_PROGRESS

        def hear(news: Progress | tuple[str, Any]) -> None:
            nonlocal progress_due
            if isinstance(news, Progress):
                job.progress = news
            else:
                job.results, job.progress, progress_due = job.results | dict([news]), None, 0
            if monotonic() >= progress_due:
                progress_due = monotonic() + _SECONDS_BETWEEN_PROGRESS
                on_news()
            if self._wanted() is not job:
                raise Cancelled

        try:
            process.run(hear, _report_results, job.task)
        except Cancelled:
            return
        except WitsEndError as error:
            job.refusal = str(error)
        except Exception:
            _log.exception("A planning job failed")
            job.refusal = "This could not be worked out, because of a fault in Wit's End."
        job.finished = True
        on_news()


def _report_results(report: processes.Report, task: Task) -> None:
    for result in task.results(report, _workings()):
        report(result)


@cache
def _workings() -> Workings:
    return Workings()
