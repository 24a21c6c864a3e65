"""A short cut for steps that come round again, as in a campaign of many nights.

Most of a move's work is finding the edges of a crowd's keys, and which of them meet. That is much the same each night,
so a circuit keeps it, and only the multiplying and adding are done again.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from witsend.odds import exact
from witsend.odds.agendas import Agenda
from witsend.odds.exact import ExactFlow
from witsend.odds.flow import Crowd
from witsend.odds.graph import Graph
from witsend.odds.key_index import KeyIndex
from witsend.odds.numbering import Chances, Numbers, pick

_KEYS_WORTH_A_CIRCUIT = 1_000
_VISITS_WORTH_A_CIRCUIT = 3


class _Leg:
    """One move: the slots that it starts from, and their rows end to end."""

    def __init__(self) -> None:
        self.slots = self.nodes = self.lengths = np.empty(0, np.int64)
        self.edge_slots, self.edge_chances = array("q"), array("d")


class _Circuit:
    """Has a slot for each key that has been met on one agenda, so that a crowd is just a chance for each slot."""

    def __init__(self, graph: Graph, index: KeyIndex, first: Numbers) -> None:
        self._graph = graph
        self._index = index
        self.keys = first
        self._moves_on = self._have_rows(first)
        self.legs: dict[int, _Leg] = defaultdict(_Leg)

    def enter(self, crowd: Crowd) -> Chances:
        """Nothing else may use the index until the crowd is through."""
        self._index.note(self.keys)
        slots = self.slots(crowd.keys)
        chances = np.zeros(len(self.keys))
        np.add.at(chances, slots, crowd.chances)
        return chances

    def slots(self, keys: Numbers) -> Numbers:
        """Those that have none yet are given one."""
        index = self._index
        slots = index.noted(keys).astype(np.int64)
        if len(lacking := (self.keys.take(slots, mode="clip") != keys).nonzero()[0]):
            keys = keys.take(lacking)
            new = keys[index.elected(keys) == np.arange(len(keys))]
            index.note(new, len(self.keys))
            slots[lacking] = index.noted(keys)
            self.keys, self._moves_on = np.append(self.keys, new), np.append(self._moves_on, self._have_rows(new))
        return slots

    def under_way(self, chances: Chances) -> NDArray[np.bool_]:
        return (chances > 0) & self._moves_on

    def _have_rows(self, keys: Numbers) -> NDArray[np.bool_]:
        return pick(self._graph.row_lengths, keys >> self._graph.shift).astype(np.bool_)


class CircuitFlow(ExactFlow):
    def __init__(self, graph: Graph, pulse: Callable[[], None], tolerance: float) -> None:
        super().__init__(graph, pulse, tolerance)
        self._visits: Counter[Agenda] = Counter()
        self._circuits: dict[Agenda, _Circuit] = {}
        self._size = 0
        """Roughly the bytes that have gone into circuits."""

    def _until_halted(self, crowd: Crowd, agenda: Agenda) -> Crowd:
        self._visits[agenda] += 1
        worth_one = self._visits[agenda] >= _VISITS_WORTH_A_CIRCUIT and len(crowd.keys) >= _KEYS_WORTH_A_CIRCUIT
        if self._has_room() and worth_one:
            if agenda not in self._circuits:
                self._circuits[agenda] = _Circuit(self.graph, self._index, crowd.keys)
            crowd = self._around(self._circuits[agenda], crowd)
        return super()._until_halted(crowd, agenda)

    def _has_room(self) -> bool:
        """Circuits have only the memory that the graph leaves. Once they outgrow that, they are given up for good."""
        if not (room := self._size + self.graph.size <= exact.MEMORY_BUDGET):
            self._circuits.clear()
        return room

    def _around(self, circuit: _Circuit, crowd: Crowd) -> Crowd:
        """Until everyone halts, or there is no more room."""
        chances, moves = circuit.enter(crowd.part(self._worth_following(crowd))), 0
        while circuit.under_way(chances).any() and self._has_room():
            self.pulse()
            chances = self._along(circuit, circuit.legs[moves], chances)
            moves += 1
        return Crowd(circuit.keys, chances).part(chances > 0)

    def _along(self, circuit: _Circuit, leg: _Leg, chances: Chances) -> Chances:
        moving = chances.take(leg.slots)
        chances[leg.slots] = 0
        strays = circuit.under_way(chances).nonzero()[0]  # who have not been on this leg before
        if len(strays):
            followed = strays[self._worth_following(Crowd(circuit.keys, chances).at(strays))]
            moving = np.append(moving, chances[followed])
            chances[strays] = 0
            if len(followed):
                self._extend(circuit, leg, followed)
                chances = np.append(chances, np.zeros(len(circuit.keys) - len(chances)))
        self._count(leg.nodes, leg.lengths, moving)
        moving = moving.repeat(leg.lengths)
        moving *= np.frombuffer(leg.edge_chances)
        np.add.at(chances, np.frombuffer(leg.edge_slots, np.int64), moving)
        return chances

    def _extend(self, circuit: _Circuit, leg: _Leg, slots: Numbers) -> None:
        keys = circuit.keys.take(slots)
        lengths, targets, chances = self._rows(keys)
        leg.slots, leg.lengths = np.append(leg.slots, slots), np.append(leg.lengths, lengths)
        leg.nodes = np.append(leg.nodes, keys >> self.graph.shift)
        leg.edge_slots.frombytes(circuit.slots(targets).tobytes())
        leg.edge_chances.frombytes(chances.tobytes())
        self._size += 45 * len(keys) + 17 * len(targets)
