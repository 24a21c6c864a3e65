"""The transition matrix of an agenda, from the keys that set out on it to those at which they halt.

It is kept as a product of sparse layers, one for each roll in turn, since multiplying them out would fill it. It has
rows only for the keys that have been likely enough so far, and grows as others become so.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from witsend.odds.arrays import Bools, Floats, GrowingArray, Ints, any_of, indices, where
from witsend.odds.hashing import HashTable
from witsend.odds.markov.chain import Chain
from witsend.odds.methods.distribution import Distribution, rows_of
from witsend.odds.methods.sparse import SparseMatrix, scatter

MEMORY_BUDGET = 150_000_000
"""The bytes that a matrix, its character's minds and the party's transitions may hold."""
_ROWS_AT_ONCE = 10_000
"""The work on more would not fit in the processor's cache."""
_VARIANTS_AS_LARGE_AS_A_ROW = 4
_BYTES_PER_EDGE, _BYTES_PER_KEY = 8, 70
"""Apart from the chances."""
_FEW_ROWS, _ROWS_AS_QUICK_AS_ONE = 100, 1_000
_FEW_COLUMNS, _CELLS_AT_ONCE = 10, 30_000
"""Of a distribution that is pushed in parts."""
_NEGLIGIBLE = 1e-2
"""A key that has no row is dropped if its chance is under this share of what may still be dropped."""


class TooManyStates(Exception):
    """The exact odds would not fit in the memory budget."""


class Pushed(NamedTuple):
    chances: Floats
    """A row for each of the matrix's `later_keys`."""
    dropped: Floats
    """By column."""
    tallies: Floats
    """A row for each column, and a column for each tally."""


class _Layer:
    """The keys that can be met after some number of rolls."""

    def __init__(self) -> None:
        self.table, self.keys = HashTable(), GrowingArray(np.int64)
        self.without_rows = indices(0)
        """The places of those that go on, but have no edges here yet."""
        self.onward, self.halting, self.tallying = SparseMatrix(), SparseMatrix(), SparseMatrix()
        """To the next layer, to the matrix's later keys, and to the tallies."""


