"""Numbering what steps write to minds, and applying that to whole arrays of rows."""

import numpy as np

from witsend.odds.arrays import GrowingArray, Ints, Numbering, any_of, indices, where
from witsend.odds.hashing import hash_weights, paired
from witsend.odds.tracing.layout import Layout
from witsend.odds.tracing.traced_mind import Patch


class Patches:
    """Number 0 changes nothing."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._weights = hash_weights(layout.width)
        self._numbers: Numbering[Patch] = Numbering()
        self._copied_to: set[int] = set()
        """The columns that some patch works out from another."""
        # By patch, with a column for each of a row's.
        self._factors, self._added, self._calls = (GrowingArray(np.int64, layout.width) for _ in range(3))
        self._sources = GrowingArray(np.int64, layout.width)
        """How far each column's source is to the right of it."""
        # By patch.
        self.added_to_hash, self.does_more_than_add = GrowingArray(np.int64), GrowingArray(np.bool_)
        self.number(())

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return 6 * self._added.size

    def number(self, patch: Patch) -> int:
        number = self._numbers[patch]
        if number == self._added.length:
            for table in (self._sources, self._factors, self._added, self._calls):
                table.append(0)
            self._factors.data[number] = 1
            for column, source, factor, added, calls in patch:
                self._sources.data[number, column], self._factors.data[number, column] = source - column, factor
                self._added.data[number, column], self._calls.data[number, column] = added, calls
                if source != column:
                    self._copied_to.add(column)
            self.added_to_hash.append(self._added.data[number] @ self._weights)
            self.does_more_than_add.append(not all(write.only_adds for write in patch))
        return number

    def applied(self, patches: Ints, rows: Ints) -> Ints:
        """The rows, changed in place."""
        if any_of(self.does_more_than_add.data.take(patches)):
            starts = indices(len(rows)) * rows.shape[1]
            copies = {one: rows.take(starts + one + self._sources.data[:, one][patches]) for one in self._copied_to}
            for column, cells in copies.items():
                rows[:, column] = cells
            rows *= self._factors.data.take(patches, axis=0)
            for column in self._layout.struct_types:
                calls = self._calls.data[:, column][patches]
                if len(some := where(calls)):
                    rows[some, column] = self._layout.changed(paired(calls.take(some), rows[some, column]))
        rows += self._added.data.take(patches, axis=0)
        return rows

    def hashes(self, rows: Ints) -> Ints:
        hashes: Ints = rows @ self._weights
        return hashes
