"""A milestone's chance, worked out from both ends of a story whose characters are independent.

A story with 16 ways before some place and 8 after it has 128, but needs only 16 columns going forwards to that place
and 8 going backwards. Each pair then meets in a dot product: each state's chance, times its hitting probability.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from witsend.odds.methods.distribution import Distribution
from witsend.odds.story.exact.backwards import WorkedOut, backwards
from witsend.odds.story.exact.forwards import Columns, Forwards, Job
from witsend.odds.story.exact.terms import NotExact
from witsend.odds.story.program import Play, Program, Roll
from witsend.odds.story.results import Chances
from witsend.odds.workings import Workings

MOST_PAIRS = 400_000
"""Of one way from each half, over all variations."""

_LEAST_SHARE_SAVED, _LEAST_WORK_SAVED = 0.4, 100
"""Going backwards needs matrices to stay in memory, and a small story is quick either way."""
_MOST_BYTES_BUILT = 80_000_000
"""Of the second half's matrices, which are all held until the pass backwards."""


class Meeting(NamedTuple):
    """The ways of one character in one variation."""

    earlier: list[int]
    """The nodes at which they end in the first half."""
    weights: list[float]
    """Of those."""
    later: list[int]


class HalvesJob(Struct, frozen=True):
    first: Job
    second: Job
    meetings: list[Meeting]

    @property
    def identity(self) -> object:
        return self.first.identity, self.second.identity, self.meetings


class Met(Struct, frozen=True):
    reached: Chances
    """The chance of the milestone: by meeting, then by earlier way, then by later way."""
    dropped: float


def best_cut(program: Program) -> int | None:
    """The place at which the second half should begin. None if it is better, or only possible, to go one way."""
    if not program.characters_are_independent or program.ways > MOST_PAIRS:
        return None
    cuts, ways_left = possible_cuts(program), np.array(program.ways_by_place)
    plays = np.array([0, *(isinstance(one, Play) for one in program.instructions)]).cumsum()[cuts]
    ways_so_far = ways_left[0] / ways_left[cuts]
    # In columns that go through a Play, up to each cut. The second half is gone through forwards too.
    forwards = np.append(0, (np.diff(plays) * ways_so_far[:-1]).cumsum())
    work = forwards + (forwards[-1] - forwards) / ways_so_far + (plays[-1] - plays) * ways_left[cuts]
    saves_enough = forwards[-1] - work.min() > max(_LEAST_SHARE_SAVED * forwards[-1], _LEAST_WORK_SAVED)
    return cuts[work.argmin()] if saves_enough else None


def possible_cuts(program: Program) -> list[int]:
    """The places that nothing jumps over, with the start and the end."""
    cuts, furthest = [0], 0
    for after, instruction in enumerate(program.instructions, 1):
        furthest = max(furthest, after, *(instruction.targets if isinstance(instruction, Roll) else ()))
        if furthest == after:
            cuts.append(after)
    return cuts


def meet(task: HalvesJob, workings: Workings, report: Callable[[float], None]) -> Met:
    chain, milestone, leaves = task.first.chain(workings), task.first.milestones[0], sorted(task.second.read_at)
    first = Forwards(task.first, chain, lambda share: report(0.5 * share))
    for _ in first.run():
        pass
    arriving = [first.columns.take(meeting.earlier) for meeting in task.meetings]

    second = Forwards(task.second, chain, lambda share: report(0.5 + 0.4 * share), columns_back=len(leaves))
    for root in second.tree.roots:
        second.columns.put([root], _at_its_likeliest(arriving, task.meetings))
    worked_out, most_built = WorkedOut(), chain.matrix_bytes_built + _MOST_BYTES_BUILT
    for batch, done in second.run():
        worked_out.append((batch, done.parts))
        if chain.matrix_bytes_built > most_built:
            raise NotExact

    values = Columns()
    for column, leaf in enumerate(leaves):
        keys = second.columns.holding(leaf).keys
        values.put([column], Distribution(keys, chain.reached(milestone, keys).astype(float)[:, None]))
    for _ in backwards(worked_out, leaves, values):
        report(0.95)

    hitting = (values.take(np.searchsorted(leaves, meeting.later).tolist()) for meeting in task.meetings)
    reached = [(ways.chances.T @ later.at(ways.keys)).ravel() for ways, later in zip(arriving, hitting, strict=True)]
    return Met(np.concatenate(reached).clip(0.0, 1.0), first.dropped + second.dropped)


def _at_its_likeliest(arriving: list[Distribution], meetings: list[Meeting]) -> Distribution:
    """Each state with the highest chance that it has in any meeting.

    Going forwards from that builds every row of a matrix that a meeting needs, and drops no less than any of them does.
    """
    by_meeting = Distribution.beside(
        [
            Distribution(ways.keys, ways.chances @ np.array(meeting.weights)[:, None])
            for ways, meeting in zip(arriving, meetings, strict=True)
        ]
    )
    return Distribution(by_meeting.keys, by_meeting.chances.max(axis=1, keepdims=True))
