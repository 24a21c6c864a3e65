"""Simulation: thousands of runs go along the chain side by side, and each takes one edge at every roll.

A run's dice follow from its seed alone. So runs can be advanced in any grouping, and variations of an adventure that
give a run the same seed and key get the same result.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import accumulate, count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from witsend.core.steps import Steps
from witsend.odds.arrays import Bools, Floats, Ints, distinct_values, indices, where
from witsend.odds.hashing import GOLDEN, scrambled
from witsend.odds.markov.agendas import DONE
from witsend.odds.markov.chain import Chain, Draws
from witsend.odds.markov.transitions import DRAW_BITS, no_pulse

Seeds = NDArray[np.uint64]

_Z_95 = 1.959964


class Group(NamedTuple):
    keys: Ints
    steps: Steps
    seeds: Seeds
    variant: int = 0
    """Which value the steps' stand-ins have."""


class Sampled(NamedTuple):
    keys: Ints
    tallies: dict[str, Floats]
    """What was added to each, by run. A roll adds its average, which gives the same mean with less noise."""


def seeds_for(runs: Ints, *labels: int) -> Seeds:
    """A seed for each of these runs, which differs with any label, such as the number of a character or a step."""
    return runs.view(np.uint64) * GOLDEN + _stream(*map(int, labels))


def uniform(seeds: Seeds) -> Floats:
    """A number from 0 up to 1 for each seed."""
    return _top_bits(seeds, 53).astype(np.float64) * 2.0**-53


def _top_bits(seeds: Seeds, count: int) -> Ints:
    return (scrambled(seeds) >> np.uint64(64 - count)).view(np.int64)


@lru_cache(maxsize=4096)  # a forecast has tens of thousands of figures, most of them a few runs each
def interval(chance: float, runs: int) -> tuple[float, float]:
    """The 95% interval of a simulated chance. Wilson's, which still has a width when no run or every run did it."""
    spread = _Z_95**2 / runs
    middle = (chance + spread / 2) / (1 + spread)
    reach = math.sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(chance, middle - reach)), min(1.0, max(chance, middle + reach))


def sample(chain: Chain, keys: Ints, steps: Steps, seeds: Seeds, pulse: Callable[[], None] = no_pulse) -> Sampled:
    """Each run after these steps and all that follow from them. `pulse` is called often, where it may raise."""
    return sample_together(chain, [Group(keys, steps, seeds)], pulse)[0]


def sample_together(chain: Chain, groups: Sequence[Group], pulse: Callable[[], None] = no_pulse) -> list[Sampled]:
    """As `sample` for each group, such as each of a party. One pass for them all costs little more than one for one."""
    if not groups:
        return []
    names, agendas = chain.transitions.tally_names, chain.transitions.agendas
    keys = np.concatenate([chain.with_agenda(one.keys, agendas.number(one.steps)) for one in groups])
    sizes, variants = [len(one.keys) for one in groups], [one.variant for one in groups]
    by_run = np.repeat(variants, sizes) if any(variants) else None
    runs = _Runs(chain, keys, by_run, np.zeros((len(names), len(keys))), np.zeros(len(keys), np.bool_), pulse)
    runs.finish(indices(len(keys)), keys.copy(), np.concatenate([one.seeds for one in groups]))
    ends = [*accumulate(sizes, initial=0)]
    return [
        Sampled(runs.keys[start:end], dict(zip(names, runs.tallies[:, start:end], strict=True)))
        for start, end in pairwise(ends)
    ]


class _Runs(NamedTuple):
    chain: Chain
    keys: Ints
    variants: Ints | None
    tallies: Floats
    eventful: Bools
    """Set whenever a run rolls or tallies."""
    pulse: Callable[[], None]

    def finish(self, runs: Ints, keys: Ints, seeds: Seeds) -> None:
        """Take these runs, which are at these keys, to the end of their agendas."""
        self._until_halted(runs, keys, seeds)
        agendas = self.chain.agendas_of(self.keys[runs])
        if len(some := where(agendas)):
            self._loop(runs[some], agendas[some], seeds[some])

    def _until_halted(self, runs: Ints, keys: Ints, seeds: Seeds) -> None:
        chain = self.chain
        for move in count(1):
            if len(going := where(~chain.halted(keys))) < len(keys):
                self.keys[runs] = keys
                runs, keys, seeds = runs[going], keys[going], seeds[going]
            if not len(keys):
                return
            self.pulse()
            keys, eventful, tallies = chain.drawn(keys, partial(self._draws, runs, seeds, move), self.pulse)
            self.eventful[runs] |= eventful
            if tallies is not None:
                some, names = (tallies != 0).nonzero()
                self.tallies[names, runs[some]] += tallies[some, names]

    def _loop(self, runs: Ints, agendas: Ints, seeds: Seeds) -> None:
        """Each round of the repeat that a run's agenda starts with, and then its other steps."""
        chain, waiting = self.chain, distinct_values(agendas)
        loops = np.array([*map(chain.transitions.agendas.loop, waiting)], np.int64)
        each_round, times, rests = loops.take(np.searchsorted(waiting, agendas), axis=0).T
        looping = indices(len(runs))
        for done in count():
            if not len(looping):
                break
            theirs = runs[looping]
            before, self.eventful[theirs] = chain.with_agenda(self.keys[theirs], DONE), False
            keys = chain.with_agenda(before, each_round[looping])
            self.finish(theirs, keys, _derived(seeds[looping], -2 - done))
            # A run to which nothing has happened in one round is past changing in the others.
            changing = self.eventful[theirs] | (self.keys[theirs] != before)
            looping = looping[changing & (times[looping] > done + 1)]
        self.finish(runs, chain.with_agenda(self.keys[runs], rests), _derived(seeds, -1))
        self.eventful[runs] = True

    def _draws(self, runs: Ints, seeds: Seeds, move: int) -> Draws:
        return Draws(
            _top_bits(_derived(seeds, move), DRAW_BITS), None if self.variants is None else self.variants[runs]
        )


def _derived(seeds: Seeds, place: int) -> Seeds:
    """Other seeds for each place. Rolls take those above 0, and repeats seed theirs from below."""
    return seeds * GOLDEN + _stream(place)


@lru_cache(maxsize=1024)
def _stream(*labels: int) -> np.uint64:
    return np.uint64(int.from_bytes(blake2b(repr(labels).encode(), digest_size=8).digest()))
