"""Where the rules can take one character, worked out only as far as a forecast goes, and never twice.

A node is a mind with the steps that still wait for it. Its row lists the nodes that can come next, with their chances.
Rows lie end to end in flat arrays, so that NumPy can move a whole distribution along them at once.
"""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from witsend.core.steps import Chance, Mind, Repeat, Step, Steps
from witsend.odds.turns import Assumptions, BranchingTurn, Subject, milestone_bits

Numbers = NDArray[np.int64]
Chances = NDArray[np.float64]

UNBUILT = -1
"""Stands for the length of a row that nobody has needed yet. A node that halts has an empty row."""
_SAME_MIND = -1
_LONG_REPEAT = 8

_Branch = tuple[int, "Agenda", int, float]
"""The mind afterwards, the steps that follow, the milestones reached, and the chance of all that."""
_Branches = tuple[tuple[_Branch, ...], dict[str, float] | None]
"""Every branch of a step, and what it adds to each tally on average."""


def is_long_repeat(step: Step) -> bool:
    return type(step) is Repeat and step.times >= _LONG_REPEAT


class Agenda:
    """Steps that wait to be run. A graph has one object for each sequence, so they compare by identity."""

    __slots__ = ("blind", "branches", "entries", "halts", "joined", "nodes", "number", "rest", "steps")

    def __init__(self, number: int, steps: Steps, rest: "Agenda | None", branches: dict[int, _Branches]) -> None:
        self.number = number
        self.steps = steps
        self.rest: Agenda = rest or self
        self.branches = branches
        """Those of the first step, by mind. Every agenda that starts with that step shares them."""
        self.blind = bool(steps) and isinstance(steps[0], Chance)
        self.halts = not steps or any(map(is_long_repeat, steps))
        """Nodes that counted down a year's days would need new rows each day, so the flow does that counting."""
        self.nodes: dict[int, int] = {}
        self.entries: Numbers = np.empty(0, np.int64)
        """`nodes` as an array, for an agenda on which whole distributions set out."""
        self.joined: dict[Agenda, Agenda] = {}


