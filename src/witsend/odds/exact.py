"""The exact odds: every branch is followed, except the least likely, whose total chance is counted."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from witsend.core.steps import Mind
from witsend.odds.flow import Crowd, TooManyStates
from witsend.odds.graph import UNBUILT, Graph
from witsend.odds.key_index import KeyIndex
from witsend.odds.numbering import Chances, Numbers, pick, ranges
from witsend.odds.rows import RowFlow

MEMORY_BUDGET = 250_000_000

# A branch is dropped if its chance is under this share of what may still be dropped. Nearly all of the time goes into
# building rows, so one whose row exists has to be much less likely than one whose row does not.
_WORTH_BUILDING = 2e-3
_WORTH_FOLLOWING = 2e-4
_MOST_EDGES_AT_ONCE = 3_000_000
_SHAPES_THAT_SHOW_A_TREND = 20_000
_MOST_SHAPES = 60_000


class ExactFlow(RowFlow):
    def __init__(self, graph: Graph, pulse: Callable[[], None], tolerance: float) -> None:
        """`dropped` will not exceed `tolerance`."""
        super().__init__(graph, _within_budget(graph, pulse))
        self.dropped = 0.0
        self._tolerance = tolerance
        self._allowed = 0.0
        self._share_begun = 0.0
        self._shapes_at_first = len(graph.minds.shapes)
        self._index = KeyIndex(graph)

    def start(self, mind: Mind) -> Crowd:
        return Crowd(np.array([self.graph.key_of(mind)]), np.ones(1))

    def begin_scene(self, crowd: Crowd, share: float) -> Crowd:
        # Handed out scene by scene, so that the early ones cannot use it all. What they leave carries over.
        self._allowed += self._tolerance * share
        self._share_begun += share
        shapes = len(self.graph.minds.shapes) - self._shapes_at_first
        if shapes > _SHAPES_THAT_SHOW_A_TREND and shapes / self._share_begun > _MOST_SHAPES:
            raise TooManyStates  # the budget would run out anyway, so the wait for that is saved
        return crowd

    def divide(self, crowd: Crowd, chance: float) -> tuple[Crowd, Crowd]:
        return Crowd(crowd.keys, crowd.chances * chance), Crowd(crowd.keys, crowd.chances * (1 - chance))

    def gather(self, crowds: Sequence[Crowd]) -> Crowd:
        return crowds[0] if len(crowds) == 1 else self._merged(super().gather(crowds))

    def _move(self, crowd: Crowd) -> Crowd:
        crowd = crowd.part(self._worth_following(crowd))
        lengths, keys, chances = self._rows(crowd.keys)
        self._count(crowd.keys >> self.graph.shift, lengths, crowd.chances)
        chances *= crowd.chances.repeat(lengths)
        return self._merged(Crowd(keys, chances))

    def _rows(self, keys: Numbers) -> tuple[Numbers, Numbers, Chances]:
        """The length of each key's row and, for their edges end to end, the key that each leads to and its chance."""
        graph = self.graph
        nodes = keys >> graph.shift
        lengths = pick(graph.row_lengths, nodes)
        if len(unbuilt := nodes[lengths == UNBUILT]):
            graph.build_rows(unbuilt, self.pulse)
            lengths = pick(graph.row_lengths, nodes)
        if lengths.sum() > _MOST_EDGES_AT_ONCE:
            raise TooManyStates
        edges = ranges(pick(graph.row_starts, nodes), lengths)
        targets = pick(graph.edge_keys, edges)
        targets |= (keys & graph.milestone_mask).repeat(lengths)
        return lengths, targets, pick(graph.edge_chances, edges)

    def _worth_following(self, crowd: Crowd) -> NDArray[np.bool_]:
        """The others are counted as dropped."""
        spare = (self._allowed - self.dropped) / self._rounds_left
        unbuilt = pick(self.graph.row_lengths, crowd.keys >> self.graph.shift) == UNBUILT
        least = np.where(unbuilt, spare * _WORTH_BUILDING, spare * _WORTH_FOLLOWING)
        unlikely: NDArray[np.bool_] = crowd.chances <= least
        while (dropped := float(crowd.chances[unlikely].sum())) > spare / 2:
            least /= 4
            unlikely = crowd.chances <= least
        self.dropped += dropped
        return ~unlikely

    def _merged(self, crowd: Crowd) -> Crowd:
        """With the chances of equal keys added up."""
        sums = np.zeros(len(crowd.keys))
        np.add.at(sums, self._index.elected(crowd.keys), crowd.chances)
        return Crowd(crowd.keys, sums).part(sums > 0)


def _within_budget(graph: Graph, pulse: Callable[[], None]) -> Callable[[], None]:
    def check() -> None:
        pulse()
        if graph.size > MEMORY_BUDGET:
            raise TooManyStates

    return check
