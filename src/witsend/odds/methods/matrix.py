"""The transition matrix of an agenda, from some keys to those at which they halt.

It is kept as a product of sparse layers, one for each roll in turn, since multiplying them out would fill it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from witsend.odds.arrays import Floats, Ints, indices, ranges, where
from witsend.odds.markov.chain import UNBUILT, Chain
from witsend.odds.methods.distribution import Distribution, distinct

MEMORY_BUDGET = 250_000_000
"""The bytes that a character's chain and the party's transitions may hold."""
_MOST_EDGES_AT_ONCE = 3_000_000
_MOST_CELLS_AT_ONCE = 50_000
"""Edges times columns. More would not fit in the processor's cache."""

# A key is dropped if its chance is under this share of what may still be dropped. Most of the time goes into building
# edges, so a key whose state has them has to be less likely than one whose state does not.
_WORTH_BUILDING = 2e-3
_WORTH_FOLLOWING = 2e-4


class TooManyStates(Exception):
    """The exact odds would not fit in the memory budget."""


class Edges(NamedTuple):
    """A sparse matrix, from the places in one vector to those in another."""

    sources: Ints
    targets: Ints
    chances: Floats

    def reversed(self) -> "Edges":
        return Edges(self.targets, self.sources, self.chances)

    def add_to(self, totals: Floats, vectors: Floats) -> None:
        """Multiply each row of `vectors` by the matrix, and add that to the same row of `totals`."""
        if not len(self.chances):
            return
        rows_at_once = max(1, _MOST_CELLS_AT_ONCE // len(self.chances))
        for first in range(0, len(vectors), rows_at_once):
            flows = vectors[first : first + rows_at_once].take(self.sources, axis=1)
            flows *= self.chances
            cells = self.targets if len(flows) == 1 else indices(len(flows))[:, None] * totals.shape[1] + self.targets
            np.add.at(totals[first : first + rows_at_once].reshape(-1), cells.reshape(-1), flows.reshape(-1))


class Layer(NamedTuple):
    """The keys that are under way after some number of rolls."""

    width: int
    dropped: Ints
    tallying: Ints
    tallies: Floats
    """For each of the places that are `tallying`, what its edges add to each tally."""
    onward: Edges
    """To the next layer."""
    halting: Edges
    """To the matrix's `later_keys`."""


class Pushed(NamedTuple):
    distribution: Distribution
    dropped: Floats
    """By column."""
    tallies: Floats
    """A row for each column, and a column for each tally."""


class Matrix(NamedTuple):
    keys: Ints
    later_keys: Ints
    layers: list[Layer]

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return 24 * sum(len(layer.onward.chances) + len(layer.halting.chances) for layer in self.layers)

    def push(self, chances: Floats) -> Pushed:
        """Where these chances of its keys end up."""
        vectors, columns = np.ascontiguousarray(chances.T), chances.shape[1]
        halted, dropped = np.zeros((columns, len(self.later_keys))), np.zeros(columns)
        tallies = np.zeros((columns, self.layers[0].tallies.shape[1]))
        for layer, following in zip(self.layers, [*self.layers[1:], None], strict=True):
            if len(layer.dropped):
                dropped += vectors.take(layer.dropped, axis=1).sum(axis=1)
            if len(layer.tallying):
                tallies += np.einsum("ij,jk->ik", vectors.take(layer.tallying, axis=1), layer.tallies)
            layer.halting.add_to(halted, vectors)
            if following:
                earlier, vectors = vectors, np.zeros((columns, following.width))
                layer.onward.add_to(vectors, earlier)
        return Pushed(Distribution(self.later_keys, halted.T), dropped, tallies)

    def pull(self, later_values: Floats) -> Floats:
        """The expected value of each of its keys, given that of each later key. What is dropped is worth nothing."""
        halted = np.ascontiguousarray(later_values.T)
        vectors = np.zeros((len(halted), 0))
        for layer in reversed(self.layers):
            later, vectors = vectors, np.zeros((len(halted), layer.width))
            layer.onward.reversed().add_to(vectors, later)
            layer.halting.reversed().add_to(vectors, halted)
        return vectors.T


def matrix_of(
    chain: Chain, agenda: int, first_keys: Ints, chances: Floats, may_drop: float, pulse: Callable[[], None]
) -> Matrix:
    """For keys with these chances. It leaves out the least likely branches, up to `may_drop` in all."""
    keys, layers, halted = chain.with_agenda(first_keys, agenda), [], []
    while len(keys) or not layers:
        pulse()
        states = keys >> chain.shift
        counts = chain.edge_counts.data.take(states)
        dropped = _unlikely(chances, counts, may_drop)
        may_drop -= chances.take(dropped).sum()
        staying = where(counts == 0)  # only in the first layer
        counts[dropped] = 0
        if len(unbuilt := where(counts == UNBUILT)):
            chain.build(distinct(states.take(unbuilt))[0], pulse)
            counts[unbuilt] = chain.edge_counts.data.take(states.take(unbuilt))
        if counts.sum() > _MOST_EDGES_AT_ONCE or chain.size + chain.transitions.size > MEMORY_BUDGET:
            raise TooManyStates

        edges, sources = ranges(chain.first_edges.data.take(states), counts), indices(len(keys)).repeat(counts)
        targets = chain.edge_keys.data.take(edges) | chain.bits_of(keys).repeat(counts)
        edge_chances = chain.edge_chances.data.take(edges)
        moves_on = chain.edge_counts.data.take(targets >> chain.shift) != 0
        going, halting = where(moves_on), where(~moves_on)
        ends = Edges(sources.take(halting), targets.take(halting), edge_chances.take(halting))
        if len(staying):
            ends = Edges(*map(np.append, ends, (staying, keys.take(staying), np.ones(len(staying)))))
        next_keys, places = distinct(targets.take(going))
        onward = Edges(sources.take(going), places, edge_chances.take(going))
        tallies = chain.tallies.data.take(states, axis=0)
        tallying = where(tallies.any(axis=1) & (counts > 0))
        layers.append(Layer(len(keys), dropped, tallying, tallies.take(tallying, axis=0), onward, ends))
        halted.append(ends.targets)
        keys, chances = next_keys, np.bincount(places, chances.take(onward.sources) * onward.chances)

    later_keys, places = distinct(np.concatenate(halted))
    for targets in halted:  # from keys to their places
        targets[:], places = places[: len(targets)], places[len(targets) :]
    return Matrix(first_keys, later_keys, layers)


def _unlikely(chances: Floats, counts: Ints, may_drop: float) -> Ints:
    """The places of the keys to drop, which come to no more than half of what may be."""
    places = where(chances <= may_drop * _WORTH_BUILDING)
    if not len(places):
        return places
    chances, counts = chances.take(places), counts.take(places)
    least = np.where(counts == UNBUILT, may_drop * _WORTH_BUILDING, may_drop * _WORTH_FOLLOWING)
    least[counts == 0] = -1
    while chances[chances <= least].sum() > may_drop / 2:
        least /= 4
    return places[chances <= least]
