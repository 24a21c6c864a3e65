"""The figures that are read off a distribution."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from witsend.odds.arrays import Floats, Ints
from witsend.odds.markov.chain import Chain
from witsend.odds.methods.distribution import Distribution


class Odds(Struct, frozen=True):
    """How one character may stand at some point."""

    final: dict[str, dict[int, float]]
    """For each counter, the chance of each value."""
    ever: dict[str, float]
    """The chance of having reached each milestone. One that was held at the start counts."""
    tallies: dict[str, float]
    """What has been added to each tally, on average."""
    error_bound: float
    """The total chance of the branches that were dropped. No chance here is too low by more, and none is too high."""
    assumed: dict[str, str]
    """The answers taken for choices that came up and had not been given."""
    runs: int | None = None
    """How many runs were simulated, if the odds are not exact."""

    def mean(self, counter: str) -> float:
        return sum(value * chance for value, chance in self.final[counter].items())


class Spread(NamedTuple):
    """The values that a counter may have, in order, and the chance of each. Until `out_of`, those may be counts."""

    values: Ints
    chances: Floats

    @classmethod
    def of(cls, values: Ints, weights: Floats | None = None) -> "Spread":
        """From values in any order, which may repeat. Without weights, it holds the count of each."""
        lowest = int(values.min())
        return cls.counting_from(lowest, np.bincount(values - lowest, weights).astype(np.float64, copy=False))

    @classmethod
    def counting_from(cls, lowest: int, weights: Floats) -> "Spread":
        possible = (weights > 0).nonzero()[0]
        return cls(possible + lowest, weights[possible])

    def plus(self, other: "Spread") -> "Spread":
        return Spread.of(np.concatenate([self.values, other.values]), np.concatenate([self.chances, other.chances]))

    def out_of(self, total: float) -> "Spread":
        """With its weights as chances. Rounding takes none above 1."""
        return Spread(self.values, np.minimum(self.chances / total, 1.0))

    @property
    def mean(self) -> float:
        return float((self.values * self.chances).sum() / self.chances.sum())

    def quantile(self, share: float) -> int:
        """The lowest value with at least this share of the chance at or below it."""
        up_to = self.chances.cumsum()
        return int(self.values[up_to.searchsorted(share * up_to[-1] - 1e-12)])

    def as_dict(self) -> dict[int, float]:
        return dict(zip(self.values.tolist(), self.chances.tolist(), strict=True))


class Standing(Struct, frozen=True):
    """The figures at one point. Spreads stay arrays, since a long forecast has millions of their entries."""

    counters: dict[str, Spread]
    ever: dict[str, float]
    tallies: dict[str, float]


def standing_of(chain: Chain, distribution: Distribution, tallies: Mapping[str, float]) -> Standing:
    """Of all its columns together."""
    rules, keys, chances = chain.subject.rules, distribution.keys, distribution.chances.sum(axis=1)
    return Standing(
        {name: Spread.of(chain.counter(name, keys), chances).out_of(1) for name in rules.counters},
        {name: min(1.0, float(chances[chain.reached(name, keys)].sum())) for name in rules.milestones},
        dict(tallies),
    )
