"""Dividing a simulation into jobs. A run's dice depend on its number and seat alone, so no figure depends on how."""

import math
from collections.abc import Callable, Sequence

from msgspec import Struct

from witsend.odds.story.program import Program
from witsend.odds.story.simulation.runs import SimulatedParties
from witsend.odds.story.walk import Variation
from witsend.odds.story.work import Difficulty
from witsend.odds.workings import Workings

_MOST_KEYS = 500_000
"""That a batch holds at once: runs times variations times characters."""
_MOST_RUNS = 100_000
_WORK_BY_DIFFICULTY = 0.4
"""The power of a character's likely states that their runs cost, roughly."""


class Batch(Struct, frozen=True):
    program: Program
    variations: Sequence[Variation]
    runs: range
    seats: Sequence[int]
    """All of them, unless the characters are independent."""
    seed: int = 0

    @property
    def identity(self) -> object:
        """It leaves out the characters in other seats."""
        variations = [([one.party[seat] for seat in self.seats], one.changes) for one in self.variations]
        return self.seats, self.runs, self.seed, variations, self.program

    def parties(self, workings: Workings, report: Callable[[float], None], until: str = "") -> SimulatedParties:
        keep = tuple(sorted(self.program.milestones_read)) if until else ()
        chain = workings.chain(self.variations[0].party[self.seats[0]].subject, until=until, keep=keep)
        return SimulatedParties(self.program, self.variations, chain, self.seats, self.runs, self.seed, report)


def shares_of_runs(runs: int, keys_per_run: int, at_least: int = 1) -> list[range]:
    most = max(1, min(_MOST_RUNS, _MOST_KEYS // keys_per_run))
    each = math.ceil(runs / max(at_least, math.ceil(runs / most)))
    return [range(start, min(runs, start + each)) for start in range(0, runs, each)]


def shares_of_seats(program: Program, wanted: int, difficulty: Difficulty) -> list[list[int]]:
    """Most of the work is meeting a character's states, so it is better to give each core characters than runs."""
    if not program.characters_are_independent:
        return [[*range(len(difficulty))]]
    groups: list[list[int]] = [[] for _ in difficulty[:wanted]]
    for seat in sorted(range(len(difficulty)), key=lambda seat: -difficulty[seat]):
        min(groups, key=lambda group: sum(difficulty[one] ** _WORK_BY_DIFFICULTY for one in group)).append(seat)
    return [*filter(None, map(sorted, groups))]
