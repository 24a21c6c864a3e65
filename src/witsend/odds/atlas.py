"""The routes of one character, looked up for whole arrays of runs, and kept so that none is worked out twice."""

from collections.abc import Callable

import numpy as np

from witsend.odds.memo import Memo
from witsend.odds.numbering import Numbers, pick
from witsend.odds.routes import Routes
from witsend.odds.turns import Assumptions, Subject

MEMORY_BUDGET = 160_000_000

_BYTES_PER_RESULT = 110


class Atlas:
    """What it holds changes how long a simulation takes, and never its figures."""

    def __init__(self, subject: Subject, pulse: Callable[[], None]) -> None:
        self.subject = subject
        self.pulse = pulse
        self.assumptions = Assumptions()
        self.start_afresh()

    @property
    def is_full(self) -> bool:
        memos = self._first_turning, self._next_turning, self._answer, self.changed, self.joined
        return self.routes.size + _BYTES_PER_RESULT * sum(map(len, memos)) > MEMORY_BUDGET

    def start_afresh(self) -> None:
        """Shapes, values and agendas lose their numbers."""
        routes = self.routes = Routes(self.subject, self.assumptions, self.pulse)
        self._first_turning, self._next_turning = Memo(routes.first_turning), Memo(routes.next_turning)
        self._answer, self.changed = Memo(routes.values.answer), Memo(routes.values.changed)
        self.joined = Memo(routes.agendas.join)

    def ends(self, agendas: Numbers, shapes: Numbers, values: Numbers) -> Numbers:
        """Where each run comes out, on the route of its next step. A `Chance` has one route for all shapes."""
        shapes = np.where(pick(self.routes.agendas.blind, agendas), 0, shapes)
        turnings = self._first_turning(pick(self.routes.agendas.firsts, agendas), shapes)
        asking = (turnings < 0).nonzero()[0]
        while len(asking):
            forks = ~turnings.take(asking)
            answers = self._answer(pick(self.routes.questions, forks), values.take(asking))
            turnings[asking] = later = self._next_turning(forks, answers)
            asking = asking[later < 0]
        return turnings
