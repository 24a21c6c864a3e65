"""Where the rules can take one character, worked out only as far as a forecast goes, and never twice.

A place is a shape with the steps that still wait for it, and a node is a place with a value. A node's row lists the
nodes that can come next, with their chances. It spans one roll, and all that is certain before and after that roll.
Rows lie end to end in flat arrays, so that NumPy can move a whole distribution along them at once.
"""

import math
from array import array

import numpy as np
from msgspec import Struct

from witsend.core.steps import Mind, Steps
from witsend.odds.agendas import SAME_SHAPE, Agenda, Agendas, Branch, Effect, add_tallies
from witsend.odds.minds import Minds, Numbering, Numbers, code_of, decoded
from witsend.odds.turns import Assumptions, BranchingTurn, Subject

UNBUILT = -1
"""Stands for the length of a row that nobody has needed yet. A node that halts has an empty row."""

_Position = tuple[int, bool, int, Agenda, int]
"""Like a branch, but counted from the start of a row and with the whole agenda."""


class _Pattern(Struct, gc=False):
    """The row of every node at a place whose value is from `low` to `high`."""

    low: float
    high: float
    tallied: dict[str, float]
    targets: tuple[tuple[int, bool, int], ...] = ()
    """For each edge: a node's code, whether to add the value to it, and the milestones reached."""
    chances: "array[float] | None" = None


