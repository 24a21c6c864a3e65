"""Simulation: thousands of runs move side by side along the rows of the exact odds, each taking one branch."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

import numpy as np

from witsend.core.steps import Chance, Mind, Steps
from witsend.odds.agendas import add_tallies, is_long_repeat
from witsend.odds.flow import Crowd, Flow, TooManyStates, within_budget
from witsend.odds.graph import UNBUILT, Graph
from witsend.odds.numbering import Chances, Numbers, pick
from witsend.odds.turns import SamplingTurn

MEMORY_BUDGET = 100_000_000

# A row costs several plain runs of its step. Where the states are too many, most are met only once or twice.
_VISITS_WORTH_A_ROW = 4
_WALKS_BETWEEN_PULSES = 1_000


class SampledFlow(Flow):
    """Its crowds have an entry for each run."""

    def __init__(self, graph: Graph, pulse: Callable[[], None], runs: int, seed: tuple[int, ...]) -> None:
        super().__init__(graph, pulse)
        self._runs = runs
        self._generator = np.random.default_rng(seed)
        self._random = Random(self._generator.bytes(16))
        self._turn = SamplingTurn(graph.subject, graph.assumptions, self._random)
        self._use(graph)

    def start(self, mind: Mind) -> Crowd:
        return Crowd(np.full(self._runs, self.graph.key_of(mind)), np.full(self._runs, 1 / self._runs))

    def begin_scene(self, crowd: Crowd, share: float) -> Crowd:
        old = self.graph
        if old.size <= MEMORY_BUDGET:
            return crowd
        self._use(Graph(old.subject, old.assumptions))
        keys = np.array(
            [self.graph.key_of(old.minds.numbered(number)) for number in (crowd.keys >> old.shift).tolist()]
        )
        return self._rekeyed(crowd, keys >> old.shift)

    def divide(self, crowd: Crowd, chance: float) -> tuple[Crowd, Crowd]:
        happens = self._generator.random(len(crowd.keys)) < chance
        return crowd.part(happens), crowd.part(~happens)

    def _use(self, graph: Graph) -> None:
        self.graph = graph
        self._visits: Numbers = np.zeros(0, np.int64)
        self._running_chances: Chances = np.zeros(1)
        """The sum of the chances before each edge, and after the last."""

    def _move(self, crowd: Crowd) -> Crowd:
        graph = self.graph
        nodes = crowd.keys >> graph.shift
        unbuilt = pick(graph.row_lengths, nodes) == UNBUILT
        if unbuilt.any():
            self._build_the_busy(nodes[unbuilt])
            unbuilt = pick(graph.row_lengths, nodes) == UNBUILT
        if unbuilt.any():
            return self.gather([self._along_rows(crowd.part(~unbuilt)), self._walked(crowd.part(unbuilt))])
        return self._along_rows(crowd)

    def _build_the_busy(self, nodes: Numbers) -> None:
        if len(self._visits) < (known := len(self.graph.nodes)):
            self._visits = np.append(self._visits, np.zeros(known, np.int64))
        distinct, visits = np.unique(nodes, return_counts=True)
        self._visits[distinct] += visits
        busy = distinct[self._visits[distinct] >= _VISITS_WORTH_A_ROW]
        with suppress(TooManyStates):  # the runs can do without
            self.graph.build_rows(busy, within_budget(self.graph, MEMORY_BUDGET, self.pulse))

    def _along_rows(self, crowd: Crowd) -> Crowd:
        graph = self.graph
        nodes = crowd.keys >> graph.shift
        edges, lengths = pick(graph.row_starts, nodes), pick(graph.row_lengths, nodes)
        self._count(nodes, lengths, crowd.chances)
        if len(rolling := (lengths > 1).nonzero()[0]):
            running, first = self._running(), edges[rolling]
            drawn = running.searchsorted(running[first] + self._generator.random(len(rolling)), "right") - 1
            edges[rolling] = drawn.clip(first, first + lengths[rolling] - 1)  # rounding can tip a draw off its row
        return Crowd(pick(graph.edge_keys, edges) | crowd.keys & graph.milestone_mask, crowd.chances)

    def _running(self) -> Chances:
        running = self._running_chances
        if new := self.graph.edge_chances[len(running) - 1 :]:
            self._running_chances = np.append(running, running[-1] + np.cumsum(new))
        return self._running_chances

    def _walked(self, crowd: Crowd) -> Crowd:
        """Play each of these runs by itself, since no row is there to follow."""
        self._eventful += 1
        self._turn.tallied = {}
        keys = []
        for place, node in enumerate((crowd.keys >> self.graph.shift).tolist()):
            if not place % _WALKS_BETWEEN_PULSES:
                self.pulse()
            keys.append(self._walk(node))
        self.graph.list_new_nodes()
        for name, amount in self._turn.tallied.items():
            self.tallies[name] += amount / self._runs
        return Crowd(np.array(keys) | crowd.keys & self.graph.milestone_mask, crowd.chances)

    def _walk(self, node: int) -> int:
        graph, turn = self.graph, self._turn
        rules = graph.subject.rules
        mind, steps = graph.situation(node)
        waiting = list(reversed(steps))
        turn.reached = 0
        while waiting and not is_long_repeat(waiting[-1]):
            step = waiting.pop()
            if isinstance(step, Chance):
                waiting += self._draw(step)[::-1]
                continue
            outcome = step.run(turn, mind)
            waiting += outcome.then[::-1]
            if outcome.mind is not mind:
                mind = outcome.mind
                for milestone in rules.milestones_at(turn.sheet, mind):
                    turn.reach(milestone)
                if rules.out_of_play(turn.sheet, mind):
                    break
        return graph.node_of(mind, tuple(reversed(waiting))) << graph.shift | turn.reached

    def _draw(self, step: Chance) -> Steps:
        """Its branches are the same for every mind, so they are known however rare this one is."""
        agendas = self.graph.agendas
        effect = agendas.effect(agendas.of((step,)), 0, 0)
        place, left = 0, self._random.random()
        while place < len(effect.chances) - 1 and (left := left - effect.chances[place]) >= 0:
            place += 1
        *_, then, reached = effect.branches[place]
        self._turn.reached |= reached
        if effect.tallied:
            add_tallies(self._turn.tallied, effect.tallied, 1.0)
        return then.steps
