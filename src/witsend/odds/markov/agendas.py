"""Numbering the sequences of steps that wait to be run."""

import numpy as np

from witsend.core.steps import Mind, Outcome, Repeat, Step, Steps
from witsend.odds.arrays import GrowingArray, Numbering
from witsend.odds.hashing import Memo, paired, unpaired
from witsend.odds.tracing.tracer import is_blind

DONE = 0
"""The agenda with no steps."""


class _Stay(Step, frozen=True):
    """What an agenda that halts does instead of its first step."""

    def run(self, turn: object, mind: Mind) -> Outcome[Mind]:
        return Outcome(mind)


class Agendas:
    """An agenda is a step and the agenda that follows it. Equal sequences have the same number."""

    def __init__(self, looped_repeats: bool) -> None:
        self.steps: Numbering[Step] = Numbering(_Stay())
        self.joined = Memo(self._join)
        """By a pair of agendas: the one and then the other."""
        self._looped_repeats = looped_repeats
        self._numbers: Numbering[tuple[int, int]] = Numbering((0, DONE))
        # By agenda.
        self.first_steps, self.rests = GrowingArray(np.int64), GrowingArray(np.int64)
        self.halts = GrowingArray(np.bool_)
        """It is done, or starts with a repeat. Agendas that counted down a year's days would be new each day."""
        self.goes_on = GrowingArray(np.bool_)
        """It neither halts nor starts with a `Chance`."""
        self._list(0, DONE, halts=True)

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return 300 * len(self.steps) + 200 * len(self._numbers) + 100 * len(self.joined)

    def number(self, steps: Steps) -> int:
        agenda = DONE
        for step in reversed(steps):
            agenda = self._before(self.steps[step], agenda)
        return agenda

    def loop(self, agenda: int) -> tuple[int, int, int]:
        """For one that starts with a repeat: the agenda of each round, their count, and the agenda after them."""
        step, rest = self._numbers.things[agenda]
        repeat = self.steps.things[step]
        assert isinstance(repeat, Repeat)
        return self.number(repeat.steps), repeat.times, rest

    def _join(self, pair: int) -> int:
        first, then = unpaired(pair)
        if first == DONE:
            return then
        step, rest = self._numbers.things[first]
        return self._before(step, self.joined[paired(rest, then)])

    def _before(self, step_number: int, rest: int) -> int:
        agenda = self._numbers[step_number, rest]
        if agenda == self.rests.length:
            step = self.steps.things[step_number]
            self._list(step_number, rest, halts=self._looped_repeats and type(step) is Repeat and step.times > 1)
        return agenda

    def _list(self, step_number: int, rest: int, *, halts: bool) -> None:
        self.first_steps.append(0 if halts else step_number)
        self.rests.append(self.rests.length if halts else rest)
        self.halts.append(halts)
        self.goes_on.append(not halts and not is_blind(self.steps.things[step_number]))
