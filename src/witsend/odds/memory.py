"""Keeping memory from going back to the system, since faulting it in again takes longer than the work on it."""

import sys

import numpy as np

_LARGE_BLOCK = 32_000_000
_BLOCKS_KEPT = 16

_top_of_the_heap: list[object] = []


def keep_freed_arrays() -> None:
    """Once glibc has freed a block this large, it keeps smaller ones for the next array."""
    np.empty(_LARGE_BLOCK, np.uint8)


def keep_large_pages() -> None:
    """For a process that does one piece of work and ends, since what it frees is then never given back.

    NumPy asks Linux for huge pages for a large array, and smaller ones that later take its place get them too.
    """
    if sys.platform == "linux":
        keep_freed_arrays()
        _top_of_the_heap[:] = [np.empty(_LARGE_BLOCK // 2, np.uint8) for _ in range(_BLOCKS_KEPT)][-1:]
