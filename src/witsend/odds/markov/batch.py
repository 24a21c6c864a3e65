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
        self._transitions = transitions
        self._ending = until | transitions.out_of_play

    def take(self, some: Ints) -> "Batch":
        """These states, which may repeat."""
        batch = Batch(self._transitions, self.agendas[some], self.rows.take(some), self._ending)
        batch.reached, batch.read, batch.was_reset = self.reached[some], self.read[some], self.was_reset[some]
        return batch

    def up_to_next_roll(self) -> tuple[Ints, Floats]:
        """Take each state there. Gives the roll's transition, and what it and the steps before it tally on average."""
        transitions = self._transitions
        tallies = np.zeros((len(self.agendas), len(transitions.tally_names)))
        self._run_while_certain(tallies)
        numbers, read = transitions.of(self.agendas, self.rows)
        self.read |= read
        return numbers, tallies + transitions.tallies.data.take(numbers, axis=0)

    def roll(self, branches: Ints) -> None:
        """Take each state along a branch of its roll, and on until it halts or a step would roll or tally."""
        self._follow(branches, indices(len(branches)))
        self._run_while_certain(None)

    def _run_while_certain(self, tallies: Floats | None) -> None:
        transitions, places = self._transitions, indices(len(self.agendas))
        for _ in range(MAX_WORK):
            places = places.compress(transitions.agendas.goes_on.data[self.agendas[places]])
            if not len(places):
                return
            transitions.pulse()
            rows = self.rows if len(places) == len(self.agendas) else self.rows.take(places)
            numbers, read = transitions.of(self.agendas[places], rows)
            going = transitions.is_uneventful.data[numbers]
            if tallies is not None and len(tallying := where((transitions.branch_counts.data[numbers] == 1) & ~going)):
                tallies[places[tallying]] += transitions.tallies.data[numbers[tallying]]
                going[tallying] = True
            if len(some := where(going)) < len(places):
                places, numbers, read = places[some], numbers[some], read[some]
            self.read[places] |= read
            self._follow(transitions.first_branches.data[numbers], places)
        raise InvalidInput(f"These rules go on for more than {MAX_WORK:,} steps without a roll.")

    def _follow(self, branches: Ints, some: Ints) -> None:
        agendas, patches, reached = self._transitions.effects(branches, self.agendas[some])
        self.agendas[some] = agendas
        if len(changing := where(patches != 0)):
            self._patch(patches[changing], some[changing])
        if len(reaching := where(reached != 0)):
            self._reach(reached[reaching], some[reaching])

    def _patch(self, patches: Ints, some: Ints) -> None:
        transitions, table = self._transitions, self._transitions.patches
        table.apply(patches, self.rows, some)
        self.read[some] |= table.read.data[patches]
        if any_of(resets := table.resets.data[patches]):
            self.was_reset[some] |= resets
        if len(changed := some.compress(table.written.data[patches] & transitions.inspected != 0)):
            self._reach(transitions.inspect(self.rows.take(changed)), changed)
            self.read[changed] |= transitions.inspected

    def _reach(self, bits: Ints, some: Ints) -> None:
        self.reached[some] |= bits
        self.agendas[some.compress(bits & self._ending != 0)] = DONE
