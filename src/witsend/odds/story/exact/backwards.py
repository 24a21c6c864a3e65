"""Going back along a tree of histories that has been worked out, with a value for each state in place of its chance."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from witsend.odds.arrays import Ints, where
from witsend.odds.methods.distribution import Distribution
from witsend.odds.story.exact.forwards import Columns, Part
from witsend.odds.story.exact.histories import Batch

WorkedOut = list[tuple[Batch, list[Part]]]


class Passing(NamedTuple):
    """A batch that some leaves' histories go through."""

    batch: Batch
    columns: Ints
    """Those leaves, by their places among all."""
    places: Ints
    """Of the node of each in the batch."""
    later: Distribution
    """For each, the value of each state after the batch."""


def backwards(worked_out: WorkedOut, leaves: Sequence[int], values: Columns) -> Iterator[Passing]:
    """`values` has a column under the place of each leaf: at first for the states there, and at last for its root's."""
    at_node = np.array(leaves)
    for batch, parts in reversed(worked_out):
        if len(columns := where((at_node >= batch.nodes.start) & (at_node < batch.nodes.stop))):
            later, places = values.take(columns.tolist()), at_node[columns] - batch.nodes.start
            yield Passing(batch, columns, places, later)
            values.put(columns.tolist(), _pulled_back(parts, later, np.array(batch.variants)[places]))
            at_node[columns] = np.array(batch.parents)[places]


def _pulled_back(courses: list[Part], later: Distribution, variants: Ints) -> Distribution:
    """The value of each state before a batch, from the values after it."""
    parts = [Distribution(later.keys[:0], later.chances[:0])]
    for keys, shares, advanced in courses:
        values = (advanced.pull_back(later, variants) if advanced else later).at(keys)
        parts.append(Distribution(keys, values * shares))
    return Distribution.sum(parts)
