"""Where the rules can take one character, worked out only as far as a forecast goes, and never twice.

A node is a place with a value. Its row is the place's pattern with that value filled in: the nodes that can come next,
with their chances. Rows lie end to end in flat arrays, so that NumPy can move a whole distribution along them at once.
"""

from array import array
from collections.abc import Callable

import numpy as np

from witsend.core.steps import Mind
from witsend.odds.agendas import Agenda, Agendas
from witsend.odds.effects import Effects
from witsend.odds.minds import Minds
from witsend.odds.numbering import Numbering, Numbers, code_of, decoded, pick, put, ranges
from witsend.odds.patterns import Patterns
from witsend.odds.turns import Assumptions, BranchingTurn, Subject

UNBUILT = -1
"""Stands for the length of a row that nobody has needed yet. A node that halts has an empty row."""
_STRETCHES_BETWEEN_PULSES = 16


class Graph:
    """Milestones reached are kept in the low bits of a key, beside a node or a mind, and so never multiply rows."""

    def __init__(self, subject: Subject, assumptions: Assumptions) -> None:
        self.subject = subject
        self.assumptions = assumptions
        self.minds = Minds(subject)
        self.agendas = Agendas()
        self._effects = Effects(self.minds, self.agendas, BranchingTurn(subject, assumptions))
        self.shift = len(subject.rules.milestones)
        self.milestone_mask = (1 << self.shift) - 1
        self._patterns = Patterns(self.minds, self.agendas, self._effects)

        self.nodes = Numbering(self.minds.numbers.bits)
        self.row_starts, self.row_lengths = array("q"), array("q")
        self.row_tallies = {name: array("d") for name in subject.rules.tallies}
        self.edge_keys, self.edge_chances = array("q"), array("d")
        # From blocks of minds to blocks of nodes, and back.
        self._entries: dict[Agenda, Numbers] = {}
        self._entries_held = 0
        self._halted_minds, self._halted_agendas = array("q"), array("q")

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        agendas, patterns = self.agendas, self._patterns
        rules_run = 400 * len(self.minds.shapes) + 450 * self._effects.count + 600 * len(agendas)
        places = 150 * len(patterns.places) + 350 * len(patterns.known) + 35 * len(patterns.codes)
        rows = 150 * len(self.nodes.blocks) + 8 * self._entries_held + 17 * len(self.edge_keys)
        return rules_run + places + rows + len(self.nodes) * (30 + (4 << self.shift))

    def key_of(self, mind: Mind) -> int:
        shape, value = self.minds.split(mind)
        return self.minds.numbers.number(code_of(shape, value)) << self.shift | self.minds.milestones[shape]

    def entries(self, minds: Numbers, agenda: Agenda) -> Numbers:
        """The node at which each of these minds sets out on the agenda."""
        codes, blocks = self.minds.numbers.blocks, minds >> self.nodes.bits
        entries = self._entries.get(agenda, np.empty(0, np.int64))
        if len(entries) < len(codes):
            entries = self._entries[agenda] = np.append(entries, np.full(len(codes), -1))
            self._entries_held += len(codes)
        if new := [*dict.fromkeys(blocks[entries.take(blocks) < 0].tolist())]:
            pairs = (decoded(codes[block]) for block in new)
            entries[new] = [self.nodes.block(code_of(self._patterns.place(shape, agenda), low)) for shape, low in pairs]
            self._list_new_nodes()
        return self.nodes.in_blocks(entries.take(blocks), minds)

    def halted(self, nodes: Numbers) -> tuple[Numbers, Numbers]:
        """The mind at each of these nodes, and the number of its agenda."""
        blocks = nodes >> self.nodes.bits
        return self.nodes.in_blocks(pick(self._halted_minds, blocks), nodes), pick(self._halted_agendas, blocks)

    def build_rows(self, nodes: Numbers, pulse: Callable[[], None]) -> None:
        """Those of their neighbours that fit the same patterns are built too, which costs next to nothing."""
        stretches: list[tuple[int, ...]] = []
        last, mask = -1, self.nodes.mask
        for node in np.sort(nodes).tolist():
            if node > last:
                if not len(stretches) % _STRETCHES_BETWEEN_PULSES:
                    pulse()
                place, value = decoded(self.nodes.code(node))
                pattern = self._patterns.at(place, value)
                low = int(max(pattern.low, value & ~mask))
                first, last = node - value + low, node - value + int(min(pattern.high, value | mask))
                stretches.append((first, last + 1 - first, low, pattern.start, pattern.length))
                for name, amount in pattern.tallied.items():
                    self.row_tallies[name][first : last + 1] = array("d", [amount] * (last + 1 - first))
        if stretches:
            firsts, counts, lows, starts, lengths = np.array(stretches).T
            self._fill_in(ranges(firsts, counts), ranges(lows, counts), starts.repeat(counts), lengths.repeat(counts))

    def _list_new_nodes(self) -> None:
        width = 1 << self.nodes.bits
        halting, unbuilt = array("q", [0] * width), array("q", [UNBUILT] * width)
        for code in self.nodes.blocks[len(self._halted_minds) :]:
            place, low = decoded(code)
            shape, agenda = self._patterns.places.things[place]
            halts = self.agendas.halts[agenda]
            self.row_lengths += halting if halts else unbuilt
            self._halted_minds.append(self.minds.numbers.block(code_of(shape, low)) if halts else 0)
            self._halted_agendas.append(agenda)
        zeros = bytes(8 * (len(self.row_lengths) - len(self.row_starts)))
        self.row_starts.frombytes(zeros)
        for amounts in self.row_tallies.values():
            amounts.frombytes(zeros)

    def _fill_in(self, nodes: Numbers, values: Numbers, pattern_starts: Numbers, lengths: Numbers) -> None:
        patterns, edges = self._patterns, ranges(pattern_starts, lengths)
        targets = self.nodes.numbers(pick(patterns.codes, edges) + pick(patterns.kept, edges) * values.repeat(lengths))
        put(self.row_starts, nodes, len(self.edge_keys) + lengths.cumsum() - lengths)
        put(self.row_lengths, nodes, lengths)
        self.edge_keys.frombytes((targets << self.shift | pick(patterns.reached, edges)).tobytes())
        self.edge_chances.frombytes(pick(patterns.chances, edges).tobytes())
        self._list_new_nodes()
