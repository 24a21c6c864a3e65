"""A stand-in for a counter's value, which finds out how little a step cares about it.

A blow does the same at 40 LSP as at 41, give or take that one point. Running the step on a stand-in shows for which
values it takes the same path, so that one run serves them all. The stand-in can be added to and compared. Any other
use raises TypeError, and the step is then run on the real number.
"""

import math
from typing import NoReturn, Protocol


class Comparer(Protocol):
    def is_below(self, limit: int) -> bool:
        """Whether the value is."""


class Reach:
    """The values for which every comparison so far comes out as it did for `value`."""

    __slots__ = ("high", "low", "value")

    def __init__(self, value: int) -> None:
        self.value = value
        self.low, self.high = -math.inf, math.inf

    def is_below(self, limit: int) -> bool:
        if self.value < limit:
            self.high = min(self.high, limit - 1)
            return True
        self.low = max(self.low, limit)
        return False


class Unknown:
    """The number `sign * value + offset`."""

    __slots__ = ("comparer", "offset", "sign")

    def __init__(self, comparer: Comparer, sign: int = 1, offset: int = 0) -> None:
        self.comparer = comparer
        self.sign = sign
        self.offset = offset

    def __add__(self, other: "Unknown | int") -> "Unknown | int":
        if isinstance(other, int):
            return Unknown(self.comparer, self.sign, self.offset + other)
        if isinstance(other, Unknown) and other.sign != self.sign:
            return self.offset + other.offset
        return NotImplemented

    __radd__ = __add__

    def __neg__(self) -> "Unknown":
        return Unknown(self.comparer, -self.sign, -self.offset)

    def __sub__(self, other: "Unknown | int") -> "Unknown | int":
        return self + -other

    def __rsub__(self, other: int) -> "Unknown | int":
        return -self + other

    def __lt__(self, other: "Unknown | int") -> bool:
        return _is_below(self - other, 0)

    def __le__(self, other: "Unknown | int") -> bool:
        return _is_below(self - other, 1)

    def __gt__(self, other: "Unknown | int") -> bool:
        return not self <= other

    def __ge__(self, other: "Unknown | int") -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Unknown | int | float) and self <= other and self >= other  # type: ignore[operator]

    def __bool__(self) -> bool:
        return self != 0

    def __repr__(self) -> NoReturn:
        raise TypeError("the value is needed")


def _is_below(number: Unknown | int, limit: int) -> bool:
    if isinstance(number, int):
        return number < limit
    if number.sign > 0:
        return number.comparer.is_below(limit - number.offset)
    return not number.comparer.is_below(number.offset - limit + 1)
