"""The exact odds: every branch is followed, except the least likely, whose total chance is counted."""

from collections.abc import Callable, Sequence

import numpy as np

from witsend.core.steps import Mind
from witsend.odds.flow import NOBODY, Crowd, Flow
from witsend.odds.graph import UNBUILT, Graph
from witsend.odds.minds import Numbers, pick

MEMORY_BUDGET = 250_000_000

# A branch is dropped if its chance is under this share of what may still be dropped. Nearly all of the time goes into
# building rows, so one whose row exists has to be much less likely than one whose row does not.
_WORTH_BUILDING = 1e-3
_WORTH_FOLLOWING = 3e-5
_MOST_EDGES_AT_ONCE = 2_000_000


class TooManyStates(Exception):
    """The exact odds would not fit in the memory budget."""


class ExactFlow(Flow):
    def __init__(self, graph: Graph, pulse: Callable[[], None], tolerance: float) -> None:
        """`dropped` will not exceed `tolerance`."""

        def pulse_within_budget() -> None:
            pulse()
            if graph.size > MEMORY_BUDGET:
                raise TooManyStates

        super().__init__(graph, pulse_within_budget)
        self._tolerance = tolerance
        self._allowed = 0.0
        self._places: Numbers = np.empty(0, np.int32)

    def start(self, mind: Mind) -> Crowd:
        return Crowd(np.array([self.graph.key_of(mind)]), np.ones(1))

    def begin_scene(self, crowd: Crowd, share: float) -> Crowd:
        # Handed out scene by scene, so that the early ones cannot use it all. What they leave carries over.
        self._allowed += self._tolerance * share
        return crowd

    def divide(self, crowd: Crowd, chance: float) -> tuple[Crowd, Crowd]:
        return Crowd(crowd.keys, crowd.chances * chance), Crowd(crowd.keys, crowd.chances * (1 - chance))

    def gather(self, crowds: Sequence[Crowd]) -> Crowd:
        return crowds[0] if len(crowds) == 1 else self._merged(super().gather(crowds))

    def _move(self, crowd: Crowd) -> Crowd:
        graph = self.graph
        crowd = self._pruned(crowd)
        nodes = crowd.keys >> graph.shift
        lengths = pick(graph.row_lengths, nodes)
        if len(unbuilt := nodes[lengths == UNBUILT]):
            self._build(unbuilt)
            lengths = pick(graph.row_lengths, nodes)
        if not len(nodes):
            return NOBODY
        self._count(nodes, lengths, crowd.chances)
        ends = lengths.cumsum()
        if ends[-1] > _MOST_EDGES_AT_ONCE:
            raise TooManyStates
        source = np.arange(len(nodes)).repeat(lengths)
        edges = (pick(graph.row_starts, nodes) + lengths - ends).take(source) + np.arange(ends[-1])
        keys = pick(graph.edge_keys, edges) | (crowd.keys & graph.milestone_mask).take(source)
        return self._merged(Crowd(keys, pick(graph.edge_chances, edges) * crowd.chances.take(source)))

    def _pruned(self, crowd: Crowd) -> Crowd:
        spare = (self._allowed - self.dropped) / self._rounds_left
        unbuilt = pick(self.graph.row_lengths, crowd.keys >> self.graph.shift) == UNBUILT
        least = np.where(unbuilt, spare * _WORTH_BUILDING, spare * _WORTH_FOLLOWING)
        unlikely = crowd.chances <= least
        while (dropped := float(crowd.chances[unlikely].sum())) > spare / 2:
            least /= 4
            unlikely = crowd.chances <= least
        self.dropped += dropped
        return crowd.part(~unlikely)

    def _merged(self, crowd: Crowd) -> Crowd:
        """Add up the chances of equal keys, without sorting: each key elects one of its places to hold the sum."""
        graph = self.graph
        most = max(len(graph.nodes), len(graph.minds.numbers)) << graph.shift
        if len(self._places) < most:
            self._places = np.empty(2 * most, np.int32)
        self._places[crowd.keys] = np.arange(len(crowd.keys), dtype=np.int32)
        sums = np.asarray(np.bincount(self._places.take(crowd.keys), crowd.chances), np.float64)
        elected = (sums > 0).nonzero()[0]
        return Crowd(crowd.keys.take(elected), sums.take(elected))
