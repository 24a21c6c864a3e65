"""The record of what one run of a step found out about a state. Any state that would say the same shares its result."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

from witsend.odds.arrays import paired
from witsend.odds.tracing.layout import AGENDA, LARGEST_NUMBER, Calls, Layout, result_of

Terms = tuple[tuple[int, int | Fraction], ...]
"""How a number varies with the state: columns, in order, each with its coefficient."""

_MOST_COMPARISONS = 12
"""On one column. A loop that counts a number down is quicker to run once for each value."""
_BEYOND = 2 * LARGEST_NUMBER


class Test(NamedTuple):
    """A question about a row, whose answer is a small integer.

    It takes `row[column] + factor * row[other]`, and gives that clipped to the range from `low` to `high`, or modulo
    `modulus`, or else the answer to `calls` on the struct that has this code.
    """

    column: int
    other: int = AGENDA
    factor: int = 0
    low: int = -_BEYOND
    high: int = _BEYOND
    modulus: int = 0
    calls: int = 0


class ValueNeeded(BaseException):
    """A stand-in was used in a way that only the real value can serve. Its columns are pinned, so run the step again.

    It is no Exception, so that a rule's own `except` does not catch it.
    """


class Trace:
    def __init__(self, layout: Layout, row: list[int]) -> None:
        self.layout = layout
        self.row = row
        self.read_whole: set[int] = set()
        """The columns that have no stand-in, and that the step has read."""
        self.tests: list[tuple[Test, int]] = []
        """In the order in which they were made, each with its answer. None follows from the earlier ones."""
        self.pinned: set[int] = set()
        """The columns whose values follow from the tests."""
        self._ranges: dict[tuple[int, int, int], tuple[int, int, int]] = {}
        """For a sum of columns: the least and the most that the tests allow, and how many there have been."""
        self._moduli: dict[int, int] = {}
        self._calls_made: set[int] = set()

    def value(self, column: int) -> Any:
        return self.layout.decoded(column, self.row[column])

    def pin(self, column: int) -> None:
        if column not in self.pinned:
            self.pinned.add(column)
            self.tests.append((Test(column), self.row[column]))

    def unpinned(self, terms: Terms) -> Terms:
        pinned = self.pinned
        return tuple([term for term in terms if term[0] not in pinned]) if pinned else terms

    def compare(self, terms: Terms, gap: int, *, equality: bool = False) -> None:
        """Note that the step has seen whether these terms would have to rise by `gap` to reach some number.

        That is, which side of it they are on or, with `equality`, also whether they are at it.
        """
        terms = self.unpinned(terms)
        if not terms:
            return
        (column, scale), other, factor = terms[0], AGENDA, 0
        for later, coefficient in terms[1:]:
            if factor or coefficient % scale:
                self.pin(later)
            else:
                other, factor = later, int(coefficient // scale)
        now = self.row[column] + factor * self.row[other]
        if not equality:
            high = now - (-gap // scale) if scale > 0 else now + gap // scale + 1
            self._clip((column, other, factor), now, high - 1, high)
        elif not gap % scale:
            self._clip((column, other, factor), now, now + gap // scale - 1, now + gap // scale + 1)

    def divide(self, terms: Terms, divisor: int) -> Terms:
        """Note that the step has seen the remainder of these terms. Gives the terms of the quotient."""
        terms = self.unpinned(terms)
        if not terms:
            return ()
        for later, _ in terms[1:]:
            self.pin(later)
        column, coefficient = terms[0]
        slope, known = Fraction(coefficient, divisor), self._moduli.get(column, 1)
        if known % slope.denominator:
            self._moduli[column] = math.lcm(known, slope.denominator)
            self.tests.append((Test(column, modulus=slope.denominator), self.row[column] % slope.denominator))
        return ((column, slope),)

    def call(self, column: int, calls: Calls) -> Any:
        """The result of these calls on the struct in the column."""
        number = self.layout.calls[column, calls]
        if column not in self.pinned and number not in self._calls_made:
            self._calls_made.add(number)
            self.tests.append((Test(column, calls=number), self.layout.answers[paired(number, self.row[column])]))
        return result_of(self.value(column), calls)

    def _clip(self, summed: tuple[int, int, int], now: int, low: int, high: int) -> None:
        least, most, count = self._ranges.get(summed, (-_BEYOND, _BEYOND, 0))
        if most <= low or least >= high or least == most:
            return
        column, other, factor = summed
        if count == _MOST_COMPARISONS:
            self.pin(column)
            if factor:
                self.pin(other)
            return
        answer = low if now < low else high if now > high else now
        self.tests.append((Test(column, other, factor, low, high), answer))
        least, most = least if answer == low else answer, most if answer == high else answer
        self._ranges[summed] = least, most, count + 1
        if least == most and not factor:
            self.pinned.add(column)
