"""Numbering the sequences of steps that wait to be run."""

from array import array

from witsend.core.steps import Chance, Repeat, Step, Steps
from witsend.odds.numbering import STRIDE, Register

Agenda = int
DONE = 0
"""The agenda with no steps."""

_LONG_REPEAT = 8


def is_long_repeat(step: Step) -> bool:
    return type(step) is Repeat and step.times >= _LONG_REPEAT


class Agendas:
    """An agenda is a step and the agenda that follows it. Equal sequences have the same number."""

    def __init__(self) -> None:
        self.steps: Register[Step] = Register(Step())
        self._known: dict[int, Agenda] = {}
        # By agenda.
        self.firsts, self.rests = array("q", [0]), array("q", [DONE])
        self.blind = array("b", [False])
        """Its first step is a `Chance`."""
        self.halts = array("b", [True])
        """It is done, or has a long repeat. Agendas that counted down a year's days would be new each day."""

    def __len__(self) -> int:
        return len(self.rests)

    def of(self, steps: Steps) -> Agenda:
        agenda = DONE
        for step in reversed(steps):
            agenda = self._before(self.steps[step], agenda)
        return agenda

    def join(self, first: Agenda, then: Agenda) -> Agenda:
        return self._before(self.firsts[first], self.join(self.rests[first], then)) if first else then

    def first_step(self, agenda: Agenda) -> Step:
        return self.steps.things[self.firsts[agenda]]

    def steps_of(self, agenda: Agenda) -> Steps:
        return (self.first_step(agenda), *self.steps_of(self.rests[agenda])) if agenda else ()

    def _before(self, step_number: int, rest: Agenda) -> Agenda:
        agenda = self._known.get(code := step_number * STRIDE + rest)
        if agenda is None:
            agenda, step = len(self.rests), self.steps.things[step_number]
            self._known[code] = agenda
            self.firsts.append(step_number)
            self.rests.append(rest)
            self.blind.append(isinstance(step, Chance))
            self.halts.append(is_long_repeat(step) or (rest != DONE and self.halts[rest]))
        return agenda
