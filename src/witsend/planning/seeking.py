"""Exact flows that care for one milestone only: forwards to its chance, and backwards to what each state is worth."""

from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from witsend.odds.exact import MEMORY_BUDGET, ExactFlow
from witsend.odds.flow import NOBODY, Crowd, Flow, TooManyStates
from witsend.odds.graph import Graph
from witsend.odds.numbering import Chances, Numbers, pick, ranges

_BYTES_PER_TICKET = 20
_Compact = NDArray[np.int32]


class SeekingFlow(ExactFlow):
    """Whoever reaches the milestone is counted and followed no further, which spares the costly far tail."""

    def __init__(self, graph: Graph, pulse: Callable[[], None], tolerance: float, bit: int) -> None:
        super().__init__(graph, pulse, tolerance)
        self.bit = bit
        self.reached = 0.0

    def _move(self, crowd: Crowd) -> Crowd:
        crowd = super()._move(crowd)
        there = crowd.keys & self.bit != 0
        self.reached += float(crowd.chances[there].sum())
        return crowd.part(~there)


class _Link(NamedTuple):
    """How one crowd turned into the next."""

    keys: _Compact
    tickets: _Compact
    later_keys: _Compact
    later_tickets: slice
    share: float | None
    """Of each chance, which stayed under its key. None if the chances moved along their rows."""


class TracedFlow(SeekingFlow):
    """Keeps a trail of its moves, to go back along. That gives every state on the way its chance of the milestone.

    Its crowds hold a ticket in place of each chance. Whatever sorts and splits a crowd carries the tickets along, so
    only the arithmetic has to be traced.
    """

    def __init__(self, graph: Graph, pulse: Callable[[], None], tolerance: float, bit: int) -> None:
        super().__init__(graph, pulse, tolerance, bit)
        self._chances = array("d")
        self._trail: list[_Link] = []

    def admit(self, crowd: Crowd) -> Crowd:
        """Give tickets to a crowd from another flow."""
        first = len(self._chances)
        if first * _BYTES_PER_TICKET > MEMORY_BUDGET:
            raise TooManyStates
        self._chances.frombytes(crowd.chances.tobytes())
        return Crowd(crowd.keys, np.arange(first, len(self._chances), dtype=float))

    def divide(self, crowd: Crowd, chance: float) -> tuple[Crowd, Crowd]:
        chosen, spared = super().divide(self._plain(crowd), chance)
        return self._linked(crowd, chosen, chance), self._linked(crowd, spared, 1 - chance)

    def gather(self, crowds: Sequence[Crowd]) -> Crowd:
        crowd = Flow.gather(self, crowds)
        return crowd if len(crowds) == 1 else self._linked(crowd, super().gather([self._plain(crowd), NOBODY]), 1.0)

    def still_to_come(self, admitted: Sequence[Crowd]) -> list[float]:
        """For each of these crowds, the chance that it went on to reach the milestone."""
        graph = self.graph
        worth = np.zeros(len(self._chances))
        by_key = np.zeros(max(len(graph.nodes), len(graph.minds.numbers)) << graph.shift)
        for link in reversed(self._trail):
            self.pulse()
            by_key[link.later_keys] = worth[link.later_tickets]
            worth[link.tickets] += (
                self._along_rows(link.keys.astype(np.int64), by_key)
                if link.share is None
                else link.share * by_key.take(link.keys)
            )
            by_key[link.later_keys] = 0
        return [float((self._plain(crowd).chances * worth.take(_tickets(crowd))).sum()) for crowd in admitted]

    def _along_rows(self, keys: Numbers, by_key: Chances) -> Chances:
        graph = self.graph
        nodes = keys >> graph.shift
        lengths = pick(graph.row_lengths, nodes).clip(0)  # a branch that was dropped may have no row
        edges = ranges(pick(graph.row_starts, nodes), lengths)
        later = pick(graph.edge_keys, edges) | (keys & graph.milestone_mask).repeat(lengths)
        worth = np.where(later & self.bit, 1.0, by_key.take(later)) * pick(graph.edge_chances, edges)
        return np.bincount(np.arange(len(keys)).repeat(lengths), worth, len(keys)).astype(float)

    def _move(self, crowd: Crowd) -> Crowd:
        return self._linked(crowd, super()._move(self._plain(crowd)), None)

    def _alike(self, one: Crowd, other: Crowd) -> bool:
        return super()._alike(self._plain(one), self._plain(other))

    def _plain(self, crowd: Crowd) -> Crowd:
        return Crowd(crowd.keys, pick(self._chances, _tickets(crowd)))

    def _linked(self, crowd: Crowd, later: Crowd, share: float | None) -> Crowd:
        first, later = len(self._chances), self.admit(later)
        keys, tickets, later_keys = (numbers.astype(np.int32) for numbers in (*crowd, later.keys))
        self._trail.append(_Link(keys, tickets, later_keys, slice(first, len(self._chances)), share))
        return later


def _tickets(crowd: Crowd) -> Numbers:
    return crowd.chances.astype(np.int64)
