"""Numbering the minds of one character."""

import numpy as np

from witsend.odds.arrays import GrowingArray, Ints, where
from witsend.odds.hashing import HashTable
from witsend.odds.markov.transitions import Transitions


class Minds:
    """A mind is known by a 64-bit hash of its row. Among a million, two share one with a chance of about 1e-7."""

    def __init__(self, transitions: Transitions) -> None:
        self._transitions, self._patches = transitions, transitions.patches
        self._table = HashTable()
        # By mind.
        self.rows = GrowingArray(np.int64, transitions.layout.width)
        self.bits = GrowingArray(np.int64)
        """Of the milestones that it is at, and of being out of play."""
        self._counters: dict[str, GrowingArray] = {}

    @property
    def size(self) -> int:
        """The bytes held."""
        return self._table.size + self.rows.size + self.bits.size * (1 + len(self._counters))

    def numbers(self, rows: Ints) -> Ints:
        numbers, new = self._table.numbers(self._patches.hashes(rows))
        self._list(rows.take(new, axis=0))
        return numbers

    def counter(self, name: str, minds: Ints) -> Ints:
        known = self._counters.get(name) or self._counters.setdefault(name, GrowingArray(np.int64))
        if len(unseen := self.rows.used[known.length :]):
            known.extend(self._transitions.counter(name, unseen), len(unseen))
        values: Ints = known.data.take(minds)
        return values

    def patched(self, minds: Ints, patches: Ints) -> Ints:
        """What each patch makes of its mind. Most only add, and so add to the hash: only a new mind needs a row."""

        def rows_at(some: Ints) -> Ints:
            return self._patches.applied(patches.take(some), self.rows.data.take(minds.take(some), axis=0))

        hashes = self._table.keys.data.take(minds) + self._patches.added_to_hash.data.take(patches)
        if len(others := where(self._patches.does_more_than_add.data.take(patches))):
            hashes[others] = self._patches.hashes(rows_at(others))
        numbers, new = self._table.numbers(hashes)
        if len(new) or self.bits.length < self.rows.length:
            self._list(rows_at(new))
        return numbers

    def _list(self, rows: Ints) -> None:
        self.rows.extend(rows, len(rows))
        unseen = self.rows.used[self.bits.length :]  # which has earlier rows too, if that work was called off
        self.bits.extend(self._transitions.inspect(unseen), len(unseen))
