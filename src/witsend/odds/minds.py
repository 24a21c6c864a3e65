"""Numbering the minds of one character.

A mind is split into the value of its rule set's `accruing` counter and its shape, which is all the rest. Rules are run
once for a shape, not for each value. Without such a counter, every mind is a shape and has the value 0.
"""

from typing import Any

import numpy as np
from msgspec.structs import replace

from witsend.core.steps import Mind
from witsend.odds.numbering import Numbering, Numbers, decoded
from witsend.odds.turns import Subject, milestone_bits

_BLOCK_BITS = 4


class Minds:
    def __init__(self, subject: Subject) -> None:
        self._rules, self._sheet = subject.rules, subject.setting.sheet
        self._bits = milestone_bits(subject.rules)
        self.accruing = subject.rules.accruing
        self.numbers = Numbering(_BLOCK_BITS if self.accruing else 0)
        """Of the minds, by the code of their shape and value."""
        self._shape_numbers: dict[Mind, int] = {}
        self._counters: dict[str, Numbers] = {}
        # By shape.
        self.shapes: list[Mind] = []
        self.milestones: list[int] = []
        self.in_play: list[bool] = []

    def split(self, mind: Mind) -> tuple[int, Any]:
        """The number of its shape, and its value."""
        value = 0
        if self.accruing:
            value, mind = getattr(mind, self.accruing), replace(mind, **{self.accruing: None})
        shape = self._shape_numbers.get(mind)
        if shape is None:
            self.milestones.append(sum({self._bits[name] for name in self._rules.milestones_at(self._sheet, mind)}))
            self.in_play.append(not self._rules.out_of_play(self._sheet, mind))
            shape = self._shape_numbers[mind] = len(self.shapes)
            self.shapes.append(mind)
        return shape, value

    def whole(self, shape: int, value: object) -> Mind:
        return replace(self.shapes[shape], **{self.accruing: value}) if self.accruing else self.shapes[shape]

    def numbered(self, number: int) -> Mind:
        return self.whole(*decoded(self.numbers.code(number)))

    def counter(self, name: str, minds: Numbers) -> Numbers:
        """Its value in each of these minds."""
        known, numbers = self._counters.get(name, np.empty(0, np.int64)), self.numbers
        if len(known) < len(numbers.blocks):
            shapes, values = decoded(np.array(numbers.blocks[len(known) :]))
            if name != self.accruing:
                values = [getattr(self.shapes[shape], name) for shape in shapes.tolist()]
            known = self._counters[name] = np.append(known, values)
        of_blocks = known.take(minds >> numbers.bits)
        return of_blocks + (minds & numbers.mask) if name == self.accruing else of_blocks
