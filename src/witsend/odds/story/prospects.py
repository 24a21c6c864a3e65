"""Telling early that exact odds will not be had in reasonable time, since a try that fails late is all waste."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from witsend.odds.arrays import distinct_values
from witsend.odds.markov.chain import Chain
from witsend.odds.methods.distribution import Distribution

_FEW_STATES = 3_000
_FEW_STEPS = 6
"""With no more to go, a try has too little to lose to be given up on a guess."""
_MOST_STATE_STEPS = 1_200_000
"""States, times the different steps that they have yet to go through. About two seconds' work."""
_MOST_GROWTH = 3.0
_STEPS_OF_GROWTH, _STEPS_OF_GROWTH_IN_KINDS = 2, 4
"""States soon level off, unless a struct, such as a character's Bonds, comes in many kinds."""
_MOST_LIKELY_STATE_STEPS = 45_000
_STEPS_AHEAD = 25
_FEW_KINDS, _MOST_KINDS = 15, 300
_SHARE_LIKELY = 0.02
_MOST_STATES_IN_A_TAIL = 50_000


def too_many_likely(states: float, steps_left: int) -> bool:
    """If two runs are in one state with chance p, there are in effect 1 / p states. Their tail is many times that."""
    return states * min(steps_left, _STEPS_AHEAD) > _MOST_LIKELY_STATE_STEPS


def is_hopeless(chain: Chain, now: Distribution, earlier: Iterable[int], steps_left: int, different_left: int) -> bool:
    """Whether a character who has come this far is better simulated. They had so many states at `earlier` steps."""
    if len(now.keys) < _FEW_STATES:
        return False
    kinds, steps = _kinds(chain, now), min(steps_left, different_left)
    growth = _growth([*earlier, len(now.keys)]) if steps > _FEW_STEPS else 1.0
    growing = _STEPS_OF_GROWTH_IN_KINDS if kinds > _FEW_KINDS else _STEPS_OF_GROWTH
    if len(now.keys) * sum(growth ** min(step, growing) for step in range(steps)) > _MOST_STATE_STEPS:
        return True
    chances = now.chances.sum(axis=1)
    in_play = chances * chain.in_play(now.keys)
    likely = float(in_play.sum() ** 2 / ((in_play * in_play).sum() or 1.0))
    if too_many_likely(likely, steps_left):
        return True
    # A long tail of ever more kinds of struct, such as lists of madnesses, doubles with each step that adds to them.
    has_long_tail = likely < _SHARE_LIKELY * len(chances) and kinds > _MOST_KINDS
    return has_long_tail and steps_left > 1 and len(chances) * 2**steps_left > _MOST_STATES_IN_A_TAIL


def _growth(counts: Sequence[int]) -> float:
    """In a step, going by the last three. One jump by itself says nothing."""
    ratios = sorted(later / max(1, count) for count, later in pairwise(counts[-4:]))
    return min(max(1.0, ratios[1]), _MOST_GROWTH) if len(ratios) == 3 else 1.0


def _kinds(chain: Chain, now: Distribution) -> int:
    return max((len(distinct_values(codes)) for codes in chain.struct_codes(now.keys)), default=0)
