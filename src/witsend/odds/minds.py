"""Numbering the minds of one character.

A mind is split into the value of its rule set's `accruing` counter and its shape, which is all the rest. Rules are run
once for a shape, not for each value. Without such a counter, every mind is a shape and has the value 0.
"""

from array import array
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from witsend.core.steps import Mind
from witsend.odds.turns import Subject, milestone_bits

Numbers = NDArray[np.int64]
Chances = NDArray[np.float64]

_VALUE_BITS = 32
_ZERO = 1 << _VALUE_BITS - 1


def code_of(number: int, value: int) -> int:
    """A number and a value as one integer. Adding to the code adds to the value."""
    return (number << _VALUE_BITS) + _ZERO + value


def decoded(code: Any) -> tuple[Any, Any]:
    """The number and the value in a code, or in each of an array of codes."""
    return code >> _VALUE_BITS, (code & 2 * _ZERO - 1) - _ZERO


def pick(values: "array[Any]", places: Numbers) -> NDArray[Any]:
    """The values at those places. The view is let go at once, because an array cannot grow while there is one."""
    return np.frombuffer(values, values.typecode).take(places)


class Numbering(dict[int, int]):
    """Gives each code the next number, when it is first looked up."""

    def __init__(self) -> None:
        self.codes = array("q")

    def __missing__(self, code: int) -> int:
        number = self[code] = len(self)
        self.codes.append(code)
        return number


class Minds:
    def __init__(self, subject: Subject) -> None:
        self._rules, self._sheet = subject.rules, subject.setting.sheet
        self._bits = milestone_bits(subject.rules)
        self.accruing = subject.rules.accruing
        self.numbers = Numbering()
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
        return self.whole(*decoded(self.numbers.codes[number]))

    def counter(self, name: str, minds: Numbers) -> Numbers:
        """Its value in each of these minds."""
        known = self._counters.get(name, np.empty(0, np.int64))
        if len(known) < len(self.numbers):
            shapes, values = decoded(np.array(self.numbers.codes[len(known) :]))
            if name != self.accruing:
                values = [getattr(self.shapes[shape], name) for shape in shapes.tolist()]
            known = self._counters[name] = np.append(known, values)
        return known.take(minds)