class Matrix:
    def __init__(self, agenda: int) -> None:
        self._agenda = agenda
        self._layers = [_Layer()]
        self._later = HashTable()
        self._later_order = indices(0)
        self.size = 0
        """Roughly the bytes held."""

    @property
    def row_count(self) -> int:
        return self._layers[0].keys.length

    @property
    def later_keys(self) -> Ints:
        return self._later.keys.used

    def distribution(self, chances: Floats) -> Distribution:
        """From a row for each later key."""
        if (known := len(self._later_order)) < len(chances):
            new = self.later_keys[known:].argsort() + known
            places = self.later_keys[self._later_order].searchsorted(self.later_keys[new])
            self._later_order = np.insert(self._later_order, places, new)
        order = self._later_order
        order = order[where((chances.sum(axis=1) > 0)[order])]
        return Distribution(self.later_keys[order], rows_of(chances, order))

    def places(self, chain: Chain, keys: Ints) -> Ints:
        """Of the keys that set out. They do not change as the matrix grows."""
        keys = chain.with_agenda(keys, self._agenda)
        return self._places(chain, self._layers[0], keys, keys.take)

    def push(
        self, chain: Chain, places: Ints, chances: Floats, variants: Ints, may_drop: float, pulse: Callable[[], None]
    ) -> Pushed:
        """Where the chances at these places end up. It drops the least likely keys, up to `may_drop` in all.

        The columns are in the order of their variants.
        """
        columns, at_once = len(variants), max(_FEW_COLUMNS, _CELLS_AT_ONCE // self.row_count)
        if columns <= 2 * at_once:
            return self._pushed(chain, places, chances, variants, may_drop, pulse)
        # A few at a time can go all the way within the cache. Each column of the first variant is followed by its
        # like in the others, which have the same keys, and so find the rows that they need however small they are.
        order, parts = (indices(columns) - variants.searchsorted(variants)).argsort(kind="stable"), []
        dropped, tallies = np.zeros(columns), np.zeros((columns, len(chain.transitions.tally_names)))
        for first in range(0, columns, at_once):
            some = order[first : first + at_once]
            share = (may_drop - dropped.sum()) * len(some) / (columns - first)
            part, dropped[some], tallies[some] = self._pushed(
                chain, places, chances.T[some].T, variants[some], share, pulse
            )
            parts.append((some, part))
        halted = np.zeros((columns, len(self.later_keys)))
        for some, part in parts:
            halted[some, : len(part)] = part.T
        return Pushed(halted.T, dropped, tallies)

    def _pushed(
        self, chain: Chain, places: Ints, chances: Floats, variants: Ints, may_drop: float, pulse: Callable[[], None]
    ) -> Pushed:
        columns = chances.shape[1]
        dropped, tallies = np.zeros(columns), np.zeros((columns, len(chain.transitions.tally_names)))
        vectors, met = np.zeros((columns, self.row_count)), []
        scatter(chances.T, places, vectors)
        at_once = max(_ROWS_AS_QUICK_AS_ONE, _ROWS_AT_ONCE // (1 + int(variants.max()) // _VARIANTS_AS_LARGE_AS_A_ROW))
        for depth, layer in enumerate(self._layers):  # which grow on the way
            if len(layer.without_rows):
                waiting = vectors.take(layer.without_rows, axis=1)
                likely = _likely(waiting.sum(axis=0), may_drop - dropped.sum())
                dropped += waiting.sum(axis=1, where=~likely)
                # Those to follow go last, so that the list stays true if the work is called off half way.
                unlikely = layer.without_rows[~likely]
                layer.without_rows = np.concatenate([unlikely, layer.without_rows[likely]])
                while len(layer.without_rows) > len(unlikely):
                    first = max(len(unlikely), len(layer.without_rows) - at_once)
                    self._add_rows(chain, depth, layer.without_rows[first:], pulse)
                    layer.without_rows = layer.without_rows[:first]
            layer.tallying.push(vectors, tallies, variants)
            met.append(vectors if layer.halting else None)
            if depth + 1 == len(self._layers):
                break
            earlier, vectors = vectors, np.zeros((columns, self._layers[depth + 1].keys.length))
            layer.onward.push(earlier, vectors, variants)
            if not any_of(vectors > 0):
                break
        halted = np.zeros((columns, len(self.later_keys)))
        for layer, halting in zip(self._layers, met, strict=False):
            if halting is not None:
                layer.halting.push(halting, halted, variants)
        return Pushed(halted.T, dropped, tallies)

    def stop_growing(self) -> None:
        """Let go of the tables that find a key's place, which are most of its memory. It can still be pulled."""
        for layer in self._layers:
            del layer.table  # so that a push fails, where an empty table would give wrong places

    def pull(self, places: Ints, later_values: Floats, variants: Ints) -> Floats:
        """The expected value at each of these places, given that of each later key. What is dropped is worth 0."""
        halted = np.ascontiguousarray(later_values.T)
        vectors = np.zeros((len(halted), 0))
        for layer in reversed(self._layers):
            later, vectors = vectors, np.zeros((len(halted), layer.keys.length))
            layer.onward.pull(later, vectors, variants)
            layer.halting.pull(halted, vectors, variants)
        return vectors.take(places, axis=1).T

    def _add_rows(self, chain: Chain, depth: int, places: Ints, pulse: Callable[[], None]) -> None:
        pulse()
        layer = self._layers[depth]
        sources, targets, chances, keys_at, amounts = chain.successors(layer.keys.data[places], pulse)
        if len(places) > _FEW_ROWS and chain.size_of_minds + chain.transitions.size + self.size > MEMORY_BUDGET:
            raise TooManyStates
        if depth + 1 == len(self._layers):
            self._layers.append(_Layer())
        targets = self._places(chain, self._layers[depth + 1], targets, keys_at)
        layer.onward.extend(places[sources], targets, chances)
        if any_of(amounts != 0):
            tallying, tallies = amounts.nonzero()
            layer.tallying.extend(places[tallying], tallies, amounts[tallying, tallies])
        self.size += (built := _BYTES_PER_EDGE * len(sources) + chances.nbytes)
        chain.matrix_bytes_built += built

    def _places(self, chain: Chain, layer: _Layer, hashes: Ints, keys_at: Callable[[Ints], Ints]) -> Ints:
        """Of some keys, which are known by their hashes. Those that are new to the layer are given one."""
        known = layer.keys.length
        places, new = layer.table.numbers(hashes)
        if len(new):
            layer.keys.extend(keys := keys_at(new), len(new))
            halted = chain.halted(keys)
            layer.without_rows = np.concatenate([layer.without_rows, where(~halted) + known])
            if len(halting := where(halted)):
                layer.halting.extend(halting + known, self._later.numbers(keys[halting])[0], np.ones(len(halting)))
            self.size += _BYTES_PER_KEY * len(new)
        return places


def _likely(chances: Floats, may_drop: float) -> Bools:
    """Which to follow. The others come to no more than half of what may be dropped."""
    may_drop = max(0.0, may_drop)  # rounding can take what is left a hair below
    least = may_drop * _NEGLIGIBLE
    while chances.sum(where=chances <= least) > may_drop / 2:
        least /= 4
    if len(chances) <= _ROWS_AS_QUICK_AS_ONE and any_of(chances > least):
        least *= _NEGLIGIBLE  # or these would come up a few at a time in later pushes
    return chances > least
