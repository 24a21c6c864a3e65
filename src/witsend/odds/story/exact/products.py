"""The party's figures, from its terms and the readings of each character's nodes."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from witsend.odds.figures import Spread, Standing
from witsend.odds.story.exact.readings import Readings
from witsend.odds.story.exact.terms import Terms
from witsend.odds.story.results import Chances, PartyFigures

_TERMS_AT_ONCE = 4_000


class Products:
    def __init__(self, terms: Terms, readings: Sequence[Readings]) -> None:
        """`readings` are by seat."""
        self.terms, self._readings = terms, readings
        self.chances: Chances = terms.weights.copy()
        """Of each term."""
        for nodes, one in zip(terms.nodes.T, readings, strict=True):
            self.chances *= one.mass[nodes]

    def ever(self, seat: int) -> Chances:
        """The character's chance of each milestone, in each term."""
        return self._readings[seat].ever[self.terms.nodes[:, seat]]

    def headcounts(self, seats: Iterable[int]) -> Chances:
        """By milestone and by term, the chance that exactly 0, 1, 2... of these characters have reached it."""
        evers = [self.ever(seat).T[:, :, None] for seat in seats]
        counts = np.zeros((self._readings[0].ever.shape[1], len(self.terms), len(evers) + 1))
        counts[:, :, 0] = 1
        for so_far, ever in enumerate(evers, 1):
            one_more = counts[:, :, :so_far] * ever
            counts[:, :, :so_far] *= 1 - ever
            counts[:, :, 1 : so_far + 1] += one_more
        return counts

    def figures(
        self, milestones: Sequence[str], counters: Sequence[Iterable[str]], harm_directions: Mapping[str, int]
    ) -> PartyFigures:
        """`counters` are by seat."""
        characters, spreads = [], []
        for seat, readings in enumerate(self._readings):
            nodes = self.terms.nodes[:, seat]
            nodes, places = np.unique(nodes, return_inverse=True) if len(nodes) > 1 else (nodes, np.zeros(1, np.intp))
            shares = np.bincount(places, self.chances)
            own = {name: readings.spreads(name, nodes) for name in counters[seat]}
            spreads.append((own, places))
            characters.append(
                Standing(
                    {
                        name: Spread.counting_from(lowest, shares @ rows).out_of(1)
                        for name, (lowest, rows) in own.items()
                    },
                    dict(zip(milestones, np.minimum(shares @ readings.ever[nodes], 1.0).tolist(), strict=True)),
                    {name: float(shares @ by_node[nodes]) for name, by_node in readings.tallies.items()},
                )
            )
        return PartyFigures(
            characters,
            dict(zip(milestones, self.chances @ self.headcounts(range(len(characters))), strict=True)),
            {
                name: self._worst([(*own[name], places) for own, places in spreads], direction)
                for name, direction in harm_directions.items()
            },
        )

    def _worst(self, spreads: Sequence[tuple[int, Chances, np.typing.NDArray[np.intp]]], direction: int) -> Spread:
        """The worst is no worse than a value only if everyone is. Each seat has its nodes' spreads, and each term's."""
        lowest = min(low for low, _, _ in spreads)
        width = max(low + rows.shape[1] for low, rows, _ in spreads) - lowest
        no_worse_by_seat = []
        for low, rows, places in spreads:
            padded = np.zeros((len(rows), width))
            padded[:, low - lowest : low - lowest + rows.shape[1]] = rows
            no_worse_by_seat.append((padded[:, ::direction].cumsum(axis=1), places))
        chances = np.zeros(width)
        for start in range(0, len(self.terms), _TERMS_AT_ONCE):
            some = slice(start, start + _TERMS_AT_ONCE)
            no_worse = np.ones(width)
            for by_node, places in no_worse_by_seat:
                no_worse = no_worse * by_node[places[some]]
            no_worse[:, 1:] -= no_worse[:, :-1].copy()
            chances += self.chances[some] @ no_worse
        return Spread.counting_from(lowest, chances[::direction]).out_of(1)
