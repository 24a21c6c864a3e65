"""The record of what one run of a step found out about a mind. Any mind that would say the same shares its result."""

from typing import Any, NamedTuple

from witsend.odds.hashing import paired
from witsend.odds.tracing.layout import LARGEST_NUMBER, Calls, Layout, result_of

Terms = tuple[tuple[int, int], ...]
"""How a number varies with the mind: columns, in order, each with its coefficient."""
_Sum = tuple[int, int, int]
"""`row[column] + factor * row[other]`, as `(column, other, factor)`."""

_MOST_TESTS = 12
"""On one sum. A loop that counts a number down is quicker to run once for each value."""
_BEYOND = 2 * LARGEST_NUMBER
_ANY_VALUE = (-_BEYOND, _BEYOND, 0)


class Test(NamedTuple):
    """A question about a row, whose answer is an integer. It starts from `row[column] + factor * row[other]`.

    With a `modulus`, it goes on with the remainder of that. A comparison clips it to the range from `low` to `high`. A
    division takes `(scale * it + offset) // divisor`. For a struct it is a code, and the answer is that of the `calls`.
    With none of these, the answer is the value itself.
    """

    column: int
    other: int = 0
    factor: int = 0
    low: int = -_BEYOND
    high: int = _BEYOND
    scale: int = 1
    offset: int = 0
    divisor: int = 1
    calls: int = 0
    modulus: int = 0


class ValueNeeded(BaseException):
    """A stand-in was used in a way that only the real value can serve. Its columns are pinned, so run the step again.

    It is no Exception, so that a rule's own `except` does not catch it.
    """


class Trace:
    __slots__ = ("_calls_made", "_ranges", "_remainders", "layout", "pinned", "read_whole", "row", "tests")

    def __init__(self, layout: Layout, row: list[int]) -> None:
        self.layout = layout
        self.row = row
        self.read_whole: set[int] = set()
        """The columns that have no stand-in, and that the step has read."""
        self.tests: list[tuple[Test, int]] = []
        """In the order in which they were made, each with its answer. None follows from the earlier ones."""
        self.pinned: set[int] = set()
        """The columns whose values follow from the tests."""
        self._ranges: dict[_Sum, tuple[int, int, int]] = {}
        """The least and the most that the tests allow, and how many there have been."""
        self._calls_made: set[int] = set()
        self._remainders: dict[int, tuple[int, int]] = {}
        """By the extra column of `row` that holds each: the column that it is of, and the modulus."""

    def value(self, column: int) -> Any:
        return self.layout.decoded(column, self.row[column])

    def pin(self, column: int) -> None:
        if column not in self.pinned:
            self.pinned.add(column)
            self._note(Test(column), self.row[column])

    def remainder(self, column: int, modulus: int) -> int:
        """An extra column, for what the step finds out about this remainder. That says nothing of the quotient."""
        for extra, known_as in self._remainders.items():
            if known_as == (column, modulus):
                return extra
        extra, self.row = len(self.row), [*self.row, self.row[column] % modulus]
        self._remainders[extra], self._ranges[extra, 0, 0] = (column, modulus), (0, modulus - 1, 0)
        return extra

    def unpinned(self, terms: Terms) -> Terms:
        pinned = self.pinned
        return tuple([term for term in terms if term[0] not in pinned]) if pinned else terms

    def compare(self, terms: Terms, gap: int, equality: bool = False) -> None:
        """Note that the step has seen which side of a number these terms are on, which is `gap` above them.

        To be at it counts as being above it, or with `equality` as a third answer.
        """
        summed, scale, now = self._as_sum(terms)
        if not scale or (equality and gap % scale):
            return
        if equality:
            low, high = now + gap // scale - 1, now + gap // scale + 1
        else:
            high = now - (-gap // scale) if scale > 0 else now + gap // scale + 1
            low = high - 1
        answer = low if now < low else high if now > high else now
        least, most = -_BEYOND if answer == low else answer, _BEYOND if answer == high else answer
        if self._narrows(summed, least, most):
            self._note(Test(*summed, low, high), answer)

    def divide(self, terms: Terms, value: int, divisor: int) -> None:
        """Note that the step has seen the quotient of a number that has these terms. The divisor is above 0."""
        summed, scale, now = self._as_sum(terms)
        if not scale:
            return
        quotient, remainder = divmod(value, divisor)
        down, up = remainder // abs(scale), (divisor - 1 - remainder) // abs(scale)
        if self._narrows(summed, *((now - down, now + up) if scale > 0 else (now - up, now + down))):
            self._note(Test(*summed, -_BEYOND, _BEYOND, scale, value - scale * now, divisor), quotient)

    def call(self, column: int, calls: Calls) -> Any:
        """The result of these calls on the struct in the column."""
        number = self.layout.calls[column, calls]
        if column not in self.pinned and number not in self._calls_made:
            self._calls_made.add(number)
            self.tests.append((Test(column, calls=number), self.layout.answers[paired(number, self.row[column])]))
        return result_of(self.value(column), calls)

    def _note(self, test: Test, answer: int) -> None:
        if test.column in self._remainders:
            column, modulus = self._remainders[test.column]
            test = Test(column, *test[1:-1], modulus)
        self.tests.append((test, answer))

    def _as_sum(self, terms: Terms) -> tuple[_Sum, int, int]:
        """A sum that the terms are a multiple of, that multiple, and its value. Terms that do not fit are pinned."""
        if len(terms) == 1 and terms[0][0] not in self.pinned:
            ((column, scale),) = terms
            return (column, 0, 0), scale, self.row[column]
        column = other = scale = factor = 0
        for later, coefficient in terms:
            if later in self.pinned:
                continue
            if not scale:
                column, scale = later, coefficient
            elif later in self._remainders:
                self.pin(later)
            elif not factor and not coefficient % scale:
                other, factor = later, coefficient // scale
            elif not factor and not scale % coefficient:
                column, scale, other, factor = later, coefficient, column, scale // coefficient
            else:
                self.pin(later)
        return (column, other, factor), scale, self.row[column] + factor * self.row[other]

    def _narrows(self, summed: _Sum, least: int, most: int) -> bool:
        """Whether it takes a new test to know that the sum is within these ends."""
        known_least, known_most, count = self._ranges.get(summed, _ANY_VALUE)
        if least <= known_least and known_most <= most:
            return False
        column, other, factor = summed
        if count == _MOST_TESTS:
            self.pin(column)
            if factor:
                self.pin(other)
            return False
        least, most = max(least, known_least), min(most, known_most)
        self._ranges[summed] = least, most, count + 1
        if least == most and not factor:
            self.pinned.add(column)
        return True
