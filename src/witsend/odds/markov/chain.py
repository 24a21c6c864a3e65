"""One character's Markov chain: the minds that have been met, and the moving of keys along edges.

A state is a mind with an agenda. A key packs a state with the milestones reached on the way to it, so that milestones
multiply no minds or edges. From the top, its bits are the agenda, the mind's number, whether they are out of play, and
one for each milestone.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from msgspec import json

from witsend.core.facts import PassedOn
from witsend.core.steps import Mind
from witsend.odds.arrays import Bools, Floats, Ints, any_of, indices, where
from witsend.odds.hashing import Cache
from witsend.odds.markov.agendas import DONE
from witsend.odds.markov.batch import Batch
from witsend.odds.markov.edges import Edges, TooManyLists
from witsend.odds.markov.rows import Rows, RowTable
from witsend.odds.markov.transitions import Transitions
from witsend.odds.subject import Subject
from witsend.odds.tracing.layout import OUTBOX

EDGE_BUDGET, MATRIX_BUDGET, MIND_BUDGET = 40_000_000, 100_000_000, 50_000_000
"""The bytes that a chain may hold of each before it forgets them. It can work out again what it needs."""

_MIND_BITS = 24
_FEW_LISTS, _RUNS_TO_REPAY_A_LIST = 200, 10


class Draws(NamedTuple):
    numbers: Ints
    """Of `DRAW_BITS` each."""
    variants: Ints | None
    """Whose chances each is for, if any steps have stand-ins."""


class Drawn(NamedTuple):
    keys: Ints
    eventful: Bools
    """Whether there was more than one way to go, or anything was tallied."""
    tallies: Floats | None
    """If there were any."""


class Successors(NamedTuple):
    """All the edges out of some keys. Several lead to each key, so a key is worked out only when it is asked for."""

    # By edge.
    sources: Ints
    """Places among the keys that were asked about."""
    targets: Ints
    """A hash of the key that it leads to."""
    chances: Floats
    """With a row for each variant, if they differ."""
    keys_at: Callable[[Ints], Ints]
    """Where some of the edges lead."""
    tallies: Floats
    """By source: what its edges add to each, on average."""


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
        self._minds = RowTable(transitions.layout.width)
        self._forget_edges()
        self.matrices: dict[int, list[Any]] = {}
        self.certain_ends: dict[int, Any] = {}
        """By agenda, for the exact odds to keep theirs in."""

    @property
    def size(self) -> int:
        """Roughly the bytes held, apart from the transitions."""
        return self.size_of_minds + self._edges.size + self._size_of_matrices

    @property
    def size_of_minds(self) -> int:
        return self._minds.size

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
        cells = self._rows_of(keys).cells()
        self._minds, self.matrices, self.certain_ends = RowTable(self._minds.width), {}, {}
        self._forget_edges()
        return self._keys(self._minds.numbers_of(cells), self.bits_of(keys))

    # Reading keys.

    def key_of(self, mind: Mind, reached: Iterable[str] = (), sheet: object = None) -> int:
        """`reached` are milestones from earlier. With `sheet`, the mind is that of another member of the party."""
        row = self.transitions.layout.row(self.subject.setting.sheet if sheet is None else sheet, mind)
        minds = self._minds.numbers_of(np.array(row, np.int64)[:, None])
        bits = self.transitions.inspect(self._minds.rows(minds)) | sum({self._bits[one] for one in reached})
        return int(self._keys(minds, bits)[0])

    def minds(self, keys: Ints) -> list[Mind]:
        return [*map(self.transitions.layout.mind, self._rows_of(keys).cells().T.tolist())]

    def counter(self, name: str, keys: Ints) -> Ints:
        return self.transitions.counter(name, self._rows_of(keys))

    def struct_codes(self, keys: Ints) -> list[Ints]:
        """For each field that is a struct, a number that tells its values apart."""
        return [self._rows_of(keys).column(column) for column in self.transitions.layout.struct_types]

    def reached(self, milestone: str, keys: Ints) -> Bools:
        reached: Bools = keys & self._bits[milestone] != 0
        return reached

    def in_play(self, keys: Ints) -> Bools:
        in_play: Bools = keys & self.transitions.out_of_play == 0
        return in_play

    def collect(self, keys: Ints) -> tuple[Ints, Ints, list[tuple[PassedOn, ...]]]:
        """What has been passed on to others: the keys without it, and for each an index into the list. 0 is nothing."""
        outboxes = self._rows_of(keys).column(OUTBOX)
        if len(some := where(outboxes)):
            cells, keys = self._rows_of(keys[some]).cells(), keys.copy()
            cells[OUTBOX] = 0
            keys[some] = self._keys(self._minds.numbers_of(cells), self.bits_of(keys[some]))
        boxes = self.transitions.layout.codes[OUTBOX].things
        return keys, outboxes, [tuple(json.decode(fact, type=PassedOn) for fact in box) for box in boxes]

    def bits_of(self, keys: Ints) -> Ints:
        return keys & (1 << self._mind_shift) - 1

    def minds_of(self, keys: Ints) -> Ints:
        return keys >> self._mind_shift & (1 << _MIND_BITS) - 1

    def agendas_of(self, keys: Ints) -> Ints:
        return keys >> self._agenda_shift

    def halted(self, keys: Ints) -> Bools:
        halted: Bools = self.transitions.agendas.halts.data[self.agendas_of(keys)]
        return halted

    # Moving keys.

    def with_agenda(self, keys: Ints, agenda: Ints | int) -> Ints:
        """The same minds and milestones, about to go through this agenda. Whoever is out of play has none."""
        keys = keys & (1 << self._agenda_shift) - 1
        keys |= self.in_play(keys) * (agenda << self._agenda_shift)
        return keys

    def successors(self, keys: Ints, pulse: Callable[[], None]) -> Successors:
        lists, table = self._lists(keys, pulse), self._edges
        counts = table.counts.data[lists]
        sources = indices(len(keys)).repeat(counts)
        numbers, places = (
            table.transition_numbers.data[lists],
            indices(len(sources)) + (counts - counts.cumsum())[sources],
        )
        edges, branches = (
            firsts[sources] + places
            for firsts in (table.firsts.data[lists], self.transitions.first_branches.data[numbers])
        )
        hashes = table.hashes_after(edges, self._minds.hashes.data[self.minds_of(keys)][sources])
        bits = table.reached.data[edges] | self.bits_of(keys)[sources]
        return Successors(
            sources,
            self._with_bits(hashes + (table.agendas.data[edges] << self._agenda_shift), bits),
            self.transitions.chances_of(numbers, sources, branches),
            lambda some: self._followed(keys[sources[some]], edges[some]),
            table.tallies.data.take(lists, axis=0),
        )

    def drawn(self, keys: Ints, draws: Callable[[], Draws], pulse: Callable[[], None]) -> Drawn:
        """Take each key along one edge. `draws` is called only if they are needed."""
        self._check_edges()
        table, states = self._edges, keys >> self._mind_shift
        most_new = max(_FEW_LISTS, len(keys) / _RUNS_TO_REPAY_A_LIST)
        with self.transitions.pulsing(pulse):
            try:
                lists = self._recent_lists.get(states, lambda some: table.lists(*self._states(keys[some]), most_new))
            except TooManyLists:
                return self._drawn_without_edges(keys, draws())
        edges, eventful, tallies = table.firsts.data[lists], table.eventful.data[lists], None
        if any_of(eventful):
            tallies = table.tallies.data.take(lists, axis=0) if any_of(table.tallying.data[lists]) else None
            edges += self.transitions.drawn(table.transition_numbers.data[lists], *draws())
        later = self._recent_ends.get(
            edges << self._agenda_shift | keys & (1 << self._agenda_shift) - 1,
            lambda some: self._followed(keys[some], edges[some]),
        )
        return Drawn(later, eventful, tallies)

    def ends_without_dice(self, keys: Ints, pulse: Callable[[], None]) -> Ints | None:
        """Where each key's state ends, with only the bits reached on the way. None if any rolls, tallies or repeats."""
        lists, table = self._lists(keys, pulse), self._edges
        edges = table.firsts.data[lists]
        if any_of(table.eventful.data[lists]) or any_of(table.agendas.data[edges]):
            return None
        return self._followed(keys - self.bits_of(keys), edges)

    def _lists(self, keys: Ints, pulse: Callable[[], None]) -> Ints:
        self._check_edges()
        with self.transitions.pulsing(pulse):
            return self._edges.lists(*self._states(keys))

    def _check_edges(self) -> None:
        if self._edges.size > EDGE_BUDGET or self._edges.inspected != self.transitions.inspected:
            self._forget_edges()

    def _forget_edges(self) -> None:
        self._edges = Edges(self.transitions, self._until)
        # Most runs of a simulation are in a state that another has been in. By state, and by edge and key.
        self._recent_lists, self._recent_ends = Cache(), Cache()

    def _states(self, keys: Ints) -> tuple[Ints, Rows]:
        return self.agendas_of(keys), self._rows_of(keys)

    def _followed(self, keys: Ints, edges: Ints) -> Ints:
        table = self._edges
        minds = table.minds_after(edges, self._rows_of(keys))
        return self._keys(minds, table.reached.data[edges] | self.bits_of(keys), table.agendas.data[edges])

    def _drawn_without_edges(self, keys: Ints, draws: Draws) -> Drawn:
        """Where few runs are alike, most of their edges would never be used. So only the drawn branch is followed."""
        transitions = self.transitions
        batch = Batch(transitions, *self._states(keys), self._until)
        numbers = batch.next_roll()
        batch.follow(transitions.first_branches.data[numbers] + transitions.drawn(numbers, *draws), indices(len(keys)))
        batch.run_while_certain()
        later = self._keys(batch.rows.numbered(), batch.reached | self.bits_of(keys), batch.agendas)
        tallies = transitions.tallies.data.take(numbers, axis=0) + (0 if batch.tallies is None else batch.tallies)
        return Drawn(later, (transitions.branch_counts.data[numbers] > 1) | tallies.any(axis=1), tallies)

    def _keys(self, minds: Ints, bits: Ints, agendas: Ints | int = DONE) -> Ints:
        return self._with_bits((agendas << _MIND_BITS | minds) << self._mind_shift, bits)

    def _with_bits(self, states: Ints, bits: Ints) -> Ints:
        if not self._until:
            return states + bits
        states += bits & self._kept_bits
        states[where(bits & self._until != 0)] = self._until | self.transitions.out_of_play  # with the first mind
        return states

    def _rows_of(self, keys: Ints) -> Rows:
        return self._minds.rows(self.minds_of(keys))
