"""One character in every run of a simulation."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

from witsend.core.facts import PassedOn
from witsend.core.steps import Steps
from witsend.odds.markov.chain import Chain
from witsend.odds.methods.simulation import sample, seeds_for, uniform
from witsend.odds.story.moves import Keys, Mask, Move, in_play
from witsend.odds.story.results import Chances
from witsend.odds.story.story import Character

Rows = NDArray[np.intp]

_TAKING_PART, _WAITING, _CHANCE = range(3)
_SHARING_PASSES = 3


class Dice(Struct, frozen=True):
    """Random numbers that depend only on a row's run and on labels, and so are the same in every variation."""

    runs: NDArray[np.int64]
    """The number of each run among all those of the simulation."""
    labels: tuple[int, ...]

    def labelled(self, *labels: int) -> "Dice":
        return structs.replace(self, labels=self.labels + labels)

    def seeds(self, rows: Rows, *labels: int) -> NDArray[np.uint64]:
        return seeds_for(self.runs[rows % len(self.runs)], *self.labels, *labels)

    def uniform(self, rows: Rows, *labels: int) -> Chances:
        return uniform(self.seeds(rows, *labels))


class Seat:
    def __init__(
        self, chain: Chain, starts: Sequence[Character], dice: Dice, stop_at: str, pulse: Callable[[], None]
    ) -> None:
        """`starts` has the character as each variation begins."""
        self.chain, self.dice = chain, dice
        self._stop_at, self._pulse, self._runs = stop_at, pulse, len(dice.runs)
        self.keys: Keys = np.repeat([chain.key_of(one.mind, one.reached) for one in starts], self._runs)
        """By row."""
        self.tallies = dict.fromkeys(starts[0].subject.rules.tallies, 0.0)
        """Summed over the runs. They mean nothing if there are several variations."""

    def reached(self, milestone: str, rows: Rows) -> Mask:
        return self.chain.reached(milestone, self.keys[rows])

    def counter(self, name: str, rows: Rows) -> NDArray[np.int64]:
        return self.chain.counter(name, self.keys[rows])

    def in_play(self, rows: Rows) -> Mask:
        return in_play(self.chain, self.keys[rows], self._stop_at)

    def move(self, rows: Rows, move: Move, labels: tuple[int, ...]) -> None:
        if move.when or move.chance < 1:
            taking_part = move.tests_pass(self.chain, self.keys[rows])
            taking_part &= self.dice.uniform(rows, *labels, _CHANCE) < move.chance
            self._advance(rows[~taking_part], move.otherwise, (*labels, _WAITING))
            rows = rows[taking_part]
        self._advance(rows, move.steps, (*labels, _TAKING_PART))

    def collect(self, rows: Rows) -> Iterator[tuple[Mask, tuple[PassedOn, ...]]]:
        """What the character has passed on since this was last asked, each with the rows in which they did."""
        self.keys[rows], which, told = self.chain.collect(self.keys[rows])
        for number in np.unique(which[which > 0]).tolist():
            yield which == number, told[number]

    @staticmethod
    def compact(seats: Sequence["Seat"], rows: Mask) -> None:
        """Let the chain that these seats share forget all states but those of these rows, if it has grown too large."""
        keys = seats[0].chain.compacted(np.concatenate([seat.keys[rows] for seat in seats]))
        for seat, own in zip(seats, np.split(keys, len(seats)), strict=True):
            seat.keys[rows] = own

    def _advance(self, rows: Rows, steps: Steps, labels: tuple[int, ...]) -> None:
        if not steps or not len(rows):
            return
        leaders, copies = self._distinct(rows) if len(self.keys) > self._runs else (rows, [])
        sampled = sample(self.chain, self.keys[leaders], steps, self.dice.seeds(leaders, *labels), self._pulse)
        self.keys[leaders] = sampled.keys
        for followers, their_leaders in copies:
            self.keys[followers] = self.keys[their_leaders]
        for name, added in sampled.tallies.items():
            self.tallies[name] += float(added.sum())

    def _distinct(self, rows: Rows) -> tuple[Rows, list[tuple[Rows, Rows]]]:
        """Rows of one run that are in the same state have the same luck, so one of them can do the work.

        Gives those that do, and pairs of the others with the rows to copy. A few passes find most, with no sorting.
        """
        leaders, copies, leader_of_run = [], [], np.empty(self._runs, np.intp)
        for _ in range(_SHARING_PASSES):
            runs = rows % self._runs
            leader_of_run[runs[::-1]] = rows[::-1]
            theirs = leader_of_run[runs]
            alike = self.keys[rows] == self.keys[theirs]
            leaders.append(rows[rows == theirs])
            copies.append((rows[alike], theirs[alike]))
            rows = rows[~alike]
        return np.concatenate([*leaders, rows]), copies
