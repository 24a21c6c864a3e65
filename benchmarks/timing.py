"""Timing things side by side. They take turns, so that a busy moment on the machine falls on all of them alike."""

import os
import shutil
import statistics
import subprocess
import sysconfig
import time
from collections.abc import Callable, Mapping

WITSEND = shutil.which("witsend", path=sysconfig.get_path("scripts")) or "witsend"
# An installed copy has its bytecode, so a checkout must be let to write some.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def process(*command: object) -> Callable[[], object]:
    return lambda: subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def medians(contenders: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """The median seconds of each, after one round to warm up."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds + 1):
        for name, contender in contenders.items():
            started = time.perf_counter()
            contender()
            times[name].append(time.perf_counter() - started)
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}
