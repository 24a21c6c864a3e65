"""Finding keys in an array without sorting it, through a table that has a cell for every key of a graph."""

import numpy as np

from witsend.odds.graph import Graph
from witsend.odds.numbering import Numbers


class KeyIndex:
    """The table is never cleared, so a key that was not noted gives any number at all."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._cells: Numbers = np.empty(0, np.int32)

    def note(self, keys: Numbers, first: int = 0) -> None:
        """Number these keys in turn. One that comes several times keeps one of its numbers."""
        self._table()[keys] = np.arange(first, first + len(keys), dtype=np.int32)

    def noted(self, keys: Numbers) -> Numbers:
        return self._table().take(keys)

    def elected(self, keys: Numbers) -> Numbers:
        """For each key, one position in `keys` that holds it: the same one for all that are equal."""
        self.note(keys)
        return self.noted(keys)

    def _table(self) -> Numbers:
        graph, old = self._graph, self._cells
        needed = max(len(graph.nodes), len(graph.minds.numbers)) << graph.shift
        if len(old) < needed:
            self._cells = np.empty(2 * needed, np.int32)
            self._cells[: len(old)] = old
        return self._cells
