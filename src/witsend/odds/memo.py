"""Calling a Python function on whole arrays of numbers, once for each pair that is new."""

from collections.abc import Callable

import numpy as np

from witsend.odds.numbering import STRIDE, Numbers

_SLOT_BITS = 17
_SCATTER = np.uint64(0x9E3779B97F4A7C15)
"""2**64 over the golden ratio, which spreads neighbouring pairs over the slots."""
_FEW = 100


class Memo(dict[int, int]):
    """The dict holds every result. A table of the latest stands before it, since NumPy reads that much faster."""

    def __init__(self, work_out: Callable[[int, int], int]) -> None:
        self._work_out = work_out
        self._pairs, self._results = np.full((2, 1 << _SLOT_BITS), -1)

    def __missing__(self, pair: int) -> int:
        result = self[pair] = self._work_out(pair // STRIDE, pair % STRIDE)
        return result

    def __call__(self, firsts: Numbers, seconds: Numbers) -> Numbers:
        pairs = firsts * STRIDE + seconds
        if len(pairs) <= _FEW:
            return self._one_by_one(pairs)
        slots = (pairs.view(np.uint64) * _SCATTER >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        results: Numbers = self._results.take(slots)
        if len(missed := (self._pairs.take(slots) != pairs).nonzero()[0]):
            pairs, slots = pairs.take(missed), slots.take(missed)
            results[missed] = found = self._one_by_one(pairs)
            self._pairs[slots] = pairs
            kept = self._pairs.take(slots) == pairs  # several can want one slot
            self._results[slots[kept]] = found[kept]
        return results

    def _one_by_one(self, pairs: Numbers) -> Numbers:
        return np.fromiter(map(self.__getitem__, pairs.tolist()), np.int64, len(pairs))
