"""A few simulated runs, which tell cheaply whether exact odds are worth trying."""

import numpy as np

from witsend.odds.story.program import Program
from witsend.odds.story.simulation.batches import Batch
from witsend.odds.story.story import Character
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Work

_RUNS = 600
_TOO_MANY_LIKELY_STATES = 12_000
"""With their unlikely tail, that many have never fitted the exact odds' memory budget."""


def likely_states(party: tuple[Character, ...], program: Program, work: Work, until: str = "") -> list[float] | None:
    """For each seat, about how many states are likely at the worst point. None if someone has too many.

    If two runs are in the same state with chance p, the character has in effect 1 / p states.
    """
    parties = Batch(program, [Variation(party)], range(_RUNS), range(len(party))).parties(
        work.workings, work.pulse, until
    )
    most = np.ones(len(party))
    for _ in parties.walk():
        counts = [np.unique(seat.keys, return_counts=True)[1] for seat in parties.seats]
        pairs_alike = np.array([(one * (one - 1)).sum() for one in counts])
        most = np.maximum(most, _RUNS * (_RUNS - 1) / np.maximum(1, pairs_alike))
        if most.max() > _TOO_MANY_LIKELY_STATES:
            return None
    return [float(states) for states in most]
