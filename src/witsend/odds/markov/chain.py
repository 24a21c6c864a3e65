"""One character's Markov chain: the states that have been met, and the edges out of those that have been left.

A state is a mind with an agenda. An edge is one branch of the agenda's first step, and all that is certain after it.
A key is a state's number with a bit for each milestone reached on the way there, so milestones add no states.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from msgspec import json

from witsend.core.errors import InvalidInput
from witsend.core.facts import PassedOn
from witsend.core.limits import MAX_WORK
from witsend.core.steps import Mind
from witsend.odds.arrays import Bools, GrowingArray, HashTable, Ints, hash_weights, indices, ranges, where
from witsend.odds.markov.transitions import Transitions
from witsend.odds.subject import Subject
from witsend.odds.tracing.layout import AGENDA, OUTBOX

UNBUILT = -1
"""The count of edges of a state that nobody has left yet. A state that halts has none."""

SIMULATION_BUDGET = 120_000_000
"""The bytes that a chain may hold before `compacted` starts it afresh."""


class Chain:
    def __init__(
        self, subject: Subject, transitions: Transitions, until: str | None = None, keep: Iterable[str] = ()
    ) -> None:
        """With `until`, all who reach that milestone end in one key, and of the others only those to `keep` count."""
        self.subject = subject
        self.transitions = transitions
        self.assumptions = transitions.assumptions
        self.shift = transitions.out_of_play.bit_length()
        self._bits = {name: 1 << place for place, name in enumerate(subject.rules.milestones)}
        self._until = self._bits[until] if until else 0
        self._kept_bits = sum(self._bits[name] for name in {*keep}) | transitions.out_of_play if until else -1
        self._weights = hash_weights(transitions.layout.width)
        self._start_afresh()

    def _start_afresh(self) -> None:
        layout = self.transitions.layout
        self._numbers = HashTable()
        # By state.
        self._rows = GrowingArray(np.int64, layout.width)
        self.agendas, self.transition_numbers = GrowingArray(np.int64), GrowingArray(np.int64)
        self.first_edges, self.edge_counts = GrowingArray(np.int64), GrowingArray(np.int64)
        self.tallies = GrowingArray(np.float64, len(self.transitions.tally_names))
        """What its edges add to each, on average."""
        # By edge.
        self.edge_keys, self.edge_chances = GrowingArray(np.int64), GrowingArray(np.float64)
        self.matrices: dict[int, Any] = {}
        """By agenda: the transition matrix that the exact odds last used."""
        sheet = self.subject.setting.sheet
        self._absorbing_row = np.array(layout.row(sheet, self.subject.rules.fresh_mind(sheet)), np.int64)

    @property
    def size(self) -> int:
        """Roughly the bytes held, apart from the transitions."""
        by_state = self._rows.size + 4 * self.agendas.size + self.tallies.size + self._numbers.size
        return by_state + 2 * self.edge_keys.size + sum(matrix.size for matrix in self.matrices.values())

    # Reading keys.

    def key_of(self, mind: Mind, reached: Iterable[str] = ()) -> int:
        """`reached` are milestones from earlier, beside those that the mind is at."""
        rows = np.array([self.transitions.layout.row(self.subject.setting.sheet, mind)], np.int64)
        return int(self._keys(rows, self.transitions.inspect(rows) | sum({self._bits[name] for name in reached}))[0])

    def minds(self, keys: Ints) -> list[Mind]:
        return [*map(self.transitions.layout.mind, self._rows_of(keys).tolist())]

    def counter(self, name: str, keys: Ints) -> Ints:
        layout = self.transitions.layout
        if (column := layout.columns.get(name)) in layout.numeric:
            values: Ints = self._rows.data.take((keys >> self.shift) * layout.width + column)
            return values
        distinct, places = np.unique(keys >> self.shift << self.shift, return_inverse=True)
        counters = map(self.subject.rules.counters_of, self.minds(distinct))
        return np.array([theirs.get(name, 0) for theirs in counters], np.int64).take(places)

    def reached(self, milestone: str, keys: Ints) -> Bools:
        reached: Bools = keys & self._bits[milestone] != 0
        return reached

    def in_play(self, keys: Ints) -> Bools:
        in_play: Bools = keys & self.transitions.out_of_play == 0
        return in_play

    def collect(self, keys: Ints) -> tuple[Ints, Ints, list[tuple[PassedOn, ...]]]:
        """What has been passed on to others: the keys without it, and for each an index into the list. 0 is nothing."""
        layout = self.transitions.layout
        outboxes = self._rows.data.take((keys >> self.shift) * layout.width + OUTBOX)
        if len(some := where(outboxes)):
            rows, keys = self._rows_of(keys.take(some)), keys.copy()
            rows[:, OUTBOX] = 0
            keys[some] = self._keys(rows, self.bits_of(keys.take(some)))
        facts = [tuple(json.decode(fact, type=PassedOn) for fact in box) for box in layout.codes[OUTBOX].things]
        return keys, outboxes, facts

    def compacted(self, keys: Ints) -> Ints:
        """New keys for these, if the chain has outgrown its budget and forgets all others. Results stay the same."""
        if self.size <= SIMULATION_BUDGET:
            return keys
        rows = self._rows_of(keys)
        self._start_afresh()
        return self._keys(rows, self.bits_of(keys))

    # Moving keys.

    def with_agenda(self, keys: Ints, agenda: int) -> Ints:
        """The same minds and milestones, about to go through this agenda. Whoever is out of play stays as they are."""
        states = keys >> self.shift
        agendas = self.in_play(keys) * agenda
        hashes = self._numbers.keys.data.take(states)
        hashes += (agendas - self.agendas.data.take(states)) * self._weights[AGENDA]
        numbers, new = self._numbers.numbers(hashes)
        if len(new):
            rows = self._rows.data.take(states.take(new), axis=0)
            rows[:, AGENDA] = agendas.take(new)
            self._list(rows)
        return numbers << self.shift | self.bits_of(keys)

    def bits_of(self, keys: Ints) -> Ints:
        """The part of each key that is not its state."""
        return keys & (1 << self.shift) - 1

    def build(self, states: Ints, pulse: Callable[[], None]) -> None:
        """Work out the edges of these states, which have none yet. None may come twice."""
        transitions = self.transitions
        transitions.pulse = pulse
        rows = self._rows.data.take(states, axis=0)
        numbers = transitions.of(rows)
        counts = transitions.branch_counts.data.take(numbers)
        branches = ranges(transitions.first_branches.data.take(numbers), counts)
        rows, chances = rows.repeat(counts, axis=0), transitions.chances.data.take(branches)
        reached, tallied = self._followed_while_certain(rows, branches, pulse)
        keys, starts = self._keys(rows, reached), counts.cumsum() - counts

        tallies = transitions.tallies.data.take(numbers, axis=0)
        if tallied is not None:
            tallies += np.add.reduceat(tallied * chances[:, None], starts)
        self.tallies.data[states], self.transition_numbers.data[states] = tallies, numbers
        self.first_edges.data[states], self.edge_counts.data[states] = starts + self.edge_keys.length, counts
        self.edge_keys.extend(keys, len(keys))
        self.edge_chances.extend(chances, len(keys))

    def _followed_while_certain(self, rows: Ints, branches: Ints, pulse: Callable[[], None]) -> tuple[Ints, Any]:
        """Take the rows along these branches and on to the next roll, in place.

        Gives the bits that each reaches, and what it tallies after its first branch, or None if none of them does.
        """
        transitions, goes_on = self.transitions, self.transitions.agendas.goes_on
        reached, tallied = transitions.follow(branches, rows), None
        places = indices(len(rows))
        moving, bits = rows, reached
        for _ in range(MAX_WORK):
            going = goes_on.data.take(moving[:, AGENDA])
            if not len(some := where(going & (bits & self._until == 0) if self._until else going)):
                return reached, tallied
            pulse()
            places, moving = places.take(some), moving.take(some, axis=0)
            numbers = transitions.of(moving)
            if len(some := where(transitions.branch_counts.data.take(numbers) == 1)) < len(numbers):
                places, moving, numbers = places.take(some), moving.take(some, axis=0), numbers.take(some)
            if (amounts := transitions.tallies.data.take(numbers, axis=0)).any():
                tallied = np.zeros((len(rows), amounts.shape[1])) if tallied is None else tallied
                tallied[places] += amounts
            bits = transitions.follow(transitions.first_branches.data.take(numbers), moving)
            rows[places] = moving
            reached[places] |= bits
        raise InvalidInput(f"These rules go on for more than {MAX_WORK:,} steps without a roll.")

    def _keys(self, rows: Ints, bits: Ints) -> Ints:
        if self._until:
            absorbed = where(bits & self._until)
            bits = bits & self._kept_bits
            rows[absorbed], bits[absorbed] = self._absorbing_row, self._until | self.transitions.out_of_play
        numbers, new = self._numbers.numbers(np.einsum("ij,j->i", rows, self._weights))
        self._list(rows.take(new, axis=0))
        return numbers << self.shift | bits

    def _list(self, rows: Ints) -> None:
        count, agendas = len(rows), rows[:, AGENDA]
        self._rows.extend(rows, count)
        self.agendas.extend(agendas, count)
        self.edge_counts.extend(np.where(self.transitions.agendas.halts.data.take(agendas), 0, UNBUILT), count)
        for column in (self.transition_numbers, self.first_edges, self.tallies):
            column.extend(0, count)

    def _rows_of(self, keys: Ints) -> Ints:
        rows: Ints = self._rows.data.take(keys >> self.shift, axis=0)
        return rows