class Graph:
    """Milestones reached are kept in the low bits of a key, beside a node or a mind, and so never multiply rows."""

    def __init__(self, subject: Subject, assumptions: Assumptions) -> None:
        self.subject = subject
        self.assumptions = assumptions
        self._turn = BranchingTurn(subject, self.assumptions)
        self._bits = milestone_bits(subject.rules)
        self.shift = len(self._bits)
        self.milestone_mask = (1 << self.shift) - 1

        self.minds: list[Mind] = []
        self._mind_numbers: dict[Mind, int] = {}
        self._shown: list[int] = []
        self._in_play: list[bool] = []

        self._branches: dict[Step, dict[int, _Branches]] = {}
        self.done = Agenda(0, (), None, {})
        self.agendas = [self.done]
        self._agenda_of: dict[Steps, Agenda] = {(): self.done}

        # By node.
        self.node_minds, self.node_agendas = array("q"), array("q")
        self.row_starts, self.row_lengths = array("q"), array("q")
        self.row_tallies = {name: array("d") for name in subject.rules.tallies}
        # By edge.
        self.edge_keys, self.edge_chances = array("q"), array("d")

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return 300 * len(self.minds) + 350 * len(self.node_minds) + 30 * len(self.edge_keys) + 900 * len(self.agendas)

    def key_of(self, mind: Mind) -> int:
        number = self._number(mind)
        return number << self.shift | self._shown[number]

    def agenda(self, steps: Steps) -> Agenda:
        agenda = self._agenda_of.get(steps)
        if agenda is None:
            rest = self.agenda(steps[1:])
            agenda = Agenda(len(self.agendas), steps, rest, self._branches.setdefault(steps[0], {}))
            self._agenda_of[steps] = agenda
            self.agendas.append(agenda)
        return agenda

    def join(self, first: Agenda, then: Agenda) -> Agenda:
        joined = then.joined.get(first)
        if joined is None:
            joined = then.joined[first] = self.agenda(first.steps + then.steps)
        return joined

    def node(self, mind: int, agenda: Agenda) -> int:
        node = agenda.nodes.get(mind)
        if node is None:
            if agenda is not self.done and not self._in_play[mind]:
                return self.node(mind, self.done)
            node = agenda.nodes[mind] = len(self.node_minds)
            self.node_minds.append(mind)
            self.node_agendas.append(agenda.number)
            self.row_starts.append(0)
            self.row_lengths.append(0 if agenda.halts else UNBUILT)
        return node

    def entries(self, minds: Numbers, agenda: Agenda) -> Numbers:
        """The node at which each of these minds sets out on the agenda."""
        if len(agenda.entries) < len(self.minds):
            agenda.entries = np.append(agenda.entries, np.full(len(self.minds), -1))
        nodes = agenda.entries[minds]
        new = minds[nodes < 0]
        if not len(new):
            return nodes
        agenda.entries[new] = [self.node(mind, agenda) for mind in new.tolist()]
        return agenda.entries[minds]

    def build_rows(self, nodes: list[int]) -> None:
        for node in nodes:
            if self.row_lengths[node] == UNBUILT:
                self._build_row(node)
        for amounts in self.row_tallies.values():
            amounts.frombytes(bytes(amounts.itemsize * (len(self.node_minds) - len(amounts))))

    def _build_row(self, node: int) -> None:
        mind, agenda, reached = self.node_minds[node], self.agendas[self.node_agendas[node]], 0
        while True:
            known_as = _SAME_MIND if agenda.blind else mind
            branches, tallied = agenda.branches.get(known_as) or self._work_out(agenda, mind, known_as)
            if tallied:
                self._add_tallies(node, tallied)
            rest = agenda.rest
            after, then, milestones, _ = branches[0]
            if len(branches) > 1 or after != _SAME_MIND:
                break
            # A step that neither rolls nor changes the mind gives nothing to merge, so it gets no node of its own.
            agenda = rest.joined.get(then) or self.join(then, rest)
            if agenda.halts:
                break
            reached |= milestones
        start = len(self.edge_keys)
        for after, then, milestones, chance in branches:
            following = rest.joined.get(then) or self.join(then, rest)
            target = self.node(mind if after == _SAME_MIND else after, following)
            self.edge_keys.append(target << self.shift | milestones | reached)
            self.edge_chances.append(chance)
        self.row_starts[node], self.row_lengths[node] = start, len(branches)

    def _add_tallies(self, node: int, tallied: dict[str, float]) -> None:
        for name, amount in tallied.items():
            amounts = self.row_tallies[name]
            amounts.extend([0.0] * (node + 1 - len(amounts)))
            amounts[node] += amount

    def _work_out(self, agenda: Agenda, number: int, known_as: int) -> _Branches:
        """Run the agenda's first step along every branch, and merge the rolls that come to the same thing."""
        turn, mind = self._turn, self.minds[number]
        merged: dict[tuple[Any, Steps, int], float] = {}
        tallied: dict[str, float] = {}
        for outcome, chance in turn.outcomes(agenda.steps[0], mind):
            result = (outcome.mind, outcome.then, turn.reached)
            merged[result] = merged.get(result, 0.0) + chance
            for name, amount in turn.tallied.items():
                tallied[name] = tallied.get(name, 0.0) + amount * chance
        branches = []
        for (after, then, reached), chance in merged.items():
            if after == mind:
                changed = _SAME_MIND
            else:
                changed = self._number(after)
                reached |= self._shown[changed]
            branches.append((changed, self.agenda(then), reached, chance if len(merged) > 1 else 1.0))
        worked_out = agenda.branches[known_as] = (tuple(branches), tallied or None)
        return worked_out

    def _number(self, mind: Mind) -> int:
        number = self._mind_numbers.get(mind)
        if number is None:
            rules, sheet = self.subject.rules, self.subject.setting.sheet
            self._shown.append(sum({self._bits[name] for name in rules.milestones_at(sheet, mind)}))
            self._in_play.append(not rules.out_of_play(sheet, mind))
            number = self._mind_numbers[mind] = len(self.minds)
            self.minds.append(mind)
        return number


def pick(values: "array[Any]", places: Numbers) -> NDArray[Any]:
    """The values at those places. The view is let go at once, because an array cannot grow while there is one."""
    return np.frombuffer(values, values.typecode).take(places)
