"""The exact odds: every branch is followed, except the least likely, whose total chance is counted."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from witsend.core.steps import Repeat, Steps
from witsend.odds.arrays import Floats, Ints, where
from witsend.odds.markov.agendas import DONE
from witsend.odds.markov.chain import Chain
from witsend.odds.methods.distribution import Distribution
from witsend.odds.methods.matrix import Matrix, Pushed, TooManyStates, matrix_of

__all__ = ["TOLERANCE", "Advanced", "TooManyStates", "advance"]

TOLERANCE = 1e-6
"""The most that a forecast may drop."""

_KEYS_WORTH_KEEPING = 200


class _Loop(NamedTuple):
    """What became of those who halted at one repeat."""

    places: Ints
    """Among the later keys of the matrix."""
    keys: Ints
    """As they set out on its first round."""
    parts: list["Advanced"]
    """Each round, and then the rest of their agenda."""


class Advanced(NamedTuple):
    distribution: Distribution
    dropped: Floats
    """By column."""
    tallies: dict[str, Floats]
    """What was added to each, by column."""
    keys: Ints
    """Those that went in."""
    matrix: Matrix | None = None
    loops: tuple[_Loop, ...] = ()

    def pull_back(self, later: Distribution) -> Distribution:
        """The expected value of each key that went in, given that of each key afterwards, or 0 if it is left out.

        With 1 for the keys that have reached a milestone, these are the hitting probabilities of that milestone.
        """
        if self.matrix is None:
            return Distribution(self.keys, later.at(self.keys))
        values = later.at(self.matrix.later_keys)
        for loop in self.loops:
            theirs = later
            for part in reversed(loop.parts):
                theirs = part.pull_back(theirs)
            values[loop.places] = theirs.at(loop.keys)
        return Distribution(self.keys, Distribution(self.matrix.keys, self.matrix.pull(values)).at(self.keys))


def advance(
    chain: Chain, distribution: Distribution, steps: Steps, may_drop: float, pulse: Callable[[], None] = lambda: None
) -> Advanced:
    """The distribution after these steps and all that follow from them. `may_drop` is for all columns together.

    `pulse` is called often, and only where it is safe for it to raise.
    """
    return _advance(chain, distribution, chain.transitions.agendas.number(steps), may_drop, pulse)


def _advance(chain: Chain, start: Distribution, agenda: int, may_drop: float, pulse: Callable[[], None]) -> Advanced:
    names, nothing = chain.transitions.tally_names, np.zeros(start.chances.shape[1])
    if agenda == DONE or not len(start.keys):
        return Advanced(start, nothing, dict.fromkeys(names, nothing), start.keys)
    matrix, (halted, dropped, tallied) = _pushed(chain, start, agenda, may_drop, pulse)
    tallies, loops = dict(zip(names, tallied.T, strict=True)), []
    agendas = chain.agendas.data.take(halted.keys >> chain.shift)
    ends = [halted.where((agendas == DONE) & halted.chances.any(axis=1))]
    repeats = sorted({*agendas[agendas != DONE].tolist()})
    for done, waiting in enumerate(repeats):
        places = where(agendas == waiting)
        keys = chain.with_agenda(halted.keys.take(places), DONE)
        share = (may_drop - dropped.sum()) / (len(repeats) - done)
        parts = _looped(chain, Distribution.of(keys, halted.chances.take(places, axis=0)), waiting, share, pulse)
        loops.append(_Loop(places, keys, parts))
        ends.append(parts[-1].distribution)
        dropped = dropped + sum(part.dropped for part in parts)
        tallies = {name: tallies[name] + sum(part.tallies[name] for part in parts) for name in names}
    return Advanced(Distribution.sum(ends), dropped, tallies, start.keys, matrix, tuple(loops))


def _looped(chain: Chain, now: Distribution, agenda: int, may_drop: float, pulse: Callable[[], None]) -> list[Advanced]:
    """Each round of the repeat that the agenda starts with, and then its other steps."""
    repeat, rest = chain.transitions.agendas.split(agenda)
    assert isinstance(repeat, Repeat)
    each_round, parts = chain.transitions.agendas.number(repeat.steps), []
    for left in range(repeat.times, 0, -1):
        part = _advance(chain, now, each_round, may_drop / (left + (rest != DONE)), pulse)
        if _changes_nothing(now, part):
            break  # everyone is mended or past mending, so the other rounds would change nothing either
        now, may_drop = part.distribution, may_drop - part.dropped.sum()
        parts.append(part._replace(distribution=Distribution(now.keys, np.empty((0, 0)))))  # a year of them is large
    return [*parts, _advance(chain, now, rest, may_drop, pulse)]


def _changes_nothing(before: Distribution, part: Advanced) -> bool:
    after = part.distribution
    if not np.array_equal(before.keys, after.keys) or not np.array_equal(before.chances, after.chances):
        return False
    places = np.arange(1, len(after.keys) + 1, dtype=np.float64)[:, None]
    each_stays = np.array_equal(part.pull_back(Distribution(after.keys, places)).chances, places)
    return each_stays and not any(map(np.any, part.tallies.values()))


def _pushed(
    chain: Chain, start: Distribution, agenda: int, may_drop: float, pulse: Callable[[], None]
) -> tuple[Matrix, Pushed]:
    """Through the matrix that the agenda had last time, if that drops little enough, or else through a new one."""
    if matrix := chain.matrices.pop(agenda, None):
        pulse()
        chances = start.at(matrix.keys)
        outside = start.chances[matrix.keys.take(matrix.keys.searchsorted(start.keys), mode="clip") != start.keys]
        if outside.sum() <= may_drop:
            pushed = matrix.push(chances)
            if (dropped := pushed.dropped + outside.sum(axis=0)).sum() <= may_drop:
                chain.matrices[agenda] = matrix
                return matrix, pushed._replace(dropped=dropped)
    matrix = matrix_of(chain, agenda, start.keys, start.chances.sum(axis=1), may_drop, pulse)
    if chain.transitions.optimisations.reused_matrices and len(start.keys) >= _KEYS_WORTH_KEEPING:
        chain.matrices[agenda] = matrix
    return matrix, matrix.push(start.chances)