class Graph:
    """Milestones reached are kept in the low bits of a key, beside a node or a mind, and so never multiply rows."""

    def __init__(self, subject: Subject, assumptions: Assumptions) -> None:
        self.subject = subject
        self.assumptions = assumptions
        self.minds = Minds(subject)
        self.agendas = Agendas(self.minds, BranchingTurn(subject, assumptions))
        self.shift = len(subject.rules.milestones)
        self.milestone_mask = (1 << self.shift) - 1

        self._places: list[tuple[int, Agenda]] = []
        self._patterns: dict[int, list[_Pattern]] = {}
        self._entries: dict[Agenda, Numbers] = {}
        self.nodes = Numbering()
        # By node.
        self.row_starts, self.row_lengths = array("q"), array("q")
        self.row_tallies = {name: array("d") for name in subject.rules.tallies}
        self.halted_minds, self.halted_agendas = array("q"), array("q")
        # By edge.
        self.edge_keys, self.edge_chances = array("q"), array("d")

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        rules_run = 400 * len(self.minds.shapes) + 450 * self.agendas.effects_known + 1_200 * len(self.agendas.numbered)
        return (
            rules_run
            + 150 * len(self._places)
            + 700 * len(self._patterns)
            + 200 * len(self.nodes)
            + 20 * len(self.edge_keys)
        )

    def key_of(self, mind: Mind) -> int:
        shape, value = self.minds.split(mind)
        return self.minds.numbers[code_of(shape, value)] << self.shift | self.minds.milestones[shape]

    def node_of(self, mind: Mind, steps: Steps) -> int:
        """Call `list_new_nodes` before using it."""
        shape, value = self.minds.split(mind)
        return self.nodes[code_of(self._place(shape, self.agendas.of(steps)), value)]

    def situation(self, node: int) -> tuple[Mind, Steps]:
        place, value = decoded(self.nodes.codes[node])
        shape, agenda = self._places[place]
        return self.minds.whole(shape, value), agenda.steps

    def entries(self, minds: Numbers, agenda: Agenda) -> Numbers:
        """The node at which each of these minds sets out on the agenda."""
        entries, codes = self._entries.get(agenda, np.empty(0, np.int64)), self.minds.numbers.codes
        if len(entries) < len(codes):
            entries = self._entries[agenda] = np.append(entries, np.full(len(codes), -1))
        if len(new := minds[entries.take(minds) < 0]):
            split = (decoded(codes[mind]) for mind in new.tolist())
            entries[new] = [self.nodes[code_of(self._place(shape, agenda), value)] for shape, value in split]
            self.list_new_nodes()
        return entries.take(minds)

    def build_rows(self, nodes: Numbers) -> None:
        number, codes, shift, keys = self.nodes, self.nodes.codes, self.shift, self.edge_keys
        for node in nodes.tolist():
            if self.row_lengths[node] != UNBUILT:
                continue
            place, value = decoded(codes[node])
            for pattern in self._patterns.get(place, ()):
                if pattern.low <= value <= pattern.high:
                    break
            else:
                pattern = self._pattern(place, value)
            self.row_starts[node], self.row_lengths[node] = len(keys), len(pattern.targets)
            keys.extend([number[code + kept * value] << shift | reached for code, kept, reached in pattern.targets])
            self.edge_chances.extend(pattern.chances or ())
            for name, amount in pattern.tallied.items():
                self.row_tallies[name][node] = amount
        self.list_new_nodes()

    def list_new_nodes(self) -> None:
        new = self.nodes.codes[len(self.row_lengths) :]
        zeros = bytes(8 * len(new))
        first = len(self.row_lengths)
        for numbers in (self.row_starts, self.halted_minds, self.halted_agendas):
            numbers.frombytes(zeros)
        for amounts in self.row_tallies.values():
            amounts.frombytes(zeros)
        self.row_lengths.extend([UNBUILT] * len(new))
        places, values = decoded(np.array(new, np.int64))
        for node, place, value in zip(range(first, first + len(new)), places.tolist(), values.tolist(), strict=True):
            shape, agenda = self._places[place]
            if agenda.halts:
                self.row_lengths[node], self.halted_agendas[node] = 0, agenda.number
                self.halted_minds[node] = self.minds.numbers[code_of(shape, value)]

    def _place(self, shape: int, agenda: Agenda) -> int:
        if not self.minds.in_play[shape]:
            agenda = self.agendas.done
        place = agenda.places.get(shape)
        if place is None:
            place = agenda.places[shape] = len(self._places)
            self._places.append((shape, agenda))
        return place

    def _pattern(self, place: int, value: int) -> _Pattern:
        shape, agenda = self._places[place]
        pattern = _Pattern(-math.inf, math.inf, {})
        start, roll = self._settle(pattern, value, (shape, True, 0, agenda, 0), 1.0)
        ends = {start: 1.0}
        if roll:
            add_tallies(pattern.tallied, roll.tallied or {}, 1.0)
            ends = {}
            for branch, chance in zip(roll.branches, roll.chances, strict=True):
                end, _ = self._settle(pattern, value, self._along(start, branch), chance)
                ends[end] = ends.get(end, 0.0) + chance
        pattern.targets = tuple(
            (code_of(self._place(shape, agenda), added), kept, reached) for shape, kept, added, agenda, reached in ends
        )
        pattern.chances = array("d", ends.values() if len(ends) > 1 else [1.0])
        self._patterns.setdefault(place, []).append(pattern)
        return pattern

    def _settle(
        self, pattern: _Pattern, value: int, position: _Position, chance: float
    ) -> tuple[_Position, Effect | None]:
        """Go on while the way is certain: up to a roll, which is given too, or to a halt."""
        while True:
            shape, kept, added, agenda, _ = position
            if agenda.halts or not self.minds.in_play[shape]:
                return position, None
            effect = self.agendas.effect(agenda, shape, kept * value + added)
            if kept:
                pattern.low, pattern.high = max(pattern.low, effect.low - added), min(pattern.high, effect.high - added)
            if len(effect.branches) > 1:
                return position, effect
            if effect.tallied:
                add_tallies(pattern.tallied, effect.tallied, chance)
            position = self._along(position, effect.branches[0])

    def _along(self, position: _Position, branch: Branch) -> _Position:
        shape, kept, added, agenda, reached = position
        after, keeps, adds, then, reaches = branch
        following = agenda.rest.joined.get(then) or self.agendas.join(then, agenda.rest)
        return (
            shape if after == SAME_SHAPE else after,
            kept and keeps,
            keeps * added + adds,
            following,
            reached | reaches,
        )
