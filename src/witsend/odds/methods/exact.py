"""The exact odds: every branch is followed, except the least likely, whose total chance is counted."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from witsend.core.steps import Steps
from witsend.odds.arrays import Floats, Ints, any_of, distinct_values, indices, where
from witsend.odds.markov.agendas import DONE
from witsend.odds.markov.chain import UNCERTAIN, Chain
from witsend.odds.markov.transitions import no_pulse
from witsend.odds.methods.certain import certain_ends
from witsend.odds.methods.distribution import Distribution
from witsend.odds.methods.matrix import Matrix, TooManyStates

__all__ = ["TOLERANCE", "Advanced", "TooManyStates", "advance"]

TOLERANCE = 1e-6
"""The most that a forecast may drop."""

_FEW_KEYS = 500
_MOST_ROWS_UNUSED = 6
"""For each that is used, before a matrix is given up for a new one."""


_PullBack = Callable[[Distribution, Ints], Distribution]


class Advanced(NamedTuple):
    distribution: Distribution
    dropped: Floats
    """By column."""
    tallies: dict[str, Floats]
    """What was added to each, by column."""
    pull_back: _PullBack
    """The expected value of each key that went in, given that of each key afterwards, or 0 if it is left out.

    With 1 for the keys that have reached a milestone, these are the hitting probabilities of that milestone. The second
    argument has the variant of each column.
    """


def advance(
    chain: Chain,
    distribution: Distribution,
    steps: Steps,
    may_drop: float,
    pulse: Callable[[], None] = no_pulse,
    variants: Sequence[int] = (0,),
) -> Advanced:
    """The distribution after these steps and all that follow from them. `may_drop` is for all columns together.

    `pulse` is called often, and only where it is safe for it to raise. Where a transition has several sets of chances,
    `variants` says which each column takes. Tallies then hold only for columns that take the first.
    """
    mover = _Mover(chain, np.resize(variants, distribution.chances.shape[1]), pulse)
    return _advance(mover, distribution, chain.transitions.agendas.number(steps), may_drop)


class _Mover(NamedTuple):
    chain: Chain
    variants: Ints
    pulse: Callable[[], None]


def _advance(mover: _Mover, start: Distribution, agenda: int, may_drop: float) -> Advanced:
    chain, variants, pulse = mover
    names, keys = chain.transitions.tally_names, start.keys
    pulse()
    certain = keys if agenda == DONE or not len(keys) else certain_ends(chain, keys, agenda, pulse)
    if certain is not None and not any_of(certain == UNCERTAIN):
        return _moved(start, certain, names)
    matrix = _matrix_for(chain, agenda, len(keys))
    places = matrix.places(chain, keys)
    chances, dropped, tallied = matrix.push(chain, places, start.chances, variants, may_drop, pulse)
    halted, tallies = matrix.distribution(chances), dict(zip(names, tallied.T, strict=True))
    if matrix not in chain.matrices.get(agenda, ()):
        matrix.stop_growing()

    # Keys are in the order of their agendas, and those that are done come first.
    agendas = chain.agendas_of(halted.keys)
    repeats = distinct_values(agendas[agendas.searchsorted(DONE, "right") :])
    ends = [halted.where(agendas == DONE) if repeats else halted]
    loops: dict[int, _PullBack] = {}
    for waiting in repeats:
        theirs = halted.where(agendas == waiting)
        share = (may_drop - dropped.sum()) / (len(repeats) - len(loops))
        looped = _looped(mover, Distribution(chain.with_agenda(theirs.keys, DONE), theirs.chances), waiting, share)
        loops[waiting] = looped.pull_back
        ends.append(looped.distribution)
        dropped, tallies = dropped + looped.dropped, {name: tallies[name] + looped.tallies[name] for name in names}

    def pull_back(later: Distribution, variants: Ints) -> Distribution:
        values = later.at(matrix.later_keys)
        for waiting, through_loop in loops.items():
            some = where(chain.agendas_of(matrix.later_keys) == waiting)
            values[some] = through_loop(later, variants).at(chain.with_agenda(matrix.later_keys[some], DONE))
        return Distribution(keys, matrix.pull(places, values, variants))

    return Advanced(Distribution.sum(ends), dropped, tallies, pull_back)


def _looped(mover: _Mover, now: Distribution, agenda: int, may_drop: float) -> Advanced:
    """Through each round of the repeat that the agenda starts with, and then through its other steps."""
    chain = mover.chain
    each_round, left, rest = chain.transitions.agendas.loop(agenda)
    dropped, pulls = np.zeros(now.chances.shape[1]), []
    tallies = dict.fromkeys(chain.transitions.tally_names, dropped)
    while left >= 0:
        share = (may_drop - dropped.sum()) / (left + 1)
        part = _advance(mover, now, each_round if left else rest, share)
        # Once everyone is mended or past mending, the other rounds would change nothing either.
        left = 0 if left and _changes_nothing(now, part) else left - 1
        now, dropped = part.distribution, dropped + part.dropped
        tallies = {name: so_far + part.tallies[name] for name, so_far in tallies.items()}
        pulls.append(part.pull_back)

    def pull_back(later: Distribution, variants: Ints) -> Distribution:
        for pull in reversed(pulls):
            later = pull(later, variants)
        return later

    return Advanced(now, dropped, tallies, pull_back)


def _changes_nothing(before: Distribution, part: Advanced) -> bool:
    after = part.distribution
    if not np.array_equal(before.keys, after.keys) or not np.array_equal(before.chances, after.chances):
        return False
    places = np.arange(1, len(after.keys) + 1, dtype=np.float64)[:, None]
    each_stays = np.array_equal(part.pull_back(Distribution(after.keys, places), indices(1)).chances, places)
    return each_stays and not any(map(np.any, part.tallies.values()))


def _moved(start: Distribution, ends: Ints, tallies: Iterable[str]) -> Advanced:
    """With each key taken to its end for certain."""
    keys, nothing = start.keys, np.zeros(start.chances.shape[1])
    after = start if np.array_equal(ends, keys) else Distribution.of(ends, start.chances)
    return Advanced(
        after, nothing, dict.fromkeys(tallies, nothing), lambda later, _: Distribution(keys, later.at(ends))
    )


def _matrix_for(chain: Chain, agenda: int, key_count: int) -> Matrix:
    """One that the agenda has had before, unless each is far too large: a push takes as long as a matrix is large."""
    if agenda not in chain.matrices or not chain.transitions.optimisations.reused_matrices:
        chain.matrices[agenda] = []  # most agendas never come again, so their first matrix is not kept
        return Matrix(agenda)
    chain.trim_matrices()
    kept: list[Matrix] = chain.matrices.setdefault(agenda, [])
    if fitting := [one for one in kept if one.row_count <= _MOST_ROWS_UNUSED * max(key_count, _FEW_KEYS)]:
        return max(fitting, key=lambda matrix: matrix.row_count)
    kept.append(Matrix(agenda))
    return kept[-1]
