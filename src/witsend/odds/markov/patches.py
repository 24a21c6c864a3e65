"""Numbering what steps write to minds, and applying that to many rows at once."""

import numpy as np

from witsend.odds.arrays import GrowingArray, Ints, Numbering, where
from witsend.odds.hashing import paired
from witsend.odds.markov.rows import Rows, columns_in, mask_of
from witsend.odds.tracing.layout import FIRST_FIELD, Layout
from witsend.odds.tracing.traced_mind import Patch


class Patches:
    """Number 0 changes nothing."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._numbers: Numbering[Patch] = Numbering()
        self._copies: set[tuple[int, int]] = set()
        """Each column that some patch works out from another, with that other."""
        # By patch, with a column for each of a row's.
        self._sources, self._factors, self._added, self._calls = (
            GrowingArray(np.int64, layout.width) for _ in range(4)
        )
        # By patch, masks of columns.
        self.written, self._replaced = GrowingArray(np.int64), GrowingArray(np.int64)
        self.read = GrowingArray(np.int64)
        """Those on which it depends how much the patch adds to a row."""
        self.resets = GrowingArray(np.bool_)
        """Whether it leaves nothing of the mind. Its result is the same for every row, so it needs to read no field."""
        self.number(())

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return 6 * self._added.size

    def number(self, patch: Patch) -> int:
        number = self._numbers[patch]
        if number == self._added.length:
            self._list(number, patch)
        return number

    def apply(self, patches: Ints, rows: Rows, some: Ints) -> None:
        """A patch for each of some of the rows."""
        written, replaced = (int(np.bitwise_or.reduce(one.data[patches])) for one in (self.written, self._replaced))
        amounts = {column: self._added.data[:, column][patches] for column in columns_in(written, rows.table.width)}
        if replaced:
            before = rows.take(some)
            for column in columns_in(replaced, rows.table.width):
                cells = before.column(column)
                amounts[column] += self._carried_over(patches, before, column, cells) - cells
        for column, added in amounts.items():
            rows.add(column, some, added)

    def _carried_over(self, patches: Ints, rows: Rows, column: int, cells: Ints) -> Ints:
        """What each patch makes of the row for this column, before it adds to that."""
        for source in (source for target, source in self._copies if target == column):
            cells = np.where(self._sources.data[:, column][patches] == source, rows.column(source), cells)
        cells = cells.copy()
        cells *= self._factors.data[:, column][patches]
        if column in self._layout.struct_types:
            calls = self._calls.data[:, column][patches]
            if len(some := where(calls != 0)):
                cells[some] = self._layout.changed(paired(calls[some], cells[some]))
        return cells

    def _list(self, number: int, patch: Patch) -> None:
        for table, usual in ((self._sources, -1), (self._factors, 1), (self._added, 0), (self._calls, 0)):
            table.append(usual)
        for column, source, factor, added, calls in patch:
            self._sources.data[number, column], self._factors.data[number, column] = source, factor
            self._added.data[number, column], self._calls.data[number, column] = added, calls
            if source != column:
                self._copies.add((column, source))
        replacing = [write for write in patch if not write.only_adds]
        resets = sum(write.column >= FIRST_FIELD and not write.factor for write in patch) == len(self._layout.columns)
        self.written.append(mask_of(write.column for write in patch))
        self._replaced.append(mask_of(write.column for write in replacing))
        self.read.append(mask_of(range(FIRST_FIELD) if resets else (one for write in replacing for one in write[:2])))
        self.resets.append(resets)
