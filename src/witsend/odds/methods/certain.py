"""A short cut for an agenda that rolls no dice, such as the gap after each step: a table from mind to mind."""

from collections.abc import Callable

import numpy as np

from witsend.odds.arrays import GrowingArray, Ints, any_of, where
from witsend.odds.markov.chain import Chain

_UNKNOWN = -1
_FIRST_KEYS, _KEYS_AT_ONCE = 1_000, 10_000
"""The first show whether it rolls after all. More than the others would not fit in the processor's cache."""


class CertainEnds:
    def __init__(self, agenda: int) -> None:
        self._agenda = agenda
        self._by_mind: GrowingArray | None = GrowingArray(np.int64)
        """None once the agenda has turned out to roll, tally or repeat."""

    @property
    def size(self) -> int:
        return self._by_mind.size if self._by_mind else 0

    def of(self, chain: Chain, keys: Ints, pulse: Callable[[], None]) -> Ints | None:
        """What becomes of each key, which are in order, or None if that is not certain for them all."""
        if self._by_mind is None:
            return None
        minds, playing = chain.minds_of(keys), chain.in_play(keys)
        self._by_mind.extend(_UNKNOWN, max(0, int(minds[-1]) + 1 - self._by_mind.length))
        new, at_once = where((self._by_mind.data.take(minds) == _UNKNOWN) & playing), _FIRST_KEYS
        while len(new):
            some, new, at_once = new[:at_once], new[at_once:], _KEYS_AT_ONCE
            ends = chain.before_next_roll(chain.with_agenda(keys.take(some), self._agenda), pulse)
            if ends is None or any_of(chain.agendas_of(ends)):
                self._by_mind = None
                return None
            self._by_mind.data[minds.take(some)] = ends
        return np.where(playing, self._by_mind.data.take(minds) | chain.bits_of(keys), keys)
