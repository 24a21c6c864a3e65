"""A sparse matrix that can grow. SciPy has a better one, but importing it takes longer than most forecasts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from witsend.odds.arrays import Bools, Floats, Ints, indices, where

_CELLS_AT_ONCE = 40_000
"""Entries times vectors. More would not fit in the processor's cache."""
_LONG_VECTOR = 3_000
"""From this length on, it is quicker to take vectors one at a time."""
_SMALL_BLOCK = 12_000
_PUSHES_WORTH_THE_MEMORY = 8
_MANY_VECTORS = 8
"""For these it pays to leave out the entries that would only meet zeros."""


class _Block(NamedTuple):
    sources: NDArray[np.int32 | np.int64]
    targets: NDArray[np.int32 | np.int64]
    weights: Floats
    """With a row for each variant of the matrix, or one for them all."""

    def widened(self) -> "_Block":
        """As NumPy needs its indices."""
        sources, targets = (places.astype(np.int64, copy=False) for places in self[:2])
        return _Block(sources, targets, self.weights)


class SparseMatrix:
    """It takes the places in one vector to those in another. The vectors are the rows of an array."""

    def __init__(self) -> None:
        self._blocks: list[_Block] = []
        self._pushes = 0

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def extend(self, sources: Ints, targets: Ints, weights: Floats) -> None:
        block = _Block(sources, targets, np.atleast_2d(weights))
        last = self._blocks[-1] if self._blocks else None
        if last and len(last.sources) < _SMALL_BLOCK and len(last.weights) == len(block.weights):
            block = _Block._make(np.concatenate(pair, axis=-1) for pair in zip(self._blocks.pop(), block, strict=True))
        if len(block.sources) >= _SMALL_BLOCK:
            block = _Block(block.sources.astype(np.int32), block.targets.astype(np.int32), block.weights)
        self._blocks.append(block)

    def push(self, vectors: Floats, totals: Floats, variants: Ints) -> None:
        """Add each vector's product with its variant of the matrix to its row of the totals."""
        self._pushes += 1
        if self._pushes > _PUSHES_WORTH_THE_MEMORY:
            self._blocks = [block.widened() for block in self._blocks]
        in_use = self._in_use(vectors)
        for block in self._blocks:
            _add_products(vectors, block, totals, variants, in_use)

    def pull(self, vectors: Floats, totals: Floats, variants: Ints) -> None:
        """The same, transposed."""
        in_use = self._in_use(vectors)
        for sources, targets, weights in self._blocks:
            _add_products(vectors, _Block(targets, sources, weights), totals, variants, in_use)

    def _in_use(self, vectors: Floats) -> Bools | None:
        if len(vectors) < _MANY_VECTORS or not self._blocks:
            return None
        in_use: Bools = np.logical_or.reduce(vectors != 0)
        return in_use


def scatter(vectors: Floats, places: Ints, longer: Floats) -> None:
    """Put each vector's entries at these places of its longer one."""
    if len(places) > _LONG_VECTOR // 10:
        for vector, its_longer in zip(vectors, longer, strict=True):
            its_longer[places] = vector
    else:
        longer[:, places] = vectors


def _add_products(vectors: Floats, block: _Block, totals: Floats, variants: Ints, in_use: Bools | None) -> None:
    sources, targets, weights = block.widened()
    if in_use is not None:
        used = where(in_use[sources])
        sources, targets, weights = sources[used], targets[used], weights.take(used, axis=1)
    if not len(sources):
        return
    at_once = 1 if len(sources) > _LONG_VECTOR else min(len(vectors), _CELLS_AT_ONCE // len(sources))
    if at_once > 1:
        targets = (indices(at_once)[:, None] * totals.shape[1] + targets).reshape(-1)
    for first in range(0, len(vectors), at_once):
        some = slice(first, first + at_once)
        flows = vectors[some].take(sources, axis=1, mode="wrap")  # which skips a check
        flows *= weights if len(weights) == 1 else weights[variants[first] if at_once == 1 else variants[some]]
        np.add.at(totals[some].reshape(-1), targets[: flows.size], flows.reshape(-1))
