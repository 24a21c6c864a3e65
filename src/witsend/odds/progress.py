"""Watching long work, and calling it off."""

from collections.abc import Callable
from time import monotonic
from typing import Literal

from msgspec import Struct

Method = Literal["exact", "simulated"]

REPORT_INTERVAL = 0.05


class Progress(Struct, frozen=True):
    method: Method
    done: float
    """From 0 to 1. It starts again if the exact odds give way to a simulation."""


Watcher = Callable[[Progress], None]
"""Hears of the progress many times a second, and stops the work by raising Cancelled."""


class Meter:
    """Turns the progress of several equal parts into that of the whole, and passes it on now and then."""

    def __init__(self, watcher: Watcher | None, method: Method, parts: int) -> None:
        self._watcher = watcher
        self._method = method
        self._parts = parts
        self._done = 0.0
        self._due = 0.0

    def reach(self, parts_done: float) -> None:
        self._done = parts_done / self._parts
        self.pulse()

    def part(self, place: int) -> Callable[[float], None]:
        """Where the part at this place reports the share of it that is done."""
        return lambda share: self.reach(place + share)

    def pulse(self) -> None:
        if self._watcher and monotonic() >= self._due:
            self._due = monotonic() + REPORT_INTERVAL
            self._watcher(Progress(self._method, self._done))
