"""The courses of a party: exact if that fits in memory, and otherwise simulated."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from threading import Lock
from typing import TypeVar

from witsend.odds import exact
from witsend.odds.circuits import CircuitFlow
from witsend.odds.course import Course, Follower
from witsend.odds.flow import TooManyStates
from witsend.odds.graph import Graph
from witsend.odds.progress import Cancelled, Meter, Watcher
from witsend.odds.scenes import Journey
from witsend.odds.simulation import simulate, usual_runs
from witsend.odds.turns import Assumptions, Subject

TOLERANCE = 1e-6

T = TypeVar("T")


class Workings:
    """What forecasts have worked out about their characters. Pass one object to several, and they share the work.

    It may be used from several threads. What was used longest ago is forgotten first.
    """

    def __init__(self) -> None:
        self._graphs: dict[Hashable, Graph] = {}
        self._lock = Lock()

    def use(self, subject: Subject, work: Callable[[Graph], T]) -> T:
        """Do some work on the subject's graph, and keep what that adds to it."""

        def work_and_keep(graph: Graph) -> T:
            try:
                result = work(graph)
            except Cancelled:
                self.keep(graph)  # the forecast that takes this one's place is likely to need the same rows
                raise
            self.keep(graph)
            return result

        if used := self.lend(subject):
            with suppress(TooManyStates):  # it may be the rows of earlier forecasts that fill the budget
                return work_and_keep(used)
            del used
        return work_and_keep(Graph(subject, Assumptions()))

    def lend(self, subject: Subject) -> Graph | None:
        with self._lock:
            return self._graphs.pop(subject.identity, None)

    def keep(self, graph: Graph) -> None:
        with self._lock:
            self._graphs[graph.subject.identity] = graph
            while sum(kept.size for kept in self._graphs.values()) > exact.MEMORY_BUDGET:
                del self._graphs[next(iter(self._graphs))]


def courses_of(
    journeys: Sequence[Journey],
    *,
    runs: int | None = None,
    seed: int = 0,
    tolerance: float = TOLERANCE,
    cores: int = 1,
    watcher: Watcher | None = None,
    workings: Workings | None = None,
) -> list[Course]:
    """`runs` asks for a simulation. `tolerance` is the most that the exact odds may drop, over the whole party."""
    if runs is None:
        meter = Meter(watcher, "exact", len(journeys))
        with suppress(TooManyStates):
            return [
                _exact(journey, tolerance / len(journeys), meter, seat, workings or Workings())
                for seat, journey in enumerate(journeys)
            ]
    return simulate(journeys, runs or usual_runs(journeys), seed, cores, watcher)


def _exact(journey: Journey, tolerance: float, meter: Meter, seat: int, workings: Workings) -> Course:
    def follow(graph: Graph) -> Course:
        flow = CircuitFlow(graph, meter.pulse, tolerance)
        standings = list(Follower(journey, flow).standings(meter.part(seat)))
        return Course(standings, Assumptions.of_all([graph.assumptions]), flow.dropped)

    return workings.use(journey.subject, follow)
