"""For the exact odds: what running one step does to a mind, along every branch of its dice."""

import math
from contextlib import suppress
from typing import Any

from msgspec import Struct

from witsend.core.steps import Chance, Mind, Outcome, Step
from witsend.odds.agendas import DONE, Agenda, Agendas
from witsend.odds.minds import SAME_SHAPE, Minds
from witsend.odds.turns import BranchingTurn, add_tallies
from witsend.odds.unknown import Reach, Unknown

_CHANCES_AT_ONCE = 3

Branch = tuple[int, bool, int, Agenda, int]
"""The shape afterwards; whether the value is kept, and what is added; the steps that follow; the milestones reached."""


class Effect(Struct):
    """What a step does to a shape, for the values from `low` to `high`."""

    low: float
    high: float
    branches: tuple[Branch, ...]
    chances: tuple[float, ...]
    tallied: dict[str, float] | None
    """On average."""


class Effects:
    def __init__(self, minds: Minds, agendas: Agendas, turn: BranchingTurn) -> None:
        self._minds = minds
        self._agendas = agendas
        self._turn = turn
        self._known: dict[tuple[int, int], list[Effect]] = {}
        """By step and shape."""
        self.count = 0

    def of(self, agenda: Agenda, shape: int, value: int, depth: int = 1) -> Effect:
        """That of the agenda's first step."""
        blind = self._agendas.blind[agenda]
        known_as = self._agendas.firsts[agenda], SAME_SHAPE if blind else shape
        for effect in self._known.get(known_as, ()):
            if effect.low <= value <= effect.high:
                return effect
        effect = self._work_out(agenda, shape, value)
        if blind and depth < _CHANCES_AT_ONCE:
            effect = self._with_later_chances(effect, shape, depth)
        self._known.setdefault(known_as, []).append(effect)
        self.count += 1
        return effect

    def _work_out(self, agenda: Agenda, shape: int, value: int) -> Effect:
        step, minds = self._agendas.first_step(agenda), self._minds
        if isinstance(step, Chance) or not minds.apart:
            return self._branch_out(step, minds.shapes[shape])
        with suppress(TypeError):  # which says that the step needs the value itself
            reach = Reach(value)
            effect = self._branch_out(step, minds.whole(shape, Unknown(reach)))
            effect.low, effect.high = reach.low, reach.high
            return effect
        effect = self._branch_out(step, minds.whole(shape, value))
        effect.low = effect.high = value
        return effect

    def _branch_out(self, step: Step, mind: Mind) -> Effect:
        return _effect(*self._turn.branches(step, mind, self._branch))

    def _branch(self, before: Mind, outcome: Outcome[Any], reached: int) -> Branch:
        then = self._agendas.of(outcome.then)
        if outcome.mind is before:
            return SAME_SHAPE, True, 0, then, reached
        shape, value = self._minds.split(outcome.mind)
        kept = type(value) is Unknown and value.sign > 0
        return shape, kept, value.offset if kept else int(value), then, reached | self._minds.milestones[shape]

    def _with_later_chances(self, effect: Effect, shape: int, depth: int) -> Effect:
        """Take in the rolls that follow at once, so that no mind has to stop between them."""
        merged: dict[Branch, float] = {}
        tallied, agendas = dict(effect.tallied or {}), self._agendas
        for branch, chance in zip(effect.branches, effect.chances, strict=True):
            *_, then, reached = branch
            if not agendas.blind[then] or agendas.halts[then] or agendas.rests[then] != DONE:
                merged[branch] = merged.get(branch, 0.0) + chance
                continue
            later = self.of(then, shape, 0, depth + 1)
            add_tallies(tallied, later.tallied or {}, chance)
            for (*_, finally_, also_reached), later_chance in zip(later.branches, later.chances, strict=True):
                whole = (SAME_SHAPE, True, 0, finally_, reached | also_reached)
                merged[whole] = merged.get(whole, 0.0) + chance * later_chance
        return _effect(merged, tallied)


def _effect(merged: dict[Branch, float], tallied: dict[str, float]) -> Effect:
    chances = tuple(merged.values()) if len(merged) > 1 else (1.0,)  # certain, whatever the rounding
    return Effect(-math.inf, math.inf, tuple(merged), chances, tallied or None)
