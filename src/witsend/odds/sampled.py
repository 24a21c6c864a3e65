"""Simulation: thousands of runs go along their routes side by side, a step at a time, each taking one branch."""

from typing import Any

import numpy as np

from witsend.core.steps import Mind
from witsend.odds.agendas import DONE, Agenda, Agendas
from witsend.odds.atlas import Atlas
from witsend.odds.flow import Crowd, Flow
from witsend.odds.minds import SAME_SHAPE
from witsend.odds.numbering import Numbers, pick
from witsend.odds.values import SAME_VALUE

_VALUE_SHIFT = 38


class SampledFlow(Flow):
    """Its crowds have an entry for each run. A key holds the number of a value, that of a shape, and the milestones."""

    def __init__(self, atlas: Atlas, runs: int, seed: tuple[int, ...]) -> None:
        super().__init__(atlas.subject.rules, atlas.pulse)
        self._atlas = atlas
        self._runs = runs
        self._generator = np.random.default_rng(seed)
        self._shape_shift = self.milestone_mask.bit_length()

    @property
    def agendas(self) -> Agendas:
        return self._atlas.routes.agendas

    def start(self, mind: Mind) -> Crowd:
        return Crowd(np.full(self._runs, self._key_of(mind)), np.full(self._runs, 1 / self._runs))

    def begin_scene(self, crowd: Crowd, share: float) -> Crowd:
        if not self._atlas.is_full:
            return crowd
        old, (values, shapes, reached) = self._atlas.routes, self._unpacked(crowd.keys)
        self._atlas.start_afresh()
        minds = map(old.minds.whole, shapes.tolist(), (old.values.numbers.things[value] for value in values.tolist()))
        return Crowd(np.array([*map(self._key_of, minds)]) | reached, crowd.chances)

    def divide(self, crowd: Crowd, chance: float) -> tuple[Crowd, Crowd]:
        happens = self._generator.random(len(crowd.keys)) < chance
        return crowd.part(happens), crowd.part(~happens)

    def counter(self, name: str, crowd: Crowd) -> Numbers:
        routes, (values, shapes, _) = self._atlas.routes, self._unpacked(crowd.keys)
        if name == routes.minds.apart:
            return np.array(routes.values.numbers.things).take(values)
        return routes.minds.counter_of_shapes(name, shapes)

    def _run(self, crowd: Crowd, agenda: Agenda) -> tuple[Crowd, Numbers]:
        keys, left = crowd.keys.copy(), np.full(len(crowd.keys), DONE)
        runs, (values, shapes, reached) = np.arange(len(keys)), self._unpacked(keys)
        agendas = np.full(len(keys), agenda)
        while True:
            self.pulse()
            agendas[pick(self._atlas.routes.minds.in_play, shapes) == 0] = DONE
            halts = pick(self.agendas.halts, agendas)
            if len(halted := halts.nonzero()[0]):
                keys[runs.take(halted)] = self._packed(values.take(halted), shapes.take(halted), reached.take(halted))
                left[runs.take(halted)] = agendas.take(halted)
                going = (halts == 0).nonzero()[0]
                runs, values, shapes, reached, agendas = (
                    column.take(going) for column in (runs, values, shapes, reached, agendas)
                )
            if not len(runs):
                return Crowd(keys, crowd.chances), left
            after, changes, thens, reaches = self._drawn(self._atlas.ends(agendas, shapes, values))
            shapes, agendas = np.where(after == SAME_SHAPE, shapes, after), pick(self.agendas.rests, agendas)
            reached |= reaches
            if len(some := (changes != SAME_VALUE).nonzero()[0]):
                values[some] = self._atlas.changed(changes.take(some), values.take(some))
            if len(some := (thens != DONE).nonzero()[0]):
                agendas[some] = self._atlas.joined(thens.take(some), agendas.take(some))

    def _drawn(self, ends: Numbers) -> Numbers:
        routes = self._atlas.routes
        rolling = pick(routes.rolls, ends).nonzero()[0]
        self._eventful += len(rolling)
        for name, amounts in routes.tallies.items():
            self._tally(name, float(pick(amounts, ends).sum()) / self._runs)
        return routes.branches(ends, rolling, self._generator.random(len(rolling)))

    def _key_of(self, mind: Mind) -> int:
        minds = self._atlas.routes.minds
        shape, value = minds.split(mind)
        return int(self._packed(self._atlas.routes.values.numbers[value], shape, minds.milestones[shape]))

    def _packed(self, values: Any, shapes: Any, reached: Any) -> Any:
        """One key, or an array of them."""
        return values << _VALUE_SHIFT | shapes << self._shape_shift | reached

    def _unpacked(self, keys: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        return keys >> _VALUE_SHIFT, (keys & (1 << _VALUE_SHIFT) - 1) >> self._shape_shift, keys & self.milestone_mask
