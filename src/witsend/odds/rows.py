"""Flows that move along the rows of a graph."""

from abc import abstractmethod
from collections.abc import Callable

from witsend.odds.agendas import Agenda, Agendas
from witsend.odds.flow import Crowd, Flow
from witsend.odds.graph import Graph
from witsend.odds.numbering import Chances, Numbers, pick


class RowFlow(Flow):
    def __init__(self, graph: Graph, pulse: Callable[[], None]) -> None:
        super().__init__(graph.subject.rules, pulse)
        self.graph = graph

    @property
    def agendas(self) -> Agendas:
        return self.graph.agendas

    def counter(self, name: str, crowd: Crowd) -> Numbers:
        return self.graph.minds.counter(name, crowd.keys >> self.graph.shift)

    @abstractmethod
    def _move(self, crowd: Crowd) -> Crowd:
        """Take everyone from their node to a later one."""

    def _run(self, crowd: Crowd, agenda: Agenda) -> tuple[Crowd, Numbers]:
        graph = self.graph
        crowd = self._until_halted(self._rekeyed(crowd, graph.entries(crowd.keys >> graph.shift, agenda)), agenda)
        minds, agendas = graph.halted(crowd.keys >> graph.shift)
        return self._rekeyed(crowd, minds), agendas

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
            self._tally(name, float((pick(amounts, nodes) * chances).sum()))
