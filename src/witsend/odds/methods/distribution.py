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
    """A row for each key."""

    @classmethod
    def certain(cls, key: int) -> "Distribution":
        return cls(np.array([key], np.int64), np.ones((1, 1)))

    @classmethod
    def of(cls, keys: Ints, chances: Floats) -> "Distribution":
        """From keys in any order, which may repeat."""
        merged, places = distinct(keys)
        width = chances.shape[1]
        cells = places if width == 1 else (places[:, None] * width + indices(width)).ravel()
        sums = np.bincount(cells, chances.ravel(), len(merged) * width).astype(np.float64, copy=False)
        return cls(merged, sums.reshape(len(merged), width))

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
        keys, places = _union(parts)
        chances = np.zeros((len(keys), parts[0].chances.shape[1]))
        for part, rows in zip(parts, places, strict=True):
            chances[rows] += part.chances
        return cls(keys, chances)

    @classmethod
    def beside(cls, parts: Sequence["Distribution"]) -> "Distribution":
        """With the columns of them all."""
        if len(parts) == 1:
            return parts[0]
        keys, places = _union(parts)
        chances, column = np.zeros((len(keys), sum(part.chances.shape[1] for part in parts))), 0
        for part, rows in zip(parts, places, strict=True):
            chances[rows, column : (column := column + part.chances.shape[1])] = part.chances
        return cls(keys, chances)

    @property
    def totals(self) -> Floats:
        """Of each column."""
        totals: Floats = self.chances.sum(axis=0)
        return totals

    def where(self, holds: Bools) -> "Distribution":
        rows = where(holds)
        return Distribution(self.keys[rows], self.chances.take(rows, axis=0))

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
        chances: Floats = self.chances.take(rows, axis=0, mode="clip")
        chances[self.keys.take(rows, mode="clip") != keys] = 0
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


def _union(parts: Sequence[Distribution]) -> tuple[Ints, list[Ints]]:
    keys, places = distinct(np.concatenate([part.keys for part in parts]))
    return keys, np.split(places, np.cumsum([len(part.keys) for part in parts[:-1]]))
