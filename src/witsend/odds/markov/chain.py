"""One character's Markov chain: the minds that have been met, and the edges out of the states that have been left.

A state is a mind with an agenda. An edge is one branch of its next roll, with all that is certain before and after.
A key packs a state with the milestones reached on the way to it, so that milestones multiply no states or edges.
From the top, its bits are the agenda, the mind's number, whether they are out of play, and one for each milestone.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from msgspec import json

from witsend.core.facts import PassedOn
from witsend.core.steps import Mind
from witsend.odds.arrays import Bools, Floats, GrowingArray, Ints, any_of, ranges, where
from witsend.odds.hashing import HashTable
from witsend.odds.markov.agendas import DONE
from witsend.odds.markov.batch import Batch
from witsend.odds.markov.minds import Minds
from witsend.odds.markov.transitions import Transitions
from witsend.odds.subject import Subject
from witsend.odds.tracing.layout import OUTBOX

_UNBUILT = 0
"""The count of edges of a state that nobody has left yet."""

EDGE_BUDGET, MATRIX_BUDGET, MIND_BUDGET = 40_000_000, 100_000_000, 50_000_000
"""The bytes that a chain may hold of each before it forgets them. It can work out again what it needs."""

_MIND_BITS = 24
_KEYS_LOOKED_AT = 500


class Drawn(NamedTuple):
    keys: Ints
    rolled: Bools
    """Whether there was more than one way to go."""
    tallies: Floats


class Chain:
    def __init__(
        self, subject: Subject, transitions: Transitions, until: str | None = None, keep: Iterable[str] = ()
    ) -> None:
        """With `until`, all who reach that milestone end in one mind, and of the others only those to `keep` count."""
        self.subject = subject
        self.transitions = transitions
        self.assumptions = transitions.assumptions
        self._mind_shift = transitions.out_of_play.bit_length()
        self._agenda_shift = self._mind_shift + _MIND_BITS
        self._bits = {name: 1 << place for place, name in enumerate(subject.rules.milestones)}
        self._until = self._bits[until] if until else 0
        self._kept_bits = sum({self._bits[name] for name in keep}) | transitions.out_of_play
        self._forget_minds()

    def _forget_minds(self) -> None:
        self._minds = Minds(self.transitions)
        self.matrices: dict[int, list[Any]] = {}
        self.certain_ends: dict[int, Any] = {}
        """By agenda, for the exact odds to keep theirs in."""
        self._forget_edges()

    def _forget_edges(self) -> None:
        self._states = HashTable()
        # By state.
        self.first_edges, self.edge_counts, self._transition_numbers = (GrowingArray(np.int64) for _ in range(3))
        self.tallies = GrowingArray(np.float64, len(self.transitions.tally_names))
        """What its edges add to each, on average."""
        # By edge.
        self.edge_keys, self.edge_chances = GrowingArray(np.int64), GrowingArray(np.float64)

    @property
    def size(self) -> int:
        """Roughly the bytes held, apart from the transitions."""
        return self.size_of_minds + self._size_of_edges + self._size_of_matrices

    @property
    def size_of_minds(self) -> int:
        return self._minds.size

    @property
    def _size_of_edges(self) -> int:
        return 80 * self.edge_counts.length + 16 * self.edge_keys.length

    @property
    def _size_of_matrices(self) -> int:
        return sum(one.size for kept in (self.certain_ends.values(), *self.matrices.values()) for one in kept)

    def trim_matrices(self) -> None:
        if self._size_of_matrices > MATRIX_BUDGET:
            self.matrices, self.certain_ends = {}, {}

    @property
    def is_full(self) -> bool:
        """Whether a simulation should have it `compacted`."""
        return self._minds.size > MIND_BUDGET

    def compacted(self, keys: Ints) -> Ints:
        """New keys for these. All other minds are forgotten."""
        rows = self._rows_of(keys)
        self._forget_minds()
        return self._keys(self._minds.numbers(rows), self.bits_of(keys))

    # Reading keys.

    def key_of(self, mind: Mind, reached: Iterable[str] = (), sheet: object = None) -> int:
        """`reached` are milestones from earlier. With `sheet`, the mind is that of another member of the party."""
        row = self.transitions.layout.row(self.subject.setting.sheet if sheet is None else sheet, mind)
        minds = self._minds.numbers(np.array([row], np.int64))
        return int(self._keys(minds, self._minds.bits.data.take(minds) | sum({self._bits[one] for one in reached}))[0])

    def minds(self, keys: Ints) -> list[Mind]:
        return [*map(self.transitions.layout.mind, self._rows_of(keys).tolist())]

    def counter(self, name: str, keys: Ints) -> Ints:
        return self._minds.counter(name, self.minds_of(keys))

    def struct_codes(self, keys: Ints) -> list[Ints]:
        """For each field that is a struct, a number that tells its values apart."""
        return [
            self._minds.rows.data[:, column][self.minds_of(keys)] for column in self.transitions.layout.struct_types
        ]

    def reached(self, milestone: str, keys: Ints) -> Bools:
        reached: Bools = keys & self._bits[milestone] != 0
        return reached

    def in_play(self, keys: Ints) -> Bools:
        in_play: Bools = keys & self.transitions.out_of_play == 0
        return in_play

    def collect(self, keys: Ints) -> tuple[Ints, Ints, list[tuple[PassedOn, ...]]]:
        """What has been passed on to others: the keys without it, and for each an index into the list. 0 is nothing."""
        outboxes = self._minds.rows.data[:, OUTBOX][self.minds_of(keys)]
        if len(some := where(outboxes)):
            rows, keys = self._rows_of(keys.take(some)), keys.copy()
            rows[:, OUTBOX] = 0
            keys[some] = self._keys(self._minds.numbers(rows), self.bits_of(keys.take(some)))
        boxes = self.transitions.layout.codes[OUTBOX].things
        return keys, outboxes, [tuple(json.decode(fact, type=PassedOn) for fact in box) for box in boxes]

    def bits_of(self, keys: Ints) -> Ints:
        return keys & (1 << self._mind_shift) - 1

    def minds_of(self, keys: Ints) -> Ints:
        return keys >> self._mind_shift & (1 << _MIND_BITS) - 1

    def agendas_of(self, keys: Ints) -> Ints:
        return keys >> self._agenda_shift

    def halted(self, keys: Ints) -> Bools:
        halted: Bools = self.transitions.agendas.halts.data.take(self.agendas_of(keys))
        return halted

    # Moving keys.

    def with_agenda(self, keys: Ints, agenda: Ints | int) -> Ints:
        """The same minds and milestones, about to go through this agenda. Whoever is out of play has none."""
        keys = keys & (1 << self._agenda_shift) - 1
        keys |= self.in_play(keys) * (agenda << self._agenda_shift)
        return keys

    def states(self, keys: Ints, pulse: Callable[[], None]) -> Ints:
        """The number of each key's state, with its edges built. The numbers hold until the next call."""
        if self._size_of_edges > EDGE_BUDGET:
            self._forget_edges()
        numbers, new = self._states.numbers(keys >> self._mind_shift)
        if len(new):
            for column in (self.first_edges, self.edge_counts, self._transition_numbers, self.tallies):
                column.extend(0, len(new))
        if len(unbuilt := where(self.edge_counts.data.take(numbers) == _UNBUILT)):
            states = numbers.take(unbuilt)
            self.first_edges.data[states] = unbuilt  # of the positions that hold one state, this keeps one
            with self.transitions.pulsing(pulse):
                self._build(states[self.first_edges.data.take(states) == unbuilt])
        return numbers

    def drawn(self, keys: Ints, draws: Callable[[], Floats], pulse: Callable[[], None]) -> Drawn:
        """Take each key along one edge, by a number from 0 up to 1. `draws` is called only if they are needed."""
        if not _are_mostly_distinct(keys):
            states = self.states(keys, pulse)
            edges, rolled = self.first_edges.data.take(states), self.edge_counts.data.take(states) > 1
            if any_of(rolled):
                edges += self.transitions.drawn(self._transition_numbers.data.take(states), draws())
            later = self.edge_keys.data.take(edges) | self.bits_of(keys)
            return Drawn(later, rolled, self.tallies.data.take(states, axis=0))

        # Their other edges would never be used, so only the branch that is drawn is followed, and nothing is kept.
        with self.transitions.pulsing(pulse):
            transitions, (batch, numbers) = self.transitions, self._at_next_roll(keys)
            batch.follow(transitions.first_branches.data.take(numbers) + transitions.drawn(numbers, draws()))
            batch.run_while_certain()
        later = self._keys(batch.minds, batch.reached, batch.agendas) | self.bits_of(keys)
        tallies = transitions.tallies.data.take(numbers, axis=0) + (0 if batch.tallies is None else batch.tallies)
        return Drawn(later, transitions.branch_counts.data.take(numbers) > 1, tallies)

    def before_next_roll(self, keys: Ints, pulse: Callable[[], None]) -> Ints | None:
        """Where each key's state comes to without dice, with only the bits reached on the way. None if any tallies."""
        batch = Batch(self.transitions, self._minds, self.agendas_of(keys), self.minds_of(keys), self._until)
        with self.transitions.pulsing(pulse):
            batch.run_while_certain()
        return self._keys(batch.minds, batch.reached, batch.agendas) if batch.tallies is None else None

    def _at_next_roll(self, keys: Ints) -> tuple[Batch, Ints]:
        """Their states once all that is certain has happened, and the transition that each then has."""
        batch = Batch(self.transitions, self._minds, self.agendas_of(keys), self.minds_of(keys), self._until)
        batch.run_while_certain()
        return batch, batch.next_transitions()

    def _build(self, states: Ints) -> None:
        transitions = self.transitions
        before, numbers = self._at_next_roll(self._states.keys.data.take(states) << self._mind_shift)
        counts = transitions.branch_counts.data.take(numbers)
        branches, starts = ranges(transitions.first_branches.data.take(numbers), counts), counts.cumsum() - counts
        after, chances = before.repeated(counts), transitions.chances.data.take(branches)
        after.follow(branches)
        after.run_while_certain(some_are_equal=True)

        tallies = transitions.tallies.data.take(numbers, axis=0)
        if before.tallies is not None:
            tallies += before.tallies
        if after.tallies is not None:
            tallies += np.add.reduceat(after.tallies * chances[:, None], starts)
        keys = self._keys(after.minds, after.reached, after.agendas)
        self.tallies.data[states], self._transition_numbers.data[states] = tallies, numbers
        self.first_edges.data[states], self.edge_counts.data[states] = starts + self.edge_keys.length, counts
        self.edge_keys.extend(keys, len(keys))
        self.edge_chances.extend(chances, len(keys))

    def _keys(self, minds: Ints, bits: Ints, agendas: Ints | int = DONE) -> Ints:
        if self._until:
            absorbed = bits & self._until != 0
            minds = minds * ~absorbed  # any mind will do, and there is always a first
            bits = np.where(absorbed, self._until | self.transitions.out_of_play, bits & self._kept_bits)
        return agendas << self._agenda_shift | minds << self._mind_shift | bits

    def _rows_of(self, keys: Ints) -> Ints:
        rows: Ints = self._minds.rows.data.take(self.minds_of(keys), axis=0)
        return rows


def _are_mostly_distinct(keys: Ints) -> bool:
    if len(keys) < 4 * _KEYS_LOOKED_AT:
        return False
    some = keys[:: len(keys) // _KEYS_LOOKED_AT].tolist()
    return len({*some}) > 0.85 * len(some)
