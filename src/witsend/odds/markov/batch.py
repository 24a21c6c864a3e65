"""States that are taken through their steps together, as the rows of an array."""

import numpy as np

from witsend.core.errors import InvalidInput
from witsend.core.limits import MAX_WORK
from witsend.odds.arrays import Floats, Ints, any_of, indices, where
from witsend.odds.markov.agendas import DONE
from witsend.odds.markov.transitions import Transitions


class Batch:
    def __init__(self, transitions: Transitions, agendas: Ints, rows: Ints, until: int) -> None:
        """A state has no more to do once it is out of play, or reaches a milestone whose bit is in `until`."""
        self.agendas = agendas
        self.rows = rows
        self.reached: Ints = np.zeros(len(rows), np.int64)
        self.tallies: Floats | None = None
        """What the certain steps have added to each, if any of them has."""
        self._transitions = transitions
        self._ending = until | transitions.out_of_play

    def repeated(self, counts: Ints) -> "Batch":
        """With each state this many times, and nothing tallied."""
        batch = Batch(self._transitions, self.agendas.repeat(counts), self.rows.repeat(counts, axis=0), self._ending)
        batch.reached = self.reached.repeat(counts)
        return batch

    def follow(self, branches: Ints) -> None:
        """Take each state along a branch of its first step."""
        self._follow(branches, slice(None), self.rows)

    def run_while_certain(self) -> None:
        """Take each state on to its next roll, or until it halts."""
        transitions = self._transitions
        places, agendas, rows = indices(len(self.rows)), self.agendas, self.rows
        for _ in range(MAX_WORK):
            if not len(going := where(transitions.agendas.goes_on.data.take(agendas))):
                return
            transitions.pulse()
            if len(going) < len(places):
                places, agendas, rows = places.take(going), agendas.take(going), rows.take(going, axis=0)
            numbers = transitions.of(agendas, rows)
            if len(certain := where(transitions.branch_counts.data.take(numbers) == 1)) < len(places):
                places, rows, numbers = places.take(certain), rows.take(certain, axis=0), numbers.take(certain)
            if any_of(amounts := transitions.tallies.data.take(numbers, axis=0)):
                self.tallies = np.zeros((len(self.rows), amounts.shape[1])) if self.tallies is None else self.tallies
                self.tallies[places] += amounts
            some = slice(None) if rows is self.rows else places
            agendas = self._follow(transitions.first_branches.data.take(numbers), some, rows)
        raise InvalidInput(f"These rules go on for more than {MAX_WORK:,} steps without a roll.")

    def _follow(self, branches: Ints, some: Ints | slice, rows: Ints) -> Ints:
        """`rows` are those of some of the states. Gives the agendas that these have left."""
        agendas, reached, changed = self._transitions.follow(branches, self.agendas[some], rows)
        if any_of(reached):
            agendas[reached & self._ending != 0] = DONE
            self.reached[some] |= reached
        self.agendas[some] = agendas
        if changed and rows is not self.rows:
            self.rows[some] = rows
        return agendas
