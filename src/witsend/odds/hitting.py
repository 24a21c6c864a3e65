"""Exact flows that care for one milestone only: forwards to its chance, and backwards to what each state is worth."""

from collections.abc import Callable, Sequence

import numpy as np

from witsend.core.steps import Mind
from witsend.odds.exact import MEMORY_BUDGET, ExactFlow
from witsend.odds.flow import Crowd, TooManyStates
from witsend.odds.graph import Graph
from witsend.odds.numbering import Chances, Numbers, pick, ranges
from witsend.odds.rows import RowFlow

_BYTES_PER_LINK = 24
_REACHED = 0
"""The ticket of all who have reached the milestone."""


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


class TracedFlow(RowFlow):
    """Keeps a trail of its moves, to go back along. That gives each state at the start its chance of the milestone.

    Its crowds hold a ticket in place of each chance, which whatever sorts and splits a crowd carries along. It follows
    every row that has been built and builds none, so it misses no branch that a flow before it has followed.
    """

    def __init__(self, graph: Graph, pulse: Callable[[], None], bit: int) -> None:
        super().__init__(graph, pulse)
        self._bit = bit
        self._places: Numbers = np.empty(0, np.int64)
        self._trail: list[tuple[Numbers, Numbers, Chances]] = []
        """Tickets, those that they led to, and the chance of that."""
        self._tickets = self._links = 0

    def worth(self, keys: Numbers, play: Callable[[Crowd], Crowd], afterwards: Chances) -> Chances:
        """The chance of the milestone by key, before `play`, given that chance by key `afterwards`."""
        self._trail, self._tickets, self._links = [], _REACHED + 1, 0
        first = self._new_tickets(len(keys))
        last = play(Crowd(keys, first.astype(float)))
        worth = np.zeros(self._tickets)
        worth[_REACHED] = 1
        known = last.part(last.keys < len(afterwards))
        worth[known.chances.astype(np.int64)] = afterwards.take(known.keys)
        for tickets, later, chances in reversed(self._trail):
            np.add.at(worth, tickets, chances * worth.take(later))
        by_key = np.zeros(keys.max(initial=0) + 1)
        by_key[keys] = worth.take(first)
        return by_key

    def start(self, mind: Mind) -> Crowd:
        return Crowd(np.array([self.graph.key_of(mind)]), self._new_tickets(1).astype(float))

    def begin_scene(self, crowd: Crowd, share: float) -> Crowd:
        return crowd

    def divide(self, crowd: Crowd, chance: float) -> tuple[Crowd, Crowd]:
        chosen, spared = (self._linked(crowd, np.full(len(crowd.keys), share)) for share in (chance, 1 - chance))
        return chosen, spared

    def gather(self, crowds: Sequence[Crowd]) -> Crowd:
        return crowds[0] if len(crowds) == 1 else self._linked(super().gather(crowds))

    def _move(self, crowd: Crowd) -> Crowd:
        graph = self.graph
        nodes = crowd.keys >> graph.shift
        lengths = pick(graph.row_lengths, nodes).clip(0)  # a branch that was dropped may have no row
        edges = ranges(pick(graph.row_starts, nodes), lengths)
        keys = pick(graph.edge_keys, edges) | (crowd.keys & graph.milestone_mask).repeat(lengths)
        rolled = bool(lengths.max() > 1)
        self._eventful += rolled
        moved = Crowd(keys, crowd.chances.repeat(lengths))
        return self._linked(moved, pick(graph.edge_chances, edges) if rolled else None)

    def _linked(self, crowd: Crowd, chances: Chances | None = None) -> Crowd:
        """Equal keys elect one of their places. Where nothing is left to chance it keeps its ticket, so that a long
        repeat can still see that nothing changes."""
        keys, tickets, places = crowd.keys, crowd.chances.astype(np.int64), np.arange(len(crowd.keys))
        if len(self._places) <= (highest := keys.max(initial=0)):
            self._places = np.empty(2 * highest + 1, np.int64)
        self._places[keys] = places
        elected, there = self._places.take(keys), keys & self._bit != 0
        going_on = ((elected == places) & ~there).nonzero()[0]
        later = tickets.copy()
        if chances is not None:
            later[going_on] = self._new_tickets(len(going_on))
        later = np.where(there, _REACHED, later.take(elected))
        self._trail.append((tickets, later, (later != tickets).astype(float) if chances is None else chances))
        self._links += len(keys)
        if self._links * _BYTES_PER_LINK > MEMORY_BUDGET:
            raise TooManyStates
        return Crowd(keys.take(going_on), later.take(going_on).astype(float))

    def _new_tickets(self, count: int) -> Numbers:
        self._tickets += count
        return np.arange(self._tickets - count, self._tickets)
