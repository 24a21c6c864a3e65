"""Rows of integers, such as minds. They are held column by column, since a step reads and writes only a few."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from witsend.odds.arrays import Ints, indices, room_for, where
from witsend.odds.hashing import HashTable, hash_weights

_LAST_BIT = 62
EVERY_COLUMN = (2 << _LAST_BIT) - 1
_FEW_ROWS = 250
"""For these it is quicker to work on all columns in one go than to pick out those that matter."""


def mask_of(columns: Iterable[int]) -> int:
    """A bit for each. Those of a very wide mind share the last, so a mask can take in more columns than it needs."""
    mask = 0
    for column in columns:
        mask |= 1 << (column if column < _LAST_BIT else _LAST_BIT)
    return mask


@cache
def columns_in(mask: int, width: int) -> tuple[int, ...]:
    return tuple(column for column in range(width) if mask >> min(column, _LAST_BIT) & 1)


class RowTable:
    """Numbers rows by a 64-bit hash. Among a million, two share one with a chance of about 1e-7.

    The hash is a weighted sum of the cells, so what is added to a row adds its own hash to the row's.
    """

    def __init__(self, width: int) -> None:
        self.width = width
        weights = hash_weights(width + 1)
        self.label_weight, self.weights = weights[0], weights[1:]
        self._bits = np.minimum(np.arange(width), _LAST_BIT)[:, None]
        """For each column, its bit in a mask."""
        self.in_use = 0
        """The mask of the columns that are not all 0. No others are held."""
        self._columns, self._cells = indices(0), np.empty((0, 0), np.int64)
        """Those columns, and a row of cells for each."""
        self._table = HashTable()
        self.hashes = self._table.keys

    @property
    def size(self) -> int:
        """The bytes held."""
        return self._table.size + self.hashes.size * len(self._columns)

    def numbers(self, hashes: Ints, cells_at: Callable[[Ints], Ints]) -> Ints:
        """`cells_at` is given the positions of the rows that are new, since no others need be worked out."""
        known = self.hashes.length
        numbers, new = self._table.numbers(hashes)
        if len(new):
            self._list(known, cells_at(new))
        return numbers

    def numbers_of(self, cells: Ints) -> Ints:
        return self.numbers(self.weights @ cells, lambda new: cells.take(new, axis=1))

    def masked_hashes(self, cells: Ints, labels: Ints, masks: Ints) -> Ints:
        """As `Rows.hashes`, for rows whose cells are at hand."""
        hashes: Ints = self.weights @ (cells * (masks >> self._bits & 1)) + labels * self.label_weight
        return hashes

    def rows(self, numbers: Ints) -> "Rows":
        return Rows(self, numbers, {})

    def column(self, column: int, numbers: Ints) -> Ints:
        if not self.in_use >> min(column, _LAST_BIT) & 1:
            return np.zeros(len(numbers), np.int64)
        cells: Ints = self._cells[columns_in(self.in_use, self.width).index(column)][numbers]
        return cells

    def cells(self, numbers: Ints) -> Ints:
        """By column and row."""
        cells = np.zeros((self.width, len(numbers)), np.int64)
        cells[self._columns] = self._cells.take(numbers, axis=1)
        return cells

    def _list(self, known: int, cells: Ints) -> None:
        count, held = known + cells.shape[1], cells[self._columns]
        if count > self._cells.shape[1] or np.count_nonzero(held) < np.count_nonzero(cells):
            self.in_use |= mask_of(where(np.count_nonzero(cells, axis=1)).tolist())
            columns = np.array(columns_in(self.in_use, self.width), np.int64)
            larger = np.empty((len(columns), room_for(count + 64)), np.int64)
            larger[:, :known] = 0
            larger[columns.searchsorted(self._columns), :known] = self._cells[:, :known]
            self._columns, self._cells, held = columns, larger, cells[columns]
        self._cells[:, known:count] = held


class Rows(NamedTuple):
    """Some rows of a table, with what has since been added to them. A step copies only the columns that it writes."""

    table: RowTable
    numbers: Ints
    added: dict[int, Ints]

    def take(self, some: Ints) -> "Rows":
        return Rows(self.table, self.numbers[some], {column: cells[some] for column, cells in self.added.items()})

    def column(self, column: int) -> Ints:
        cells = self.table.column(column, self.numbers)
        if column in self.added:
            cells += self.added[column]
        return cells

    def cells(self) -> Ints:
        """By column and row."""
        cells = self.table.cells(self.numbers)
        for column, added in self.added.items():
            cells[column] += added
        return cells

    def add(self, column: int, some: Ints, amounts: Ints) -> None:
        if column in self.added:
            self.added[column][some] += amounts
        else:
            self.added[column] = np.zeros(len(self.numbers), np.int64)
            self.added[column][some] = amounts

    def added_hashes(self) -> Ints:
        hashes = np.zeros(len(self.numbers), np.int64)
        for column, added in self.added.items():
            hashes += added * self.table.weights[column]
        return hashes

    def numbered(self) -> Ints:
        """Their numbers in the table, as they now are."""
        hashes = self.table.hashes.data[self.numbers] + self.added_hashes()
        return self.table.numbers(hashes, lambda new: self.take(new).cells())

    def hashes(self, labels: Ints, masks: Ints) -> Ints:
        """For each row, a hash of its label, such as a step, and of just those columns that are in its mask."""
        table = self.table
        if len(labels) <= _FEW_ROWS:
            return table.masked_hashes(self.cells(), labels, masks)
        hashes: Ints = labels * table.label_weight
        in_any, in_all = int(np.bitwise_or.reduce(masks)), int(np.bitwise_and.reduce(masks))
        for column in columns_in(in_any & (table.in_use | mask_of(self.added)), table.width):
            cells, bit = self.column(column), min(column, _LAST_BIT)
            cells *= table.weights[column]
            if not in_all >> bit & 1:
                cells *= masks >> bit & 1
            hashes += cells
        return hashes
