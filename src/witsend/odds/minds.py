"""Numbering the minds of one character.

A mind is split into the value of one field, such as its rule set's `accruing` counter, and its shape, which is all the
rest. Rules are run once for a shape, not for each value. Without such a field, every mind is a shape with the value 0.
"""

from array import array
from typing import Any

import numpy as np
from msgspec.structs import replace

from witsend.core.steps import Mind
from witsend.odds.numbering import Numbering, Numbers, decoded, pick
from witsend.odds.turns import Subject, milestone_bits

SAME_SHAPE = -1

_BLOCK_BITS = 4


class Shapes:
    def __init__(self, subject: Subject, apart: str) -> None:
        self._rules, self._sheet = subject.rules, subject.setting.sheet
        self._bits = milestone_bits(subject.rules)
        self.apart = apart
        """The field that holds the value."""
        self._shape_numbers: dict[Mind, int] = {}
        # By shape.
        self.shapes: list[Mind] = []
        self.milestones: list[int] = []
        self.in_play = array("b")
        self._counters = {name: array("q") for name in subject.rules.counters}

    def split(self, mind: Mind) -> tuple[int, Any]:
        """The number of its shape, and its value."""
        value = 0
        if self.apart:
            value, mind = getattr(mind, self.apart), replace(mind, **{self.apart: None})
        shape = self._shape_numbers.get(mind)
        if shape is None:
            self.milestones.append(sum({self._bits[name] for name in self._rules.milestones_at(self._sheet, mind)}))
            self.in_play.append(not self._rules.out_of_play(self._sheet, mind))
            shape = self._shape_numbers[mind] = len(self.shapes)
            self.shapes.append(mind)
        return shape, value

    def whole(self, shape: int, value: object) -> Mind:
        return replace(self.shapes[shape], **{self.apart: value}) if self.apart else self.shapes[shape]

    def counter_of_shapes(self, name: str, shapes: Numbers) -> Numbers:
        known = self._counters[name]
        known.extend([getattr(shape, name) for shape in self.shapes[len(known) :]])
        return pick(known, shapes)


class Minds(Shapes):
    """For the exact odds, in which the value is always a number."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, subject.rules.accruing)
        self.numbers = Numbering(_BLOCK_BITS if self.apart else 0)
        """Of the minds, by the code of their shape and value."""

    def counter(self, name: str, minds: Numbers) -> Numbers:
        """Its value in each of these minds."""
        numbers, blocks = self.numbers, minds >> self.numbers.bits
        shapes, lowest = decoded(np.array(numbers.blocks))
        if name != self.apart:
            return self.counter_of_shapes(name, shapes).take(blocks)
        values: Numbers = lowest.take(blocks) + (minds & numbers.mask)
        return values
