"""States that are taken through their steps together, one step at a time."""

import numpy as np

from witsend.core.errors import InvalidInput
from witsend.core.limits import MAX_WORK
from witsend.odds.arrays import Floats, Ints, any_of, indices, where
from witsend.odds.markov.agendas import DONE
from witsend.odds.markov.rows import Rows
from witsend.odds.markov.transitions import Transitions


class Batch:
    def __init__(self, transitions: Transitions, agendas: Ints, rows: Rows, until: int) -> None:
        """A state has no more to do once it is out of play, or reaches a milestone whose bit is in `until`."""
        self.agendas = agendas
        self.rows = rows
        self.reached: Ints = np.zeros(len(agendas), np.int64)
        self.read: Ints = np.zeros(len(agendas), np.int64)
        """The mask of the columns on which all that has happened to each depends."""
        self.was_reset = np.zeros(len(agendas), np.bool_)
        self.tallies: Floats | None = None
        """What the certain steps have added to each, if any of them has."""
        self._transitions = transitions
        self._ending = until | transitions.out_of_play

    def take(self, some: Ints) -> "Batch":
        """These states, which may repeat, with nothing tallied."""
        batch = Batch(self._transitions, self.agendas[some], self.rows.take(some), self._ending)
        batch.reached, batch.read, batch.was_reset = self.reached[some], self.read[some], self.was_reset[some]
        return batch

    def next_roll(self) -> Ints:
        """Take each state on to its next roll, and give the transition of that."""
        self.run_while_certain()
        numbers, read = self._transitions.of(self.agendas, self.rows)
        self.read |= read
        return numbers

    def follow(self, branches: Ints, some: Ints) -> None:
        """Take these states along a branch of their first step."""
        agendas, patches, reached = self._transitions.effects(branches, self.agendas[some])
        if len(changing := where(patches != 0)):
            self._patch(patches[changing], some[changing])
        if any_of(reached):
            self.reached[some] |= reached
        self.agendas[some] = agendas
        if len(ended := where(self.reached[some] & self._ending != 0)):
            self.agendas[some[ended]] = DONE

    def run_while_certain(self) -> None:
        """Take each state on to its next roll, or until it halts."""
        transitions, places = self._transitions, indices(len(self.agendas))
        for _ in range(MAX_WORK):
            places = places.compress(transitions.agendas.goes_on.data[self.agendas[places]])
            if not len(places):
                return
            transitions.pulse()
            rows = self.rows if len(places) == len(self.agendas) else self.rows.take(places)
            numbers, read = transitions.of(self.agendas[places], rows)
            if len(certain := where(transitions.branch_counts.data[numbers] == 1)) < len(places):
                places, numbers, read = places[certain], numbers[certain], read[certain]
            self.read[places] |= read
            self._tally(places, transitions.tallies.data.take(numbers, axis=0))
            self.follow(transitions.first_branches.data[numbers], places)
        raise InvalidInput(f"These rules go on for more than {MAX_WORK:,} steps without a roll.")

    def _patch(self, patches: Ints, some: Ints) -> None:
        transitions, table = self._transitions, self._transitions.patches
        table.apply(patches, self.rows, some)
        self.read[some] |= table.read.data[patches]
        if any_of(resets := table.resets.data[patches]):
            self.was_reset[some] |= resets
        if len(stirred := some.compress(table.written.data[patches] & transitions.inspected != 0)):
            self.reached[stirred] |= transitions.inspect(self.rows.take(stirred))
            self.read[stirred] |= transitions.inspected

    def _tally(self, places: Ints, amounts: Floats) -> None:
        if any_of(amounts != 0):
            self.tallies = np.zeros((len(self.agendas), amounts.shape[1])) if self.tallies is None else self.tallies
            self.tallies[places] += amounts
