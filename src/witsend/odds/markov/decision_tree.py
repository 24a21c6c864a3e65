"""Finding the transitions of many rows at once, among those that have been traced.

A step has a tree for each combination of the fields that it reads whole. The tests of its traces are the nodes, and
their transitions are the leaves. A row that comes to a missing child is traced, which adds a path.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from witsend.core.errors import RuleSetError
from witsend.odds.arrays import GrowingArray, Ints, any_of, indices, where
from witsend.odds.hashing import PAIR_STRIDE, Cache, paired
from witsend.odds.markov.rows import Rows, mask_of
from witsend.odds.tracing.layout import Layout
from witsend.odds.tracing.trace import Test, Trace
from witsend.odds.tracing.tracer import PURITY

_FEW_ROWS = 80
"""Python walks this many down the tree in less time than it takes NumPy to start."""


class _ReadsMore(Exception):
    """A step has read a column for the first time, so the keys that were worked out for it no longer hold."""


class DecisionTree:
    """A child is the number of a node, or `~transition` for a leaf, which is negative."""

    def __init__(self, layout: Layout, trace: Callable[[int, list[int]], tuple[int, Trace]]) -> None:
        """`trace` works out the transition of a step from a row."""
        self._layout = layout
        self._trace = trace
        # By step: the mask of the columns that it reads whole, and of those that it reads at all.
        self._read_whole, self.read = GrowingArray(np.int64), GrowingArray(np.int64)
        self._roots: dict[int, int] = {}
        self._children: dict[int, int] = {}
        """By a pair of node and answer."""
        self._tests: list[tuple[int, ...]] = []
        """By node. A plain tuple is quicker to unpack."""
        self._test_table = GrowingArray(np.int64, len(Test._fields))
        self._recent_roots, self._recent_children, self._recent_leaves = Cache(), Cache(), Cache()
        self._spare: tuple[tuple[int, list[int]], int, Trace] | None = None
        """The step and row, transition and trace that caused the last `_ReadsMore`."""

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return 100 * (len(self._roots) + len(self._children)) + 200 * len(self._tests)

    def add_steps(self, count: int) -> None:
        """Make room for steps with numbers below this."""
        self._read_whole.extend_to(count, 0)
        self.read.extend_to(count, 0)

    def transitions(self, steps: Ints, rows: Rows) -> tuple[Ints, Ints]:
        """The transition of each step from its row, and the mask of the columns that the step has ever read.

        Rows that agree on all of those go the same way, so one walks for them all.
        """

        def walked(some: Ints) -> Ints:
            found = self._walked(steps[some], rows.take(some))
            if any_of(self.read.data[steps[some]] != read[some]):  # so these may not speak for the others
                raise _ReadsMore
            return found

        while True:
            with suppress(_ReadsMore):
                if len(steps) <= _FEW_ROWS // 2:
                    return self._walked(steps, rows), self.read.data[steps]
                read = self.read.data[steps]
                return self._recent_leaves.get(rows.hashes(steps, read), walked), read

    def _walked(self, steps: Ints, rows: Rows) -> Ints:
        cells = rows.cells()
        return ~self._leaves(rows.table.masked_hashes(cells, steps, self._read_whole.data[steps]), steps, cells.T)

    def _leaves(self, roots: Ints, steps: Ints, rows: Ints) -> Ints:
        if len(rows) <= _FEW_ROWS:
            return np.fromiter(map(self._leaf, roots.tolist(), steps.tolist(), rows.tolist()), np.int64, len(rows))

        def children(known: dict[int, int], recent: Cache, keys: Ints) -> Ints:
            def grown(position: int) -> int:
                walker = walking[position]
                self._leaf(int(roots[walker]), int(steps[walker]), rows[walker].tolist())
                return known[int(keys[position])]

            def one_by_one(some: Ints) -> Ints:
                pairs = zip(some.tolist(), keys[some].tolist(), strict=True)
                return np.array([known[key] if key in known else grown(place) for place, key in pairs], np.int64)

            return recent.get(keys, one_by_one)

        walking = indices(len(rows))
        leaves = nodes = children(self._roots, self._recent_roots, roots)
        while len(inner := where(nodes >= 0)) > _FEW_ROWS // 2:
            walking, nodes = walking[inner], nodes[inner]
            keys = paired(nodes, self._answers(nodes, rows, walking))
            leaves[walking] = nodes = children(self._children, self._recent_children, keys)
        last = walking[inner]
        leaves[last] = [*map(self._leaf, roots[last].tolist(), steps[last].tolist(), rows[last].tolist())]
        return leaves

    def _answers(self, nodes: Ints, rows: Ints, which: Ints) -> Ints:
        """For the test at each node, on one of the rows."""
        tests = self._test_table.data.take(nodes, axis=0).T
        column, other, factor, low, high, scale, offset, divisor, calls, modulus = tests
        cells = rows.T.reshape(-1)
        answers: Ints = cells[column * len(rows) + which] + factor * cells[other * len(rows) + which]
        np.remainder(answers, modulus, out=answers, where=modulus != 0)
        np.minimum(np.maximum(answers, low, out=answers), high, out=answers)
        answers *= scale
        answers += offset
        answers //= divisor
        if len(some := where(calls)):
            answers[some] = self._layout.answers(paired(calls[some], answers[some]))
        return answers

    def _leaf(self, root: int, step: int, row: list[int]) -> int:
        """As `_leaves`, for one row."""
        tests, children, child = self._tests, self._children, self._roots.get(root)
        while child is not None and child >= 0:
            column, other, factor, low, high, scale, offset, divisor, calls, modulus = tests[child]
            value = row[column] % modulus if modulus else row[column] + factor * row[other]
            if calls:
                answer = self._layout.answers[calls * PAIR_STRIDE + value]
            else:
                answer = low if value < low else high if value > high else (scale * value + offset) // divisor
            child = children.get(child * PAIR_STRIDE + answer)
        return self._grow(root, step, row) if child is None else child

    def _grow(self, root: int, step: int, row: list[int]) -> int:
        spare, self._spare = self._spare, None
        transition, trace = spare[1:] if spare and spare[0] == (step, row) else self._trace(step, row)
        whole = mask_of(trace.read_whole)
        tested = mask_of({column for test, _ in trace.tests for column in (test.column, test.other or test.column)})
        self.read.data[step] = self.read.data.item(step) | whole | tested
        if whole & ~self._read_whole.data.item(step):  # so this is not its tree
            self._read_whole.data[step] |= whole
            self._spare = (step, row), transition, trace
            raise _ReadsMore
        children, key = self._roots, root
        for test, answer in trace.tests:
            if (node := children.get(key)) is None:
                node = children[key] = len(self._tests)
                self._tests.append((*test,))
                self._test_table.append(test)
            elif node < 0 or self._tests[node] != test:
                break
            children, key = self._children, paired(node, answer)
        if key in children:
            raise RuleSetError(self._layout.rules.name, "a step read a mind in two different ways", PURITY)
        children[key] = ~transition
        return ~transition
