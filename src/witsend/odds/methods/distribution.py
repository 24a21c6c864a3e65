"""Distributions over a chain's keys."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from witsend.odds.arrays import Bools, Floats, Ints, indices, where


class Distribution(NamedTuple):
    """The chance of each key. Each column is a distribution of its own, and need not come to 1."""

    keys: Ints
    """In order, and none twice."""
    chances: Floats
    """A row for each key. Each column is in one piece, since NumPy is slow along a short axis."""

    @classmethod
    def certain(cls, key: int) -> "Distribution":
        return cls(np.array([key], np.int64), np.ones((1, 1)))

    @classmethod
    def of(cls, keys: Ints, chances: Floats) -> "Distribution":
        """From keys in any order, which may repeat."""
        merged, places = distinct(keys)
        return cls(merged, summed_by_place(places, chances, len(merged)))

    @classmethod
    def of_runs(cls, keys: Ints) -> "Distribution":
        """The share of the runs that have each key."""
        merged, counts = np.unique(keys, return_counts=True)
        return cls(merged, (counts / len(keys))[:, None])

    @classmethod
    def sum(cls, parts: Sequence["Distribution"]) -> "Distribution":
        """Column by column."""
        parts = [part for part in parts if len(part.keys)] or parts[:1]
        if len(parts) == 1:
            return parts[0]
        keys, places = distinct(np.concatenate([part.keys for part in parts]))
        return cls(
            keys, summed_by_place(places, np.concatenate([part.chances.T for part in parts], axis=1).T, len(keys))
        )

    @classmethod
    def beside(cls, parts: Sequence["Distribution"]) -> "Distribution":
        """With the columns of them all."""
        if len(parts) == 1:
            return parts[0]
        keys, places = distinct(np.concatenate([part.keys for part in parts]))
        chances, column = np.zeros((len(keys), sum(part.chances.shape[1] for part in parts)), order="F"), 0
        for part in parts:
            rows, places = places[: len(part.keys)], places[len(part.keys) :]
            chances[rows, column : (column := column + part.chances.shape[1])] = part.chances
        return cls(keys, chances)

    @property
    def totals(self) -> Floats:
        """Of each column."""
        totals: Floats = self.chances.sum(axis=0)
        return totals

    def where(self, holds: Bools) -> "Distribution":
        rows = where(holds)
        return Distribution(self.keys[rows], rows_of(self.chances, rows))

    def scaled(self, factor: float | Floats) -> "Distribution":
        """By one factor, or by one for each column."""
        return Distribution(self.keys, self.chances * factor)

    def at(self, keys: Ints) -> Floats:
        """The row of each of these keys, with zeros for one that is not here."""
        if keys is self.keys:
            return self.chances
        if not len(self.keys):
            return np.zeros((len(keys), self.chances.shape[1]))
        rows = self.keys.searchsorted(keys)
        chances = rows_of(self.chances, rows)
        chances *= (self.keys.take(rows, mode="clip") == keys)[:, None]
        return chances


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with the inverse. Sorting keys that carry their positions takes a third of the time of argsort."""
    bits = len(keys).bit_length()
    if len(keys) < 2 or int(keys.max()).bit_length() + bits > 63:
        return np.unique(keys, return_inverse=True)
    ordered = keys << bits
    ordered |= indices(len(keys))
    ordered.sort()
    positions = ordered & (1 << bits) - 1
    ordered >>= bits
    starts = np.empty(len(keys), np.bool_)
    starts[0] = False
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    places = np.empty(len(keys), np.int64)
    places[positions] = starts.cumsum(dtype=np.int64)
    starts[0] = True
    return ordered[where(starts)], places


def rows_of(chances: Floats, rows: Ints) -> Floats:
    """A copy of these rows, with each column in one piece. A number past the end gives the last row."""
    return chances.T.take(rows, axis=1, mode="clip").T


def summed_by_place(places: Ints, chances: Floats, count: int) -> Floats:
    """A row for each place below the count, with the sum of the rows that have that place."""
    width = chances.shape[1]
    cells = places if width == 1 else (indices(width)[:, None] * count + places).ravel()
    sums = np.bincount(cells, chances.ravel("F"), count * width).astype(np.float64, copy=False)
    return sums.reshape(width, count).T
