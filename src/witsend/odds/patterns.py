"""What comes next from a place: one roll, with all that is certain before and after it.

A place is a shape with the steps that still wait for it. Its pattern holds for a range of values.
"""

import math
from array import array
from functools import cache

from msgspec import Struct

from witsend.odds.agendas import DONE, Agenda, Agendas
from witsend.odds.effects import Branch, Effect, Effects
from witsend.odds.minds import SAME_SHAPE, Minds
from witsend.odds.numbering import Register, code_of
from witsend.odds.turns import add_tallies

_Position = tuple[int, bool, int, Agenda, int]
"""Like a branch, but counted from the place and with the whole agenda."""


class Pattern(Struct, gc=False):
    low: float
    high: float
    tallied: dict[str, float]
    start: int
    """Its first edge."""
    length: int = 0


class Patterns:
    def __init__(self, minds: Minds, agendas: Agendas, effects: Effects) -> None:
        self._minds = minds
        self._agendas = agendas
        self._effects = effects
        self._join = cache(agendas.join)
        self.places: Register[tuple[int, Agenda]] = Register()
        self.known: dict[int, list[Pattern]] = {}
        # By edge: the code of the place and the value that it leads to, to which the old value is added if it is kept.
        self.codes, self.kept, self.reached, self.chances = array("q"), array("q"), array("q"), array("d")

    def place(self, shape: int, agenda: Agenda) -> int:
        if not self._minds.in_play[shape]:
            agenda = DONE
        return self.places[shape, agenda]

    def at(self, place: int, value: int) -> Pattern:
        for pattern in self.known.get(place, ()):
            if pattern.low <= value <= pattern.high:
                return pattern
        pattern = Pattern(-math.inf, math.inf, {}, len(self.codes))
        ends = self._ends(pattern, place, value)
        for (shape, kept, added, agenda, reached), chance in ends.items():
            self.codes.append(code_of(self.place(shape, agenda), added))
            self.kept.append(kept)
            self.reached.append(reached)
            self.chances.append(chance if len(ends) > 1 else 1.0)
        pattern.length = len(ends)
        self.known.setdefault(place, []).append(pattern)
        return pattern

    def _ends(self, pattern: Pattern, place: int, value: int) -> dict[_Position, float]:
        shape, agenda = self.places.things[place]
        start, roll = self._settle(pattern, value, (shape, True, 0, agenda, 0), 1.0)
        if roll is None:
            return {start: 1.0}
        add_tallies(pattern.tallied, roll.tallied or {}, 1.0)
        ends: dict[_Position, float] = {}
        for branch, chance in zip(roll.branches, roll.chances, strict=True):
            end, _ = self._settle(pattern, value, self._along(start, branch), chance)
            ends[end] = ends.get(end, 0.0) + chance
        return ends

    def _settle(
        self, pattern: Pattern, value: int, position: _Position, chance: float
    ) -> tuple[_Position, Effect | None]:
        """Go on up to a roll, which is given too, or to a halt. The pattern's range narrows to fit the steps."""
        while True:
            shape, kept, added, agenda, _ = position
            if self._agendas.halts[agenda] or not self._minds.in_play[shape]:
                return position, None
            effect = self._effects.of(agenda, shape, kept * value + added)
            if kept and effect.low - added > pattern.low:
                pattern.low = effect.low - added
            if kept and effect.high - added < pattern.high:
                pattern.high = effect.high - added
            if len(effect.branches) > 1:
                return position, effect
            if effect.tallied:
                add_tallies(pattern.tallied, effect.tallied, chance)
            position = self._along(position, effect.branches[0])

    def _along(self, position: _Position, branch: Branch) -> _Position:
        shape, kept, added, agenda, reached = position
        after, keeps, adds, then, reaches = branch
        return (
            shape if after == SAME_SHAPE else after,
            kept and keeps,
            keeps * added + adds,
            self._join(then, self._agendas.rests[agenda]),
            reached | reaches,
        )
