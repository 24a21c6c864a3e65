"""Long work in other processes: a thread would hold the interpreter that the table needs, and could not be stopped.

Work is a module-level function whose first argument is `report`. What it reports reaches the caller's `on_news` as
it runs, and `report` raises Cancelled once the caller has stopped waiting. So long work should report often.
"""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import Thread, active_count, current_thread, main_thread
from typing import Any, Concatenate, Literal, ParamSpec, Self, TypeVar

from witsend.core.errors import Refused

P = ParamSpec("P")
T = TypeVar("T")
ItemT = TypeVar("ItemT")

Report = Callable[[Any], None]
_Job = Callable[[Report], object]
_Message = tuple[Literal["news", "result", "error"], Any]
_CANCEL = None


class Cancelled(Exception):
    """Nobody wants the result any more."""


class ProcessStopped(Refused):
    def __init__(self) -> None:
        super().__init__("The work stopped before it was done, because its process ended. Try again.")


class Subprocess:
    """A process that does one piece of work at a time, and stays for the next, so that its caches can be used again."""

    def __init__(self, *, inherits: Sequence[_Job] | None = None) -> None:
        """One that `inherits` work is forked, and need only be sent the number of each piece."""
        from multiprocessing import get_context  # most commands start no process

        context: Any = get_context("spawn" if inherits is None else "fork")
        self.stopped = False
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, inherits or ()), daemon=True)
        with theirs, _ctrl_c_ignored():
            self._process.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()
        self._process.join()
        self.pipe.close()

    def kill(self) -> None:
        """From any thread. Whoever is waiting for its work gets ProcessStopped."""
        self._process.kill()

    def run(self, on_news: Report, work: Callable[Concatenate[Report, P], T], *args: P.args, **named: P.kwargs) -> T:
        """What the work returns or raises. `on_news` cancels it by raising Cancelled."""
        self.send(partial(_with_report_first, work, args, named))
        while (message := self.receive())[0] == "news":
            try:
                on_news(message[1])
            except Cancelled:
                self.send(_CANCEL)
                while self.receive()[0] == "news":
                    pass
                raise
        result: T = _outcome(message)
        return result

    def send(self, work: _Job | int | None) -> None:
        with self._noticing_a_stop():
            self.pipe.send(work)

    def receive(self) -> _Message:
        with self._noticing_a_stop():
            message: _Message = self.pipe.recv()
        return message

    @contextmanager
    def _noticing_a_stop(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError):
            self.stopped = True
            raise ProcessStopped from None


def can_fork() -> bool:
    """A fork starts at once, with all that this process has worked out.

    It is safe on Linux alone, and only with no other thread, whose locks it would copy.
    """
    return sys.platform == "linux" and active_count() == 1


class Pool(ExitStack):
    """Processes that do the work for each of some items, in order. They all end when it is closed."""

    def __init__(
        self, work: Callable[[Report, ItemT], Any], items: Sequence[ItemT], on_news: Callable[[int, Any], None]
    ) -> None:
        """`on_news` is given an item's number and what was reported for it."""
        super().__init__()
        self.waiting = deque(range(len(items)))
        """The numbers of the items that nobody has begun. The caller can take some for itself."""
        self.results: dict[int, Any] = {}
        self._jobs = [partial(_with_report_first, work, (item,), {}) for item in items]
        self._on_news = on_news
        self._busy: dict[Any, tuple[Subprocess, int]] = {}
        self._forks = False

    def start(self, processes: int) -> None:
        self._forks = can_fork()
        for _ in range(min(processes, len(self.waiting))):
            self._hand_out(self.enter_context(Subprocess(inherits=self._jobs if self._forks else None)))

    def attend(self, timeout: float | None = 0) -> None:
        """Pass on the news, and give more work to whoever is done. Raises what any of the work has raised."""
        from multiprocessing.connection import wait

        for pipe in wait(list(self._busy), timeout):
            process, number = self._busy[pipe]
            if (message := process.receive())[0] == "news":
                self._on_news(number, message[1])
            else:
                self.results[number] = _outcome(message)
                self._hand_out(self._busy.pop(pipe)[0])

    def finish(self) -> None:
        while self._busy:
            self.attend(None)

    def _hand_out(self, process: Subprocess) -> None:
        if not self.waiting:
            process.kill()  # so that the system can clear it away while the others work
            return
        number = self.waiting.popleft()
        process.send(number if self._forks else self._jobs[number])
        self._busy[process.pipe] = process, number


def _with_report_first(work: Callable[..., T], args: tuple[Any, ...], named: dict[str, Any], report: Report) -> T:
    return work(report, *args, **named)


def _outcome(message: _Message) -> Any:
    kind, content = message
    if kind == "result":
        return content
    error_type, args, traceback = content
    error = error_type.__new__(error_type, *args)  # its constructor may take other things than its message
    error.add_note(traceback)
    raise error


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """A new process inherits this, so that one that is still starting does not die with a traceback."""
    if current_thread() is not main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(pipe: Any, inherited: Sequence[_Job]) -> None:
    """All that the other process does."""
    from multiprocessing import current_process
    from traceback import format_exc

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this process
    Thread(target=_end_with_parent, daemon=True).start()
    current_process().daemon = False  # so it may start processes of its own, which in turn end with it

    def report(news: object) -> None:
        pipe.send(("news", news))
        if pipe.poll():
            raise Cancelled

    with suppress(EOFError, ConnectionError):
        while True:
            if (work := pipe.recv()) is not _CANCEL:
                try:
                    pipe.send(("result", (inherited[work] if isinstance(work, int) else work)(report)))
                except Exception as error:
                    pipe.send(("error", (type(error), error.args, format_exc())))


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
