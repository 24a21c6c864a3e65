"""Finding the transitions of many rows at once, among those that have been traced.

A step has a tree for each combination of the fields that it reads whole. The tests of its traces are the nodes, and
their transitions are the leaves. A row that comes to a missing child is traced, which adds a path.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from witsend.core.errors import RuleSetError
from witsend.odds.arrays import GrowingArray, Ints, distinct_values, indices, where
from witsend.odds.hashing import Cache, hash_weights, paired
from witsend.odds.tracing.layout import Layout
from witsend.odds.tracing.trace import Test, Trace
from witsend.odds.tracing.tracer import PURITY

_ROWS_WORTH_CHOOSING_COLUMNS = 2_500
_FEW_ROWS = 40
"""Python walks this many down the tree in less time than it takes NumPy to start."""


class _ReadsMore(Exception):
    """A step has read a column for the first time, so the keys that were worked out for it no longer hold."""


class DecisionTree:
    """A child is the number of a node, or `~transition` for a leaf, which is negative."""

    def __init__(self, layout: Layout, trace: Callable[[int, list[int]], tuple[int, Trace]]) -> None:
        """`trace` works out the transition of a step from a row."""
        self._layout = layout
        self._trace = trace
        weights = hash_weights(layout.width + 1)
        self._step_weight, self._weights = weights[-1], weights[:-1]
        # By step: the hash weight of each column that it reads whole, or at all, and 0 for the others.
        self._read_whole, self._read = GrowingArray(np.int64, layout.width), GrowingArray(np.int64, layout.width)
        self._roots: dict[int, int] = {}
        self._children: dict[int, int] = {}
        """By a pair of node and answer."""
        self._tests: list[Test] = []
        self._test_table = GrowingArray(np.int64, len(Test._fields))
        self._recent_roots, self._recent_children, self._recent_leaves = Cache(), Cache(), Cache()
        self._spare: tuple[int, int, Trace] | None = None
        """The step, transition and trace that caused the last `_ReadsMore`."""

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return 100 * (len(self._roots) + len(self._children)) + 200 * len(self._tests)

    def add_steps(self, count: int) -> None:
        """Make room for steps with numbers below this."""
        if (more := count - self._read.length) > 0:
            self._read_whole.extend(0, more)
            self._read.extend(0, more)

    def transitions(self, steps: Ints, rows: Ints, minds: Ints) -> Ints:
        """The transition of each step from its mind, which is the number of a row.

        Minds that agree on all the columns that a step has ever read go the same way, so one walks for them all.
        """

        def walked(some: Ints) -> Ints:
            return ~self._leaves(steps.take(some), rows, minds.take(some))

        while True:
            with suppress(_ReadsMore):
                return self._recent_leaves.get(self._keys(self._read, steps, rows, minds), walked)

    def _keys(self, weights: GrowingArray, steps: Ints, rows: Ints, minds: Ints) -> Ints:
        """A hash of each step with those of its mind's columns that have a weight."""
        keys: Ints = steps * self._step_weight
        if len(steps) < _ROWS_WORTH_CHOOSING_COLUMNS:
            keys += np.vecdot(weights.data.take(steps, axis=0), rows.take(minds, axis=0))
            return keys
        starts, present = minds * rows.shape[1], weights.data.take(distinct_values(steps), axis=0)
        for column in where(np.count_nonzero(present, axis=0)).tolist():
            cells = rows.reshape(-1)[column:].take(starts)
            cells *= self._weights[column] if present[:, column].all() else weights.used[:, column].take(steps)
            keys += cells
        return keys

    def _leaves(self, steps: Ints, all_rows: Ints, minds: Ints) -> Ints:
        roots, rows = self._keys(self._read_whole, steps, all_rows, minds), all_rows.take(minds, axis=0)
        if len(rows) <= _FEW_ROWS:
            return np.fromiter(map(self._leaf, roots.tolist(), steps.tolist(), rows.tolist()), np.int64, len(rows))

        def children(known: dict[int, int], recent: Cache, keys: Ints) -> Ints:
            def grown(position: int) -> int:
                walker = walking[position]
                self._leaf(int(roots[walker]), int(steps[walker]), rows[walker].tolist())
                return known[int(keys[position])]

            def one_by_one(some: Ints) -> Ints:
                pairs = zip(some.tolist(), keys.take(some).tolist(), strict=True)
                return np.array([known[key] if key in known else grown(place) for place, key in pairs], np.int64)

            return recent.get(keys, one_by_one)

        walking = indices(len(rows))
        leaves = nodes = children(self._roots, self._recent_roots, roots)
        while len(inner := where(nodes >= 0)) > _FEW_ROWS // 2:
            walking, nodes = walking.take(inner), nodes.take(inner)
            keys = paired(nodes, self._answers(nodes, rows, walking))
            leaves[walking] = nodes = children(self._children, self._recent_children, keys)
        last = walking.take(inner)
        leaves[last] = [*map(self._leaf, roots.take(last).tolist(), steps.take(last).tolist(), rows[last].tolist())]
        return leaves

    def _answers(self, nodes: Ints, rows: Ints, which: Ints) -> Ints:
        """As `_answer`, for the test at each node on one of the rows."""
        column, other, factor, low, high, scale, offset, divisor, calls = self._test_table.data.take(nodes, axis=0).T
        starts = which * rows.shape[1]
        answers: Ints = rows.take(starts + column) + factor * rows.take(starts + other)
        np.minimum(np.maximum(answers, low, out=answers), high, out=answers)
        answers *= scale
        answers += offset
        answers //= divisor
        if len(some := where(calls)):
            answers[some] = self._layout.answers(paired(calls.take(some), answers.take(some)))
        return answers

    def _answer(self, test: Test, row: list[int]) -> int:
        column, other, factor, low, high, scale, offset, divisor, calls = test
        value = row[column] + factor * row[other]
        if calls:
            return self._layout.answers[paired(calls, value)]
        return low if value < low else high if value > high else (scale * value + offset) // divisor

    def _leaf(self, root: int, step: int, row: list[int]) -> int:
        child = self._roots.get(root)
        while child is not None and child >= 0:
            child = self._children.get(paired(child, self._answer(self._tests[child], row)))
        return self._grow(root, step, row) if child is None else child

    def _grow(self, root: int, step: int, row: list[int]) -> int:
        spare, self._spare = self._spare, None
        transition, trace = spare[1:] if spare and (spare[0], spare[2].row) == (step, row) else self._trace(step, row)
        tested = {column for test, _ in trace.tests for column in (test.column, test.other or test.column)}
        read_whole, read = self._read_whole.data[step], self._read.data[step]
        if not all(map(read_whole.item, trace.read_whole)) or not all(map(read.item, tested)):
            read_whole[[*trace.read_whole]] = self._weights[[*trace.read_whole]]
            read[[*trace.read_whole | tested]] = self._weights[[*trace.read_whole | tested]]
            self._spare = step, transition, trace
            raise _ReadsMore
        children, key = self._roots, root
        for test, answer in trace.tests:
            if (node := children.get(key)) is None:
                node = children[key] = len(self._tests)
                self._tests.append(test)
                self._test_table.append(test)
            elif node < 0 or self._tests[node] != test:
                break
            children, key = self._children, paired(node, answer)
        if key in children:
            raise RuleSetError(self._layout.rules.name, "a step read a mind in two different ways", PURITY)
        children[key] = ~transition
        return ~transition
