"""A short cut for an agenda that seldom rolls dice, such as the gap after each step: a table from mind to mind."""

from collections.abc import Callable

import numpy as np

from witsend.odds.arrays import GrowingArray, Ints, where
from witsend.odds.hashing import representatives
from witsend.odds.markov.chain import UNCERTAIN, Chain

_UNKNOWN = UNCERTAIN - 1
_FEW_KEYS = 500
_FIRST_KEYS, _KEYS_AT_ONCE = 1_000, 10_000
"""The first show whether it rolls after all. More than the others would not fit in the processor's cache."""


def certain_ends(chain: Chain, keys: Ints, agenda: int, pulse: Callable[[], None]) -> Ints | None:
    """What becomes of each key, or UNCERTAIN. None if they are too few to gain by this, or most of them roll."""
    if len(keys) < _FEW_KEYS or not chain.transitions.optimisations.reused_matrices:
        return None
    if agenda not in chain.certain_ends:  # most agendas never come again
        chain.certain_ends[agenda] = _Table()
        return None
    table: _Table = chain.certain_ends[agenda]
    return table.ends(chain, keys, agenda, pulse)


class _Table:
    def __init__(self) -> None:
        self._by_mind: GrowingArray | None = GrowingArray(np.int64)
        """None once the agenda has turned out to roll, tally or repeat for most runs or states."""

    @property
    def size(self) -> int:
        return self._by_mind.size if self._by_mind else 0

    def ends(self, chain: Chain, keys: Ints, agenda: int, pulse: Callable[[], None]) -> Ints | None:
        if self._by_mind is None:
            return None
        minds, playing = chain.minds_of(keys), chain.in_play(keys)
        self._by_mind.extend_to(int(minds.max()) + 1, _UNKNOWN)
        ends = self._by_mind.data[minds]
        if len(unknown := where((ends == _UNKNOWN) & playing)):
            new = unknown[representatives(minds[unknown])[0]]
            for some in np.split(new, range(_FIRST_KEYS, len(new), _KEYS_AT_ONCE)):
                self._by_mind.data[minds[some]] = chain.ends_without_dice(chain.with_agenda(keys[some], agenda), pulse)
                ends = self._by_mind.data[minds]
                if np.count_nonzero(ends == UNCERTAIN) > np.count_nonzero(ends >= 0):
                    self._by_mind = None
                    return None
        return np.where(playing, ends | chain.bits_of(keys), keys)
