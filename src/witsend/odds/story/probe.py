"""A few simulated runs, which tell cheaply whether exact odds are worth trying."""

from itertools import islice

import numpy as np

from witsend.odds.methods.distribution import distinct
from witsend.odds.story.program import Program
from witsend.odds.story.prospects import too_many_likely
from witsend.odds.story.simulation.batches import Batch
from witsend.odds.story.story import Character
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Work

_RUNS = 600
_SHARE_OF_STEPS = 0.4
"""A try that fails later than this has less to lose."""


def likely_states(party: tuple[Character, ...], program: Program, work: Work, until: str = "") -> list[float] | None:
    """For each seat, about how many states are likely at the worst point so far. None if someone has too many."""
    parties = Batch(program, [Variation(party)], range(_RUNS), range(len(party))).parties(
        work.workings, work.pulse, until
    )
    most, steps = np.ones(len(party)), len(program.steps)
    for done, _ in enumerate(islice(parties.walk(), round(steps * _SHARE_OF_STEPS) + 1)):
        counts = [np.bincount(distinct(seat.keys)[1]) for seat in parties.seats]
        pairs_alike = np.array([one @ (one - 1) for one in counts])
        most = np.maximum(most, _RUNS * (_RUNS - 1) / np.maximum(1, pairs_alike))
        if too_many_likely(most.max(), steps - done):
            return None
    return [float(states) for states in most]
