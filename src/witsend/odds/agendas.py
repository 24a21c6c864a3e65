"""Sequences of steps that wait to be run, and what running the first of them leads to."""

import math
from contextlib import suppress

from msgspec import Struct

from witsend.core.steps import Chance, Mind, Repeat, Step, Steps
from witsend.odds.minds import Minds
from witsend.odds.turns import BranchingTurn
from witsend.odds.unknown import Reach, Unknown

SAME_SHAPE = -1
_LONG_REPEAT = 8
_CHANCES_AT_ONCE = 3

Branch = tuple[int, bool, int, "Agenda", int]
"""The shape afterwards; whether the value is kept, and what is added; the steps that follow; the milestones reached."""


class Effect(Struct):
    """What a step does to a shape, for the values from `low` to `high`."""

    low: float
    high: float
    branches: tuple[Branch, ...]
    chances: tuple[float, ...]
    tallied: dict[str, float] | None
    """On average."""


def is_long_repeat(step: Step) -> bool:
    return type(step) is Repeat and step.times >= _LONG_REPEAT


class Agenda:
    """There is one object for each sequence, so they compare by identity."""

    __slots__ = ("blind", "effects", "halts", "joined", "number", "places", "rest", "steps")

    def __init__(self, number: int, steps: Steps, rest: "Agenda | None", effects: dict[int, list[Effect]]) -> None:
        self.number = number
        self.steps = steps
        self.rest: Agenda = rest or self
        self.effects = effects
        """Those of the first step, by shape. Every agenda that starts with that step shares them."""
        self.blind = bool(steps) and isinstance(steps[0], Chance)
        self.halts = not steps or any(map(is_long_repeat, steps))
        """Nodes that counted down a year's days would need new rows each day, so the flow does that counting."""
        self.joined: dict[Agenda, Agenda] = {}
        self.places: dict[int, int] = {}
        """For the graph: the number of each shape that has stood before this agenda."""


class Agendas:
    def __init__(self, minds: Minds, turn: BranchingTurn) -> None:
        self._minds = minds
        self._turn = turn
        self.done = Agenda(0, (), None, {})
        self.numbered = [self.done]
        self.effects_known = 0
        self._by_steps: dict[Steps, Agenda] = {(): self.done}
        self._effects: dict[Step, dict[int, list[Effect]]] = {}

    def __del__(self) -> None:
        # Agendas and effects refer to each other. This frees them now, not whenever the garbage is next collected.
        for agenda in self.numbered:
            agenda.effects.clear()
            agenda.places.clear()

    def of(self, steps: Steps) -> Agenda:
        agenda = self._by_steps.get(steps)
        if agenda is None:
            rest = self.of(steps[1:])
            agenda = Agenda(len(self.numbered), steps, rest, self._effects.setdefault(steps[0], {}))
            self._by_steps[steps] = agenda
            self.numbered.append(agenda)
        return agenda

    def join(self, first: Agenda, then: Agenda) -> Agenda:
        joined = then.joined.get(first)
        if joined is None:
            joined = then.joined[first] = self.of(first.steps + then.steps)
        return joined

    def effect(self, agenda: Agenda, shape: int, value: int, depth: int = 1) -> Effect:
        """That of the agenda's first step. This is the only place where the exact odds run a rule."""
        known_as = SAME_SHAPE if agenda.blind else shape
        for effect in agenda.effects.get(known_as, ()):
            if effect.low <= value <= effect.high:
                return effect
        effect = self._work_out(agenda, shape, value)
        if agenda.blind and depth < _CHANCES_AT_ONCE:
            effect = self._with_later_chances(effect, shape, depth)
        agenda.effects.setdefault(known_as, []).append(effect)
        self.effects_known += 1
        return effect

    def _work_out(self, agenda: Agenda, shape: int, value: int) -> Effect:
        step, minds = agenda.steps[0], self._minds
        if agenda.blind or not minds.accruing:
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
        """Run the step along every branch, and merge the rolls that come to the same thing."""
        turn, minds = self._turn, self._minds
        merged: dict[Branch, float] = {}
        tallied: dict[str, float] = {}
        for outcome, chance in turn.outcomes(step, mind):
            then = self.of(outcome.then)
            if outcome.mind is mind:
                branch = (SAME_SHAPE, True, 0, then, turn.reached)
            else:
                shape, value = minds.split(outcome.mind)
                kept = type(value) is Unknown and value.sign > 0
                branch = (
                    shape,
                    kept,
                    value.offset if kept else int(value),
                    then,
                    turn.reached | minds.milestones[shape],
                )
            merged[branch] = merged.get(branch, 0.0) + chance
            if turn.tallied:
                add_tallies(tallied, turn.tallied, chance)
        return _effect(merged, tallied)

    def _with_later_chances(self, effect: Effect, shape: int, depth: int) -> Effect:
        """Take in the rolls that follow at once, so that no mind has to stop between them."""
        merged: dict[Branch, float] = {}
        tallied = dict(effect.tallied or {})
        for branch, chance in zip(effect.branches, effect.chances, strict=True):
            *_, then, reached = branch
            if not then.blind or then.halts or then.rest is not self.done:
                merged[branch] = merged.get(branch, 0.0) + chance
                continue
            later = self.effect(then, shape, 0, depth + 1)
            add_tallies(tallied, later.tallied or {}, chance)
            for (*_, finally_, also_reached), later_chance in zip(later.branches, later.chances, strict=True):
                whole = (SAME_SHAPE, True, 0, finally_, reached | also_reached)
                merged[whole] = merged.get(whole, 0.0) + chance * later_chance
        return _effect(merged, tallied)


def add_tallies(total: dict[str, float], tallied: dict[str, float], chance: float) -> None:
    for name, amount in tallied.items():
        total[name] = total.get(name, 0.0) + amount * chance


def _effect(merged: dict[Branch, float], tallied: dict[str, float]) -> Effect:
    chances = tuple(merged.values()) if len(merged) > 1 else (1.0,)  # certain, whatever the rounding
    return Effect(-math.inf, math.inf, tuple(merged), chances, tallied or None)
