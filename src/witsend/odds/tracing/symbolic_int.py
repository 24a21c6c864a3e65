"""A stand-in for a number in the mind, which tells a trace how little a step depends on it.

A blow does the same at 40 LSP as at 41. The stand-in knows its value, so the step runs as usual, and it knows how that
value varies with the mind. Sums keep that knowledge, comparisons and quotients narrow the minds that the run holds
for, and any other use pins the number to its value.
"""

import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NoReturn

from witsend.odds.tracing.trace import Terms, Trace, ValueNeeded


class SymbolicInt:
    __slots__ = ("terms", "trace", "value")

    def __init__(self, trace: Trace, value: int, terms: Terms) -> None:
        self.trace = trace
        self.value = value
        self.terms = terms

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that `isinstance` says what it would of the real number."""
        return int

    def __index__(self) -> int:
        for column, _ in self.terms:
            self.trace.pin(column)
        return self.value

    def __hash__(self) -> NoReturn:
        """It is about to be kept, in a step, a mind or a cache, where only a real number will do."""
        self.__index__()
        raise ValueNeeded

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__index__(), name)

    def __add__(self, other: Any) -> Any:
        if type(other) is int or type(other) is bool:
            return SymbolicInt(self.trace, self.value + other, self.terms)
        if type(other) is not SymbolicInt:
            return self.__index__() + other
        terms = self.trace.unpinned(_summed(self.terms, other.terms))
        return SymbolicInt(self.trace, self.value + other.value, terms) if terms else self.value + other.value

    def __mul__(self, other: Any) -> Any:
        if type(other) is SymbolicInt:
            other = other.__index__()
        if type(other) is not int and type(other) is not bool:
            return self.__index__() * other
        return SymbolicInt(self.trace, self.value * other, _scaled(self.terms, other)) if other else 0

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return SymbolicInt(self.trace, -self.value, _scaled(self.terms, -1))

    def __pos__(self) -> Any:
        return self

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __sub__(self, other: Any) -> Any:
        return SymbolicInt(self.trace, self.value - other, self.terms) if type(other) is int else self + -other

    def __rsub__(self, other: Any) -> Any:
        if type(other) is int:
            return SymbolicInt(self.trace, other - self.value, _scaled(self.terms, -1))
        return -self + other

    def __floordiv__(self, other: Any) -> Any:
        if type(other) is not int or other <= 0:
            return self.__index__() // other
        if terms := _divided(self.terms, other):
            return SymbolicInt(self.trace, self.value // other, terms)
        self.trace.divide(self.terms, self.value, other)
        return self.value // other

    def __mod__(self, other: Any) -> Any:
        if type(other) is not int:
            return self.__index__() % other
        trace, near = self.trace, self
        if other > 0 and len(terms := trace.unpinned(self.terms)) == 1 and terms[0][0] < trace.layout.width:
            # Whole multiples make no difference, so the column's own remainder can take its place.
            ((column, scale),) = terms
            extra = trace.remainder(column, other)
            near = SymbolicInt(trace, self.value + scale * (trace.row[extra] - trace.row[column]), ((extra, scale),))
        return near - near // other * other

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __lt__(self, other: Any) -> Any:
        return self._compared(operator.lt, other, 0)

    def __le__(self, other: Any) -> Any:
        return self._compared(operator.le, other, 1)

    def __gt__(self, other: Any) -> Any:
        return self._compared(operator.gt, other, 1)

    def __ge__(self, other: Any) -> Any:
        return self._compared(operator.ge, other, 0)

    def __eq__(self, other: object) -> Any:
        return self._compared(operator.eq, other, 0)

    def __bool__(self) -> bool:
        self.trace.compare(self.terms, -self.value, True)
        return self.value != 0

    def _compared(self, holds: Callable[[Any, Any], Any], other: Any, past: int) -> Any:
        """The answer changes where this number reaches `past` beyond the other."""
        if type(other) is SymbolicInt:
            return holds(self - other, 0)
        if type(other) is not int and type(other) is not bool:
            return holds(self.__index__(), other)
        self.trace.compare(self.terms, other + past - self.value, holds is operator.eq)
        return holds(self.value, other)


@lru_cache(maxsize=1024)
def _summed(terms: Terms, others: Terms) -> Terms:
    summed = dict(terms)
    for column, coefficient in others:
        summed[column] = summed.get(column, 0) + coefficient
    return tuple(sorted(term for term in summed.items() if term[1]))


@lru_cache(maxsize=1024)
def _scaled(terms: Terms, factor: int) -> Terms:
    return tuple((column, coefficient * factor) for column, coefficient in terms)


@lru_cache(maxsize=1024)
def _divided(terms: Terms, divisor: int) -> Terms:
    """Or none, unless each is a multiple of the divisor."""
    divides = not any(coefficient % divisor for _, coefficient in terms)
    return tuple((column, coefficient // divisor) for column, coefficient in terms) if divides else ()


def _on_the_value(name: str) -> Callable[..., Any]:
    def method(self: SymbolicInt, *arguments: Any) -> Any:
        real = (argument.__index__() if type(argument) is SymbolicInt else argument for argument in arguments)
        return getattr(self.__index__(), name)(*real)

    return method


# Python looks these up on the class. Any that is missing here raises TypeError, and the step is run on real numbers.
for _name in ("int", "float", "repr", "format", "truediv", "rtruediv", "rfloordiv", "rmod", "rdivmod"):
    setattr(SymbolicInt, f"__{_name}__", _on_the_value(f"__{_name}__"))
