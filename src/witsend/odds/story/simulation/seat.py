"""One character in every run of a simulation."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

from witsend.core.facts import PassedOn
from witsend.core.steps import Steps
from witsend.odds.arrays import Ints, distinct_values
from witsend.odds.hashing import representatives
from witsend.odds.markov.chain import UNCERTAIN, Chain
from witsend.odds.methods.certain import certain_ends
from witsend.odds.methods.simulation import Group, Seeds, sample_together, seeds_for, uniform
from witsend.odds.story.moves import Keys, Mask, Move, in_play
from witsend.odds.story.results import Chances
from witsend.odds.story.story import Character

Rows = NDArray[np.intp]

_TAKING_PART, _WAITING, _CHANCE = range(3)


class Dice(Struct, frozen=True):
    """Random numbers that depend only on a row's run and on labels, and so are the same in every variation."""

    runs: Ints
    """For each row, the number of its run among all those of the simulation."""
    labels: tuple[int, ...]

    def labelled(self, *labels: int) -> "Dice":
        return structs.replace(self, labels=self.labels + labels)

    def seeds(self, rows: Rows, *labels: int) -> Seeds:
        return seeds_for(self.runs[rows], *self.labels, *labels)

    def uniform(self, rows: Rows, *labels: int) -> Chances:
        return uniform(self.seeds(rows, *labels))


class Leg(NamedTuple):
    """Some rows of one seat, and the steps that they are to go through."""

    seat: "Seat"
    rows: Rows
    steps: Steps
    variant: int
    labels: tuple[int, ...]


class Seat:
    def __init__(self, number: int, chain: Chain, starts: Sequence[Character], dice: Dice, stop_at: str) -> None:
        """`starts` has the character as each variation begins. All seats share the chain."""
        self.number, self.chain, self.dice = number, chain, dice.labelled(number)
        self.runs = len(dice.runs) // len(starts)
        self._stop_at = stop_at
        first_keys = [chain.key_of(one.mind, one.reached, one.subject.setting.sheet) for one in starts]
        self.keys: Keys = np.array(first_keys, np.int64).repeat(self.runs)
        """By row."""
        self.tallies = dict.fromkeys(starts[0].subject.rules.tallies, 0.0)
        """Summed over the runs. They mean nothing if there are several variations."""

    def reached(self, milestone: str, rows: Rows) -> Mask:
        return self.chain.reached(milestone, self.keys[rows])

    def counter(self, name: str, rows: Rows) -> Ints:
        return self.chain.counter(name, self.keys[rows])

    def in_play(self, rows: Rows) -> Mask:
        return in_play(self.chain, self.keys[rows], self._stop_at)

    def legs(self, rows: Rows, move: Move, labels: tuple[int, ...]) -> Iterator[Leg]:
        if move.when or move.chance < 1:
            taking_part = move.tests_pass(self.chain, self.keys[rows])
            if move.chance < 1:
                taking_part &= self.dice.uniform(rows, *labels, _CHANCE) < move.chance
            yield Leg(self, rows.compress(~taking_part), move.otherwise, move.variant, (*labels, _WAITING))
            rows = rows.compress(taking_part)
        yield Leg(self, rows, move.steps, move.variant, (*labels, _TAKING_PART))

    def collect(self, rows: Rows) -> Iterator[tuple[Mask, tuple[PassedOn, ...]]]:
        """What the character has passed on since this was last asked, each with the rows in which they did."""
        self.keys[rows], which, told = self.chain.collect(self.keys[rows])
        for number in distinct_values(which[which > 0]):
            yield which == number, told[number]


def advance(legs: Sequence[Leg], pulse: Callable[[], None]) -> None:
    """All in one pass, so no two may have a row of one seat in common."""
    legs = _left_to_roll([leg for leg in legs if leg.steps and len(leg.rows)], pulse)
    if not legs:
        return
    groups, sharing = [], []
    for seat, rows, steps, variant, labels in legs:
        keys, seeds, which = seat.keys[rows], seat.dice.seeds(rows, *labels), None
        if len(rows) > seat.runs:  # rows of one run that are in one state have the same luck, so one can do the work
            chosen, which = representatives(keys ^ seeds.view(np.int64))
            keys, seeds = keys[chosen], seeds[chosen]
        groups.append(Group(keys, steps, seeds, variant))
        sharing.append(which)
    results = sample_together(legs[0].seat.chain, groups, pulse)
    for (seat, rows, *_), which, sampled in zip(legs, sharing, results, strict=True):
        seat.keys[rows] = sampled.keys if which is None else sampled.keys[which]
        for name, added in sampled.tallies.items():
            seat.tallies[name] += float(added.sum())


def _left_to_roll(legs: Sequence[Leg], pulse: Callable[[], None]) -> Sequence[Leg]:
    """The other rows are advanced at once. Half of all moves are gaps, in which few characters need dice."""
    if not legs or any(leg.steps is not legs[0].steps for leg in legs):
        return legs
    chain, keys = legs[0].seat.chain, np.concatenate([leg.seat.keys[leg.rows] for leg in legs])
    if (ends := certain_ends(chain, keys, chain.transitions.agendas.number(legs[0].steps), pulse)) is None:
        return legs
    uncertain, left, first = ends == UNCERTAIN, [], 0
    np.copyto(ends, keys, where=uncertain)
    for leg in legs:
        theirs = slice(first, first := first + len(leg.rows))
        leg.seat.keys[leg.rows] = ends[theirs]
        if len(rolling := leg.rows.compress(uncertain[theirs])):
            left.append(leg._replace(rows=rolling))
    return left


def compact(seats: Sequence[Seat], rows: Mask) -> None:
    """Let the chain forget all minds but those of these rows, if it has grown too large."""
    if seats[0].chain.is_full:
        keys = seats[0].chain.compacted(np.concatenate([seat.keys[rows] for seat in seats]))
        for seat, own in zip(seats, np.split(keys, len(seats)), strict=True):
            seat.keys[rows] = own
