"""Numbering what steps write to minds, and applying that to whole arrays of rows."""

import numpy as np

from witsend.odds.arrays import GrowingArray, Ints, Numbering, hash_weights, paired, where
from witsend.odds.tracing.layout import Layout
from witsend.odds.tracing.traced_mind import Patch


class Patches:
    """Number 0 changes nothing."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._weights = hash_weights(layout.width)
        self._numbers: Numbering[Patch] = Numbering()
        # By patch, with a column for each of a row's.
        self._kept, self._added, self._calls = (GrowingArray(np.int64, layout.width) for _ in range(3))
        # By patch.
        self.added_to_hash, self.does_more_than_add = GrowingArray(np.int64), GrowingArray(np.bool_)
        self.number(())

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return 5 * self._kept.size

    def number(self, patch: Patch) -> int:
        number = self._numbers[patch]
        if number == self._kept.length:
            for table, unchanged in ((self._kept, -1), (self._added, 0), (self._calls, 0)):
                table.append(unchanged)
            for column, kept, added, calls in patch:
                self._kept.data[number, column] = -kept  # all bits, or none
                self._added.data[number, column], self._calls.data[number, column] = added, calls
            self.added_to_hash.append(self._added.data[number] @ self._weights)
            self.does_more_than_add.append(any(write.calls or not write.kept for write in patch))
        return number

    def applied(self, patches: Ints, rows: Ints) -> Ints:
        """The rows, changed in place."""
        rows &= self._kept.data.take(patches, axis=0)
        rows += self._added.data.take(patches, axis=0)
        for column in self._layout.struct_types:
            calls = self._calls.data[:, column][patches]
            if len(some := where(calls)):
                rows[some, column] = self._layout.changed(paired(calls.take(some), rows[some, column]))
        return rows

    def hashes(self, rows: Ints) -> Ints:
        hashes: Ints = rows @ self._weights
        return hashes
