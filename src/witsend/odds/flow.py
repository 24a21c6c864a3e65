"""Moving a distribution of minds through steps. The exact odds and the simulation differ only in how they move it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind, Repeat, Steps
from witsend.odds.agendas import DONE, Agenda, Agendas, is_long_repeat
from witsend.odds.numbering import Chances, Numbers


class Crowd(NamedTuple):
    """The ways that one character might be: a key and a chance for each."""

    keys: Numbers
    chances: Chances

    def part(self, which: NDArray[np.bool_]) -> "Crowd":
        return self.at(which.nonzero()[0])

    def at(self, places: Numbers) -> "Crowd":
        return Crowd(self.keys.take(places), self.chances.take(places))


NOBODY = Crowd(np.empty(0, np.int64), np.empty(0))


class TooManyStates(Exception):
    """The rows would not fit in the memory budget."""


class Flow(ABC):
    def __init__(self, rules: AnyRuleSet, pulse: Callable[[], None]) -> None:
        self.milestone_mask = (1 << len(rules.milestones)) - 1
        self.pulse = pulse
        """Called often, and only where it is safe for it to raise."""
        self.tallies = dict.fromkeys(rules.tallies, 0.0)
        self._rounds_left = 1
        """How often the long repeats that are under way have still to go round."""
        self._eventful = 0
        """Goes up whenever, in a long repeat, dice are rolled or something is tallied."""

    @property
    @abstractmethod
    def agendas(self) -> Agendas: ...

    @abstractmethod
    def start(self, mind: Mind) -> Crowd: ...

    @abstractmethod
    def begin_scene(self, crowd: Crowd, share: float) -> Crowd:
        """Get ready for a scene that is this share of the whole."""

    @abstractmethod
    def divide(self, crowd: Crowd, chance: float) -> tuple[Crowd, Crowd]:
        """Those to whom something of this chance happens, and the others."""

    @abstractmethod
    def counter(self, name: str, crowd: Crowd) -> Numbers:
        """Its value for each of the crowd's keys."""

    @abstractmethod
    def _run(self, crowd: Crowd, agenda: Agenda) -> tuple[Crowd, Numbers]:
        """Go on until everyone halts. Also gives the agenda that each has left."""

    def gather(self, crowds: Sequence[Crowd]) -> Crowd:
        if len(crowds) == 1:
            return crowds[0]
        return Crowd(*map(np.concatenate, zip(NOBODY, *crowds, strict=True)))

    def advance(self, crowd: Crowd, steps: Steps) -> Crowd:
        """The crowd after these steps and all that follow from them. Its keys hold minds, before and after."""
        if not steps or not len(crowd.keys):
            return crowd
        agendas = self.agendas
        waiting = {agendas.of(steps): [crowd]}
        while agenda := next((agenda for agenda in waiting if agenda != DONE), None):
            crowd, steps = self.gather(waiting.pop(agenda)), agendas.steps_of(agenda)
            if isinstance(first := steps[0], Repeat) and is_long_repeat(first):
                waiting.setdefault(agendas.rests[agenda], []).append(self._repeat(crowd, first))
                continue
            now = tuple(takewhile(lambda step: not is_long_repeat(step), steps))
            later = agendas.of(steps[len(now) :])
            for left, halted in _sorted_by_agenda(*self._run(crowd, agendas.of(now))):
                waiting.setdefault(agendas.join(left, later), []).append(halted)
        return self.gather(waiting.get(DONE, []))

    def _repeat(self, crowd: Crowd, repeat: Repeat) -> Crowd:
        outer = self._rounds_left
        for left in range(repeat.times, 0, -1):
            self._rounds_left = outer * left
            before, eventful = crowd, self._eventful
            crowd = self.advance(crowd, repeat.steps)
            if self._eventful == eventful and _alike(before, crowd):
                break  # everyone is mended or past mending, so the other rounds would change nothing either
        self._rounds_left = outer
        return crowd

    def _tally(self, name: str, added: float) -> None:
        self.tallies[name] += added
        self._eventful += bool(added)


def _sorted_by_agenda(crowd: Crowd, agendas: Numbers) -> Iterator[tuple[Agenda, Crowd]]:
    if not agendas.any():
        yield DONE, crowd
        return
    for agenda in sorted(set(agendas.tolist())):
        yield agenda, crowd.part(agendas == agenda)


def _alike(one: Crowd, other: Crowd) -> bool:
    in_order = one.at(one.keys.argsort()), other.at(other.keys.argsort())
    return all(map(np.array_equal, *in_order))
