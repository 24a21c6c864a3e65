"""Long work in a process of its own, since a thread would hold the interpreter that the table needs.

The process stays, so that each forecast can use what the last ones worked out. It tells of its progress many times a
second and waits to hear whether to go on, which is how work that is no longer wanted gets cancelled.
"""

import multiprocessing
import signal
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from threading import Condition, Thread
from time import monotonic
from typing import Any, Protocol

from witsend.core.errors import WitsEndError
from witsend.odds.courses import Workings
from witsend.odds.progress import Cancelled, Progress, Watcher

_SECONDS_BETWEEN_NEWS = 1.0


class Task(Protocol):
    """It can be pickled, and is equal to any other that would give the same results."""

    def results(self, progress: Watcher, workings: Workings) -> Iterator[tuple[str, Any]]:
        """By name, each as soon as it is ready."""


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
        self._process: BaseProcess | None = None
        self._pipe: Any = None

    @contextmanager
    def open(self, tell: Callable[[], object]) -> Iterator[None]:
        """`tell` is called, from another thread, when a job has news. The process starts with the first job."""
        self._open = True
        foreman = Thread(target=self._work_through_jobs, args=(tell,), daemon=True)
        foreman.start()
        try:
            yield
        finally:
            with self._changed:
                self._open = False
                self._changed.notify()
                if self._process:
                    self._process.kill()
            foreman.join()

    def order(self, subject: Hashable, task: Task) -> Job:
        """The job that does this task. If it is a new one, it supersedes the subject's last."""
        with self._changed:
            job = self._jobs.get(subject)
            if job is None or job.task != task:
                self._jobs.pop(subject, None)
                job = self._jobs[subject] = Job(task, job.latest if job else {})
                self._changed.notify()
            return job

    def job(self, subject: Hashable) -> Job | None:
        return self._jobs.get(subject)

    def cancel(self, subject: Hashable) -> None:
        with self._changed:
            self._jobs.pop(subject, None)

    def _wanted(self) -> Job | None:
        with self._changed:
            return next((job for job in reversed(self._jobs.values()) if not job.finished), None)

    def _work_through_jobs(self, tell: Callable[[], object]) -> None:
        while job := self._next_job():
            try:
                self._follow(job, tell)
            except (EOFError, OSError):
                job.refusal, job.finished = "The work stopped before it was done. The terminal may say why.", True
                self._let_go()
            tell()
        self._let_go()

    def _next_job(self) -> Job | None:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted() or not self._open)
            if self._open and not self._process:
                context = multiprocessing.get_context("spawn")  # a fork would copy the locks that other threads hold
                self._pipe, theirs = context.Pipe()
                self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
                with theirs:
                    self._process.start()
            return self._wanted() if self._open else None

    def _follow(self, job: Job, tell: Callable[[], object]) -> None:
        self._pipe.send(job.task)
        news_due = monotonic() + _SECONDS_BETWEEN_NEWS
        while not isinstance(message := self._pipe.recv(), str):
            if isinstance(message, Progress):
                job.progress = message
            else:
                job.results, job.progress, news_due = job.results | dict([message]), None, 0
            if monotonic() >= news_due:
                news_due = monotonic() + _SECONDS_BETWEEN_NEWS
                tell()
            self._pipe.send(go_on := self._wanted() is job)
            if not go_on:
                return
        job.refusal, job.finished = message, True

    def _let_go(self) -> None:
        with self._changed:
            if self._process:
                self._pipe.close()
                self._process.join()
            self._process = None


def _serve(pipe: Any) -> None:
    """Ends each task that was not cancelled with a text: its refusal, or an empty one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this process
    workings = Workings()

    def report(news: object) -> None:
        pipe.send(news)
        if not pipe.recv():
            raise Cancelled

    with suppress(EOFError, ConnectionError):  # the server has gone
        while task := pipe.recv():
            try:
                for result in task.results(report, workings):
                    report(result)
            except Cancelled:
                continue
            except WitsEndError as error:
                pipe.send(str(error))
            else:
                pipe.send("")
