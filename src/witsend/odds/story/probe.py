"""A few simulated runs, which tell cheaply whether exact odds are worth trying."""

from itertools import islice

import numpy as np

from witsend.odds.arrays import Ints
from witsend.odds.methods.distribution import distinct
from witsend.odds.story.program import Program
from witsend.odds.story.prospects import too_many_likely
from witsend.odds.story.simulation.batches import Batch
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Work

_RUNS = 600
_SHARE_OF_STEPS = 0.4
"""A try that fails later than this has less to lose."""


def likely_states(variation: Variation, program: Program, work: Work, until: str = "") -> list[float] | None:
    """For each seat, about how many states are likely at the worst point so far. None if someone has too many."""
    party = variation.party
    parties = Batch(program, [variation], range(_RUNS), range(len(party))).parties(work.workings, work.pulse, until)
    most, steps = np.ones(len(party)), len(program.steps)
    for done, _ in enumerate(islice(parties.walk(), round(steps * _SHARE_OF_STEPS) + 1)):
        most = np.maximum(most, [_in_effect(seat.keys[seat.chain.in_play(seat.keys)]) for seat in parties.seats])
        if too_many_likely(most.max(), steps - done):
            return None
    return [float(states) for states in most]


def _in_effect(keys: Ints) -> float:
    """One over the chance that two runs have the same key. Two pairs are added, so that a few runs cannot say much."""
    counts = np.bincount(distinct(keys)[1])
    return len(keys) * (len(keys) - 1) / (int(counts @ (counts - 1)) + 4)
