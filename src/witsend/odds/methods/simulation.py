"""Simulation: thousands of runs go along the chain side by side, and each takes one edge at every roll.

A run's dice follow from its seed alone. So runs can be advanced in any grouping, and variations of an adventure that
give a run the same seed and key get the same result.
"""

import math
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from witsend.core.steps import Repeat, Steps
from witsend.odds.arrays import Bools, Floats, Ints, any_of, distinct_values, indices, scrambled, where
from witsend.odds.markov.agendas import DONE
from witsend.odds.markov.chain import Chain

Seeds = NDArray[np.uint64]

_INCREMENT = 0x9E37_79B9_7F4A_7C15
"""SplitMix64's, from one number of a stream to the next."""
_WRAP = 2**64
_Z_95 = 1.959964


class Sampled(NamedTuple):
    keys: Ints
    tallies: dict[str, Floats]
    """What was added to each, by run. A roll adds its average, which gives the same mean with less noise."""


def seeds_for(runs: Ints, *labels: int) -> Seeds:
    """A seed for each of these runs, which differs with any label, such as the number of a character or a step."""
    stream = np.zeros(1, np.uint64)
    for label in labels:
        stream = scrambled(stream + np.uint64((label * _INCREMENT + _INCREMENT) % _WRAP))
    return scrambled(runs.astype(np.uint64) * np.uint64(_INCREMENT) + stream)


def uniform(seeds: Seeds) -> Floats:
    """A number from 0 up to 1 for each seed."""
    return (seeds >> np.uint64(11)).view(np.int64).astype(np.float64) * 2.0**-53


def interval(chance: float, runs: int) -> tuple[float, float]:
    """The 95% interval of a simulated chance. Wilson's, which still has a width when no run or every run did it."""
    spread = _Z_95**2 / runs
    middle = (chance + spread / 2) / (1 + spread)
    reach = math.sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(chance, middle - reach)), min(1.0, max(chance, middle + reach))


def sample(chain: Chain, keys: Ints, steps: Steps, seeds: Seeds, pulse: Callable[[], None] = lambda: None) -> Sampled:
    """Each run after these steps and all that follow from them. `pulse` is called often, where it may raise."""
    names = chain.transitions.tally_names
    runs = _Runs(chain, keys.copy(), np.zeros((len(keys), len(names))), np.zeros(len(keys), np.bool_), pulse)
    runs.advance(indices(len(keys)), chain.transitions.agendas.number(steps), seeds)
    return Sampled(runs.keys, dict(zip(names, runs.tallies.T, strict=True)))


class _Runs(NamedTuple):
    chain: Chain
    keys: Ints
    tallies: Floats
    eventful: Bools
    """Set whenever a run rolls or tallies."""
    pulse: Callable[[], None]

    def advance(self, runs: Ints, agenda: int, seeds: Seeds) -> None:
        if agenda == DONE or not len(runs):
            return
        chain = self.chain
        chain.trim()
        self._until_halted(runs, chain.with_agenda(self.keys.take(runs), agenda), seeds)
        agendas = chain.agendas_of(self.keys.take(runs))
        for waiting in distinct_values(agendas.take(where(agendas))):
            some = where(agendas == waiting)
            self._loop(runs.take(some), waiting, seeds.take(some))

    def _until_halted(self, runs: Ints, keys: Ints, seeds: Seeds) -> None:
        chain = self.chain
        for move in count(1):
            if len(going := where(~chain.halted(keys))) < len(keys):
                self.keys[runs] = keys
                if not len(going):
                    return
                runs, keys, seeds = runs.take(going), keys.take(going), seeds.take(going)
            self.pulse()
            states = chain.states(keys)
            chain.build(states, self.pulse)
            edges = chain.first_edges.data.take(states)
            if len(rolling := where(chain.edge_counts.data.take(states) > 1)):
                draws = uniform(_derived(seeds, move))
                edges += chain.transitions.drawn(chain.transition_numbers.data.take(states), draws)
                self.eventful[runs.take(rolling)] = True
            if any_of(amounts := chain.tallies.data.take(states, axis=0)):
                some = where(np.count_nonzero(amounts, axis=1))
                self.tallies[runs.take(some)] += amounts.take(some, axis=0)
                self.eventful[runs.take(some)] = True
            keys = chain.edge_keys.data.take(edges) | chain.bits_of(keys)

    def _loop(self, runs: Ints, agenda: int, seeds: Seeds) -> None:
        """Each round of the repeat that the agenda starts with, and then its other steps."""
        agendas = self.chain.transitions.agendas
        repeat, rest = agendas.split(agenda)
        assert isinstance(repeat, Repeat)
        self.keys[runs] = self.chain.with_agenda(self.keys.take(runs), DONE)
        looping, their_seeds = runs, seeds
        for round_number in range(repeat.times):
            before, self.eventful[looping] = self.keys.take(looping), False
            self.advance(looping, agendas.number(repeat.steps), _derived(their_seeds, -2 - round_number))
            # A run to which nothing has happened in one round is past changing in the others.
            if not len(some := where(self.eventful.take(looping) | (self.keys.take(looping) != before))):
                break
            looping, their_seeds = looping.take(some), their_seeds.take(some)
        self.advance(runs, rest, _derived(seeds, -1))
        self.eventful[runs] = True


def _derived(seeds: Seeds, place: int) -> Seeds:
    """The number at this place in each seed's stream. Rolls take those above 0, and repeats seed theirs from below."""
    return scrambled(seeds + np.uint64(place * _INCREMENT % _WRAP))
