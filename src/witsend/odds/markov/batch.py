"""States that are taken through their steps together."""

import numpy as np

from witsend.core.errors import InvalidInput
from witsend.core.limits import MAX_WORK
from witsend.odds.arrays import Floats, Ints, any_of, indices, where
from witsend.odds.hashing import paired, representatives
from witsend.odds.markov.agendas import DONE
from witsend.odds.markov.minds import Minds
from witsend.odds.markov.transitions import Transitions

_WORTH_MERGING = 4_000
"""Among fewer states, looking for those that have become equal costs more than it saves."""


class Batch:
    def __init__(self, transitions: Transitions, all_minds: Minds, agendas: Ints, minds: Ints, until: int) -> None:
        """A state has no more to do once it is out of play, or reaches a milestone whose bit is in `until`."""
        self.agendas = agendas
        self.minds = minds
        self.reached: Ints = np.zeros(len(minds), np.int64)
        self.tallies: Floats | None = None
        """What the certain steps have added to each, if any of them has."""
        self._transitions, self._all_minds = transitions, all_minds
        self._ending = until | transitions.out_of_play

    def next_transitions(self) -> Ints:
        return self._transitions.of(self.agendas, self._all_minds.rows.data, self.minds)

    def repeated(self, counts: Ints) -> "Batch":
        """With each state this many times, and nothing tallied."""
        batch = self._another(self.agendas.repeat(counts), self.minds.repeat(counts))
        batch.reached = self.reached.repeat(counts)
        return batch

    def follow(self, branches: Ints, some: Ints | slice = slice(None)) -> bool:
        """Take these states along a branch of their first step. Gives whether that changed any mind."""
        agendas, patches, reached = self._transitions.effects(branches, self.agendas[some])
        if changes := any_of(patches):
            self.minds[some] = minds = self._all_minds.patched(self.minds[some], patches)
            reached |= self._all_minds.bits.data.take(minds)
        if any_of(reached):
            agendas[reached & self._ending != 0] = DONE
            self.reached[some] |= reached
        self.agendas[some] = agendas
        return changes

    def run_while_certain(self, *, some_are_equal: bool = False) -> None:
        """Take each state on to its next roll, or until it halts."""
        transitions, places, changed = self._transitions, indices(len(self.minds)), some_are_equal
        for _ in range(MAX_WORK):
            places = places[transitions.agendas.goes_on.data.take(self.agendas.take(places))]
            if not len(places):
                return
            if changed and len(places) >= _WORTH_MERGING and self._ran_merged(places):
                return
            transitions.pulse()
            numbers = transitions.of(self.agendas.take(places), self._all_minds.rows.data, self.minds.take(places))
            if len(certain := where(transitions.branch_counts.data.take(numbers) == 1)) < len(places):
                places, numbers = places.take(certain), numbers.take(certain)
            self._tally(places, transitions.tallies.data.take(numbers, axis=0))
            everyone = len(places) == len(self.minds)
            changed = self.follow(transitions.first_branches.data.take(numbers), slice(None) if everyone else places)
        raise InvalidInput(f"These rules go on for more than {MAX_WORK:,} steps without a roll.")

    def _ran_merged(self, places: Ints) -> bool:
        """Run these states with each distinct one only once, unless most of them are distinct."""
        agendas, minds = self.agendas.take(places), self.minds.take(places)
        distinct, which = representatives(paired(agendas, minds))
        if 3 * len(distinct) > 2 * len(places):
            return False
        merged = self._another(agendas.take(distinct), minds.take(distinct))
        merged.run_while_certain()
        self.agendas[places], self.minds[places] = merged.agendas.take(which), merged.minds.take(which)
        self.reached[places] |= merged.reached.take(which)
        if merged.tallies is not None:
            self._tally(places, merged.tallies.take(which, axis=0))
        return True

    def _tally(self, places: Ints, amounts: Floats) -> None:
        if any_of(amounts):
            self.tallies = np.zeros((len(self.minds), amounts.shape[1])) if self.tallies is None else self.tallies
            self.tallies[places] += amounts

    def _another(self, agendas: Ints, minds: Ints) -> "Batch":
        return Batch(self._transitions, self._all_minds, agendas, minds, self._ending)
