"""One character's Markov chain: the minds that have been met, and the moving of keys along edges."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from msgspec import json

from witsend.core.facts import PassedOn
from witsend.core.steps import Mind
from witsend.odds.arrays import Bools, Floats, Ints, any_of, indices, where
from witsend.odds.hashing import Cache, hash_weights
from witsend.odds.markov.agendas import DONE
from witsend.odds.markov.batch import Batch
from witsend.odds.markov.edges import Edges, TooManyLists
from witsend.odds.markov.keys import KeyFormat
from witsend.odds.markov.rows import Rows, RowTable
from witsend.odds.subject import Subject
from witsend.odds.tracing.layout import OUTBOX

MATRIX_BUDGET, MIND_BUDGET = 100_000_000, 50_000_000
"""The bytes that a chain may hold of each before it forgets them. It can work out again what it needs."""
UNCERTAIN = -1
"""In place of a key. It has every bit set, so adding milestones to it changes nothing."""

_FEW_RUNS, _FEW_LISTS, _RUNS_TO_REPAY_A_LIST = 2_000, 200, 10
"""Where runs are few, or few of them are alike, most of their edges would never be used."""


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
    """None if there were none."""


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


class Chain(KeyFormat):
    def __init__(self, subject: Subject, edges: Edges, keep: Iterable[str] = ()) -> None:
        """The party shares the `edges`. If they end at a milestone, only those to `keep` are recorded besides."""
        super().__init__(subject.rules.milestones, edges.until, keep)
        self.subject = subject
        self.transitions = edges.transitions
        self.assumptions = self.transitions.assumptions
        self._edges = edges
        self.matrix_bytes_built = 0
        """In all, including what has been let go of."""
        self._forget_minds()

    def _forget_minds(self) -> None:
        self._minds = RowTable(self.transitions.layout.width)
        self.matrices: dict[int, list[Any]] = {}
        self.certain_ends: dict[int, Any] = {}
        """By agenda, for the methods to keep theirs in."""
        self._forget_recent_edges()

    def _forget_recent_edges(self) -> None:
        self._edges_forgotten = self._edges.times_forgotten
        # Most runs of a simulation are in a state that another has been in. By state, and by key and edge.
        self._recent_lists, self._recent_ends = Cache(), Cache()

    @property
    def size(self) -> int:
        """Roughly the bytes held, apart from what the party shares."""
        return self.size_of_minds + self._size_of_matrices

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
        self._forget_minds()
        return self._keys(self._minds.numbers_of(cells), self.bits_of(keys))

    # Reading keys.

    def key_of(self, mind: Mind, reached: Iterable[str] = (), sheet: object = None) -> int:
        """`reached` are milestones from earlier. With `sheet`, the mind is that of another member of the party."""
        row = self.transitions.layout.row(self.subject.setting.sheet if sheet is None else sheet, mind)
        minds = self._minds.numbers_of(np.array(row, np.int64)[:, None])
        return int(self._keys(minds, self.transitions.inspect(self._minds.rows(minds)) | self._bits_for(reached))[0])

    def minds(self, keys: Ints) -> list[Mind]:
        return [*map(self.transitions.layout.mind, self._rows_of(keys).cells().T.tolist())]

    def counter(self, name: str, keys: Ints) -> Ints:
        return self.transitions.counter(name, self._rows_of(keys))

    def struct_codes(self, keys: Ints) -> list[Ints]:
        """For each field that is a struct, a number that tells its values apart."""
        return [self._rows_of(keys).column(column) for column in self.transitions.layout.struct_types]

    def collect(self, keys: Ints) -> tuple[Ints, Ints, list[tuple[PassedOn, ...]]]:
        """What has been passed on to others: the keys without it, and for each an index into the list. 0 is nothing."""
        outboxes = self._rows_of(keys).column(OUTBOX)
        if len(some := where(outboxes)):
            cells, keys = self._rows_of(keys[some]).cells(), keys.copy()
            cells[OUTBOX] = 0
            keys[some] = self._keys(self._minds.numbers_of(cells), self.bits_of(keys[some]))
        boxes = self.transitions.layout.codes[OUTBOX].things
        return keys, outboxes, [tuple(json.decode(fact, type=PassedOn) for fact in box) for box in boxes]

    def halted(self, keys: Ints) -> Bools:
        halted: Bools = self.transitions.agendas.halts.data[self.agendas_of(keys)]
        return halted

    def _rows_of(self, keys: Ints) -> Rows:
        return self._minds.rows(self.minds_of(keys))

    # Moving keys.

    def successors(self, keys: Ints, pulse: Callable[[], None]) -> Successors:
        lists = self._lists(keys, pulse)
        table, counts = self._edges, self._edges.counts.data[lists]
        sources = indices(len(keys)).repeat(counts)
        places = indices(len(sources)) + (counts - counts.cumsum())[sources]
        edges = table.firsts.data[lists][sources] + places
        minds = table.hashes_after(edges, self._minds.hashes.data[self.minds_of(keys)][sources])
        bits = table.reached.data[edges] | self.bits_of(keys)[sources]
        return Successors(
            sources,
            self._key_hashes(minds, bits, table.agendas.data[edges]),
            self.transitions.chances_of(table.transition_numbers.data[lists], sources, places),
            lambda some: self._followed(keys[sources[some]], edges[some]),
            table.tallies.data.take(lists, axis=0),
        )

    def ends_without_dice(self, keys: Ints, pulse: Callable[[], None]) -> Ints:
        """Where each key's state ends, with only the bits that it adds. UNCERTAIN if it rolls, tallies or repeats."""
        lists = self._lists(keys, pulse)
        edges, ends = self._edges.firsts.data[lists], np.full(len(keys), UNCERTAIN)
        if len(some := where(~self._edges.eventful.data[lists] & (self._edges.agendas.data[edges] == DONE))):
            ends[some] = self._followed((keys - self.bits_of(keys))[some], edges[some])
        return ends

    def drawn(self, keys: Ints, draws: Callable[[], Draws], pulse: Callable[[], None]) -> Drawn:
        """Take each key along one edge. `draws` is called only if they are needed."""
        with self.transitions.pulsing(pulse):
            if len(keys) >= _FEW_RUNS:
                with suppress(TooManyLists):
                    return self._drawn_along_edges(keys, draws)
            return self._drawn_step_by_step(keys, draws())

    def _drawn_along_edges(self, keys: Ints, draws: Callable[[], Draws]) -> Drawn:
        table, most_new = self._sound_edges(), max(_FEW_LISTS, len(keys) / _RUNS_TO_REPAY_A_LIST)
        lists = self._recent_lists.get(
            keys >> self._mind_shift,
            lambda some: table.lists(self.agendas_of(keys[some]), self._rows_of(keys[some]), most_new),
        )
        edges, eventful, tallies = table.firsts.data[lists], table.eventful.data[lists], None
        if any_of(eventful):
            edges += self.transitions.drawn(table.transition_numbers.data[lists], *draws())
            tallies = table.tallies.data.take(lists, axis=0) if any_of(table.tallying.data[lists]) else None
        hashes = edges * hash_weights(1) + keys
        return Drawn(
            self._recent_ends.get(hashes, lambda some: self._followed(keys[some], edges[some])), eventful, tallies
        )

    def _drawn_step_by_step(self, keys: Ints, draws: Draws) -> Drawn:
        transitions = self.transitions
        batch = Batch(transitions, self.agendas_of(keys), self._rows_of(keys), self._until)
        numbers, tallies = batch.up_to_next_roll()
        batch.roll(transitions.first_branches.data[numbers] + transitions.drawn(numbers, *draws))
        later = self._keys(batch.rows.numbered(), batch.reached | self.bits_of(keys), batch.agendas)
        return Drawn(later, (transitions.branch_counts.data[numbers] > 1) | tallies.any(axis=1), tallies)

    def _lists(self, keys: Ints, pulse: Callable[[], None]) -> Ints:
        with self.transitions.pulsing(pulse):
            return self._sound_edges().lists(self.agendas_of(keys), self._rows_of(keys))

    def _sound_edges(self) -> Edges:
        self._edges.forget_if_unsound()
        if self._edges_forgotten != self._edges.times_forgotten:
            self._forget_recent_edges()
        return self._edges

    def _followed(self, keys: Ints, edges: Ints) -> Ints:
        table = self._edges
        minds = table.minds_after(edges, self._rows_of(keys))
        return self._keys(minds, table.reached.data[edges] | self.bits_of(keys), table.agendas.data[edges])
