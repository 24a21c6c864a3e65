"""Moving a distribution of minds through steps. The exact odds and the simulation differ only in how they move it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from witsend.core.steps import Mind, Repeat, Steps
from witsend.odds.agendas import Agenda, is_long_repeat
from witsend.odds.graph import Graph
from witsend.odds.numbering import Chances, Numbers, pick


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


def within_budget(graph: Graph, budget: int, pulse: Callable[[], None]) -> Callable[[], None]:
    def check() -> None:
        pulse()
        if graph.size > budget:
            raise TooManyStates

    return check


class Flow(ABC):
    def __init__(self, graph: Graph, pulse: Callable[[], None]) -> None:
        self.graph = graph
        self.pulse = pulse
        """Called often, and only where it is safe for it to raise."""
        self.tallies = dict.fromkeys(graph.row_tallies, 0.0)
        self.dropped = 0.0
        self._rounds_left = 1
        """How often the long repeats that are under way have still to go round."""
        self._eventful = 0
        """Goes up whenever, in a long repeat, dice are rolled or something is tallied."""

    @abstractmethod
    def start(self, mind: Mind) -> Crowd: ...

    @abstractmethod
    def begin_scene(self, crowd: Crowd, share: float) -> Crowd:
        """Get ready for a scene that is this share of the whole."""

    @abstractmethod
    def divide(self, crowd: Crowd, chance: float) -> tuple[Crowd, Crowd]:
        """Those to whom something of this chance happens, and the others."""

    @abstractmethod
    def _move(self, crowd: Crowd) -> Crowd:
        """Take everyone from their node to a later one."""

    def gather(self, crowds: Sequence[Crowd]) -> Crowd:
        if len(crowds) == 1:
            return crowds[0]
        return Crowd(*map(np.concatenate, zip(NOBODY, *crowds, strict=True)))

    def advance(self, crowd: Crowd, steps: Steps) -> Crowd:
        """The crowd after these steps and all that follow from them. Its keys hold minds, before and after."""
        if not steps or not len(crowd.keys):
            return crowd
        agendas = self.graph.agendas
        waiting = {agendas.of(steps): [crowd]}
        while agenda := next((agenda for agenda in waiting if agenda is not agendas.done), None):
            crowd, first = self.gather(waiting.pop(agenda)), agenda.steps[0]
            if isinstance(first, Repeat) and is_long_repeat(first):
                waiting.setdefault(agenda.rest, []).append(self._repeat(crowd, first))
                continue
            now = tuple(takewhile(lambda step: not is_long_repeat(step), agenda.steps))
            later = agendas.of(agenda.steps[len(now) :])
            for left, halted in self._run(crowd, agendas.of(now)):
                waiting.setdefault(agendas.join(left, later), []).append(halted)
        return self.gather(waiting.get(agendas.done, []))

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

    def _run(self, crowd: Crowd, agenda: Agenda) -> Iterator[tuple[Agenda, Crowd]]:
        """Follow the rows until everyone halts, and sort them by what they have left to do."""
        graph = self.graph
        crowd = self._until_halted(self._rekeyed(crowd, graph.entries(crowd.keys >> graph.shift, agenda)), agenda)
        minds, agendas = graph.halted(crowd.keys >> graph.shift)
        crowd = self._rekeyed(crowd, minds)
        if not agendas.any():
            yield graph.agendas.done, crowd
            return
        for number in sorted(set(agendas.tolist())):
            yield graph.agendas.numbered[number], crowd.part(agendas == number)

    def _until_halted(self, crowd: Crowd, agenda: Agenda) -> Crowd:
        """Move a crowd that is setting out on the agenda. Its keys hold nodes, before and after."""
        halted: list[Crowd] = []
        while True:
            self.pulse()
            halts = pick(self.graph.row_lengths, crowd.keys >> self.graph.shift) == 0
            if halts.all():
                return self.gather([*halted, crowd])
            if halts.any():
                halted.append(crowd.part(halts))
                crowd = crowd.part(~halts)
            crowd = self._move(crowd)

    def _rekeyed(self, crowd: Crowd, numbers: Numbers) -> Crowd:
        return Crowd(numbers << self.graph.shift | crowd.keys & self.graph.milestone_mask, crowd.chances)

    def _count(self, nodes: Numbers, lengths: Numbers, chances: Chances) -> None:
        """Take note of what happens on these nodes' rows."""
        if self._rounds_left > 1:
            self._eventful += bool(chances.any(where=lengths > 1))
        for name, amounts in self.graph.row_tallies.items():
            if added := float((pick(amounts, nodes) * chances).sum()):
                self.tallies[name] += added
                self._eventful += 1


def _alike(one: Crowd, other: Crowd) -> bool:
    in_order = one.at(one.keys.argsort()), other.at(other.keys.argsort())
    return all(map(np.array_equal, *in_order))
