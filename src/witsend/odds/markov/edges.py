"""Where states can go next. An edge is one branch of a state's next roll, with all that is certain before and after.

An edge says what is added to the mind, and so serves every state that agrees on the columns that its steps read. A
fright reads SP and adds to LSP, so 20,000 minds need only a few hundred lists of edges.
"""

import numpy as np

from witsend.odds.arrays import GrowingArray, Ints, any_of, indices, ranges, where
from witsend.odds.hashing import HashTable, paired, representatives
from witsend.odds.markov.batch import Batch
from witsend.odds.markov.rows import EVERY_COLUMN, Rows, RowTable, mask_of
from witsend.odds.markov.transitions import Transitions
from witsend.odds.tracing.layout import OUTBOX

EDGE_BUDGET = 40_000_000
"""The bytes that a party may hold before it forgets them. It can work out again what it needs."""

_UNBUILT = -1
_TRIED = mask_of([OUTBOX])
"""A column that seldom varies. It is in the mask of every agenda that has edges, so that 0 means that it has none."""
_STATES_TRIED = 200
"""These show which columns an agenda reads, before any list is trusted to serve others."""


class TooManyLists(Exception):
    pass


class Edges:
    def __init__(self, transitions: Transitions, until: int) -> None:
        """`until` is as for a batch."""
        self.transitions, self.until = transitions, until
        self.times_forgotten = 0
        self._forget()

    def _forget(self) -> None:
        transitions = self.transitions
        self._inspected = transitions.inspected
        """The edges pass over any change to other columns than these, and do not look for milestones after it."""
        self._read = GrowingArray(np.int64)
        """By agenda, the mask of the columns that its edges read."""
        self._alike, self._lists = HashTable(), GrowingArray(np.int64)
        """By an agenda with the values of those columns, the number of its list."""
        self._changes = RowTable(transitions.layout.width)
        """What edges add to minds."""
        # By list.
        self.firsts, self.counts, self.transition_numbers = (GrowingArray(np.int64) for _ in range(3))
        self.tallies = GrowingArray(np.float64, len(transitions.tally_names))
        """What its edges add to each, on average."""
        self.tallying, self.eventful = GrowingArray(np.bool_), GrowingArray(np.bool_)
        """Whether they add to any, and whether they do that or are more than one."""
        # By edge.
        self.agendas, self.reached, self._change_numbers = (GrowingArray(np.int64) for _ in range(3))
        self._keeps = GrowingArray(np.bool_)
        """If not, its change is the whole of the new mind."""

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return 2 * self._alike.size + self._changes.size + 40 * self.counts.length + 25 * self.agendas.length

    def forget_if_unsound(self) -> None:
        if self.size > EDGE_BUDGET or self._inspected != self.transitions.inspected:
            self.times_forgotten += 1
            self._forget()

    def lists(self, agendas: Ints, rows: Rows, most_new: float = np.inf) -> Ints:
        """The number of each state's list of edges. Raises TooManyLists sooner than build over `most_new`."""
        at_first = 0 if self.transitions.optimisations.shared_edges else EVERY_COLUMN
        self._read.extend_to(self.transitions.agendas.rests.length, at_first)
        while True:
            alike = self._numbers(agendas, rows)
            lists: Ints = self._lists.data[alike]
            if not len(missing := where(lists == _UNBUILT)):
                return lists
            chosen = self._one_for_each_list(missing, agendas, rows, alike)
            if len(chosen) > most_new:
                raise TooManyLists
            if self._build(agendas[chosen], rows.take(chosen), alike[chosen]):
                lists[missing] = self._lists.data[alike[missing]]
                return lists

    def hashes_after(self, edges: Ints, hashes: Ints) -> Ints:
        """From those of the minds that the edges lead from, which are changed in place."""
        hashes *= self._keeps.data[edges]
        hashes += self._changes.hashes.data[self._change_numbers.data[edges]]
        return hashes

    def minds_after(self, edges: Ints, rows: Rows) -> Ints:
        """The numbers, in the rows' table, of the minds that the edges lead to."""

        def cells_at(new: Ints) -> Ints:
            cells = rows.take(new).cells()
            cells *= self._keeps.data[edges[new]]
            cells += self._changes.rows(self._change_numbers.data[edges[new]]).cells()
            return cells

        before = rows.table.hashes.data[rows.numbers]
        after = self.hashes_after(edges, before.copy())
        return rows.table.numbers(after, cells_at) if any_of(after != before) else rows.numbers

    def _numbers(self, agendas: Ints, rows: Rows) -> Ints:
        numbers, new = self._alike.numbers(rows.hashes(agendas, self._read.data[agendas]))
        self._lists.extend(_UNBUILT, len(new))
        return numbers

    def _one_for_each_list(self, missing: Ints, agendas: Ints, rows: Rows, alike: Ints) -> Ints:
        chosen = missing[representatives(alike[missing])[0]]
        untried = missing.compress(self._read.data[agendas[missing]] == 0)
        if len(untried):
            untried = untried[:: 1 + len(untried) // _STATES_TRIED]
            chosen = np.concatenate([chosen, untried])
            chosen = chosen[representatives(paired(agendas[chosen], rows.numbers[chosen]))[0]]
        return chosen

    def _build(self, agendas: Ints, rows: Rows, alike: Ints) -> bool:
        """A list for each of these states. Gives whether the masks of their agendas have stayed as they were."""
        transitions = self.transitions
        before = Batch(transitions, agendas.copy(), rows._replace(added={}), self.until)
        numbers, tallies = before.up_to_next_roll()
        counts = transitions.branch_counts.data[numbers]
        after, starts = before.take(indices(len(agendas)).repeat(counts)), counts.cumsum() - counts
        after.roll(ranges(transitions.first_branches.data[numbers], counts))

        lists = indices(len(agendas)) + self.counts.length
        for column, cells in (
            (self.firsts, starts + self.agendas.length),
            (self.counts, counts),
            (self.transition_numbers, numbers),
            (self.tallies, tallies),
            (self.tallying, tallying := np.count_nonzero(tallies, axis=1) > 0),
            (self.eventful, tallying | (counts > 1)),
            (self.agendas, after.agendas),
            (self.reached, after.reached),
            (self._change_numbers, self._numbered_changes(after)),
            (self._keeps, ~after.was_reset),
        ):
            column.extend(cells, len(cells))

        read = np.bitwise_or.reduceat(after.read, starts) | _TRIED
        if reads_more := any_of(read & ~self._read.data[agendas]):
            np.bitwise_or.at(self._read.data, agendas, read)
            alike = self._numbers(agendas, rows)
        self._lists.data[alike] = lists
        return not reads_more

    def _numbered_changes(self, batch: Batch) -> Ints:
        """What has been added to each mind or, if it was reset, all that it now holds."""
        rows, reset = batch.rows, batch.was_reset
        hashes = rows.added_hashes() + reset * rows.table.hashes.data[rows.numbers]

        def cells_at(new: Ints) -> Ints:
            return rows.take(new).cells() - rows.table.rows(rows.numbers[new]).cells() * ~reset[new]

        return self._changes.numbers(hashes, cells_at)
