"""A sparse matrix that can grow. SciPy has a better one, but importing it takes longer than most forecasts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from witsend.odds.arrays import Floats, Ints, indices

_CELLS_AT_ONCE = 40_000
"""Entries times vectors. More would not fit in the processor's cache."""
_SMALL_BLOCK = 12_000
_PUSHES_WORTH_THE_MEMORY = 8


class _Block(NamedTuple):
    sources: NDArray[np.int32 | np.int64]
    targets: NDArray[np.int32 | np.int64]
    weights: Floats

    def widened(self) -> "_Block":
        """As NumPy needs its indices."""
        return _Block(
            self.sources.astype(np.int64, copy=False), self.targets.astype(np.int64, copy=False), self.weights
        )


class SparseMatrix:
    """It takes the places in one vector to those in another. The vectors are the rows of an array."""

    def __init__(self) -> None:
        self._blocks: list[_Block] = []
        self._pushes = 0

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def extend(self, sources: Ints, targets: Ints, weights: Floats) -> None:
        if not len(weights):
            return
        block = _Block(sources.astype(np.int32), targets.astype(np.int32), weights)
        if self._blocks and len(self._blocks[-1].weights) < _SMALL_BLOCK:
            block = _Block._make(np.concatenate([old, new]) for old, new in zip(self._blocks.pop(), block, strict=True))
        self._blocks.append(block)

    def push(self, vectors: Floats, totals: Floats) -> None:
        """Add each vector's product with the matrix to its row of the totals."""
        self._pushes += 1
        for place, block in enumerate(self._blocks):
            _add_products(vectors, wide := block.widened(), totals)
            if self._pushes > _PUSHES_WORTH_THE_MEMORY:
                self._blocks[place] = wide

    def pull(self, vectors: Floats, totals: Floats) -> None:
        """The same with the matrix transposed."""
        for sources, targets, weights in self._blocks:
            _add_products(vectors, _Block(targets, sources, weights).widened(), totals)


def _add_products(vectors: Floats, block: _Block, totals: Floats) -> None:
    sources, targets = block.sources, block.targets
    at_once = min(len(vectors), max(1, _CELLS_AT_ONCE // len(sources)))
    if at_once > 1:
        targets = (indices(at_once)[:, None] * totals.shape[1] + targets).reshape(-1)
    for first in range(0, len(vectors), at_once):
        flows = vectors[first : first + at_once].take(sources, axis=1)
        flows *= block.weights
        np.add.at(totals[first : first + at_once].reshape(-1), targets[: flows.size], flows.reshape(-1))
