"""A few simulated runs, which tell cheaply whether exact odds are worth trying."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from witsend.core.frames import with_room_for_calls
from witsend.odds.arrays import Ints, distinct_values, indices
from witsend.odds.methods.distribution import distinct
from witsend.odds.story.program import Program
from witsend.odds.story.prospects import too_many_likely
from witsend.odds.story.simulation.batches import Batch
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Difficulty, Work

_LARGE_STORY = 150
"""In steps times characters."""
_RUNS = 600
_MOST_MET_ONCE = 4
_SHARE_OF_STEPS = 0.4
"""A try that fails later than this has less to lose."""
_SHARE_OF_PLAIN_STEPS = 0.15
"""Enough to rank the party. Numbers alone seldom make a story hopeless this early, so only structs are worth more."""


class Probed(NamedTuple):
    difficulty: Difficulty
    """For each seat, about how many states are likely at the worst point so far."""
    is_hopeless: bool

    @classmethod
    def unseen(cls, program: Program, *, hopeless: bool = False) -> "Probed":
        """What can be said with no run at all."""
        return cls([1.0] * len(program.names), hopeless or not program.can_be_exact)


@with_room_for_calls
def probe(variation: Variation, program: Program, work: Work, until: str = "") -> Probed:
    """A small story is not worth it, and is simply tried. With `until`, nobody is followed past that milestone."""
    if not program.can_be_exact or len(program.names) == 1 or len(program.steps) * len(program.names) < _LARGE_STORY:
        return Probed.unseen(program)
    party = variation.party
    parties = Batch(program, [variation], range(_RUNS), range(len(party))).parties(work.workings, work.pulse, until)
    most, steps = np.ones(len(party)), len(program.steps)
    for done, _ in enumerate(islice(parties.walk(), round(steps * _SHARE_OF_STEPS) + 1)):
        playing = [seat.keys[seat.in_play(indices(_RUNS))] for seat in parties.seats]
        most = np.maximum(most, [*map(_in_effect, playing)])
        structs = [codes for keys in playing for codes in parties.seats[0].chain.struct_codes(keys)]
        if too_many_likely(most.max(), steps - done) or any(map(_are_piling_up, structs)):
            return Probed(most.tolist(), True)
        if done >= steps * _SHARE_OF_PLAIN_STEPS and all(len(distinct_values(codes)) < 2 for codes in structs):
            break
    return Probed(most.tolist(), False)


def _in_effect(keys: Ints) -> float:
    """One over the chance that two runs have the same key. Two pairs are added, so that a few runs cannot say much."""
    counts = np.bincount(distinct(keys)[1])
    return len(keys) * (len(keys) - 1) / (int(counts @ (counts - 1)) + 4)


def _are_piling_up(codes: Ints) -> bool:
    """Whether a struct has many values that only one run has. That early, as with madnesses, they will combine."""
    counts = np.bincount(codes)
    met_once = int(np.count_nonzero(counts == 1))
    return met_once >= _MOST_MET_ONCE and 3 * met_once > 2 * int(np.count_nonzero(counts))
