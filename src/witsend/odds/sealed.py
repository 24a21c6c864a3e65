"""A stand-in for a value that a step can only ask questions of, and change through its methods.

What the step does with it then holds for every value that gives the same answers.
"""

from collections.abc import Callable, Hashable
from functools import cache, reduce
from inspect import isfunction
from operator import methodcaller
from typing import Any, NoReturn, Self

from witsend.odds.unknown import Unknown

Calls = tuple[tuple[str, tuple[Hashable, ...], tuple[tuple[str, Hashable], ...]], ...]
"""Methods to call in turn, each on the result of the last, with their arguments. They make a question or a change."""
ITSELF: Calls = ()


def as_function(calls: Calls) -> Callable[[Any], Any]:
    callers = [methodcaller(name, *arguments, **dict(named)) for name, arguments, named in calls]
    if len(callers) == 1:
        return callers[0]
    return lambda value: reduce(lambda so_far, call: call(so_far), callers, value)


class Unanswered(Exception):
    def __init__(self, question: Calls) -> None:
        self.question = question


class Answers(dict[Calls, Any]):
    """All that is known of the value."""

    def __missing__(self, question: Calls) -> NoReturn:
        raise Unanswered(question)

    def is_below(self, limit: int) -> bool:
        return bool(self[(("__lt__", (limit,), ()),)])

    def stand_in(self, kind: type) -> object:
        if ITSELF in self:
            return self[ITSELF]
        return Unknown(self) if kind is int else _sealed_type(kind)(self, ITSELF)


def changes_to(value: object) -> Calls | None:
    """What a step has done to a stand-in, or None if this is a real value."""
    if isinstance(value, _Sealed):
        return value.changes
    if isinstance(value, Unknown):
        if value.sign < 0:
            raise Unanswered(ITSELF)
        return (("__add__", (value.offset,), ()),) if value.offset else ITSELF
    return None


class _Sealed:
    __slots__ = ("answers", "changes")

    def __init__(self, answers: Answers, changes: Calls) -> None:
        self.answers = answers
        self.changes = changes

    def _needs_the_value(self, *_: object) -> NoReturn:
        raise Unanswered(ITSELF)

    __getattr__ = __eq__ = __hash__ = __bool__ = __repr__ = _needs_the_value


@cache
def _sealed_type(kind: type) -> type:
    def sealed(name: str, is_change: bool) -> Callable[..., object]:
        def method(self: _Sealed, /, *arguments: Hashable, **named: Hashable) -> object:
            calls = (*self.changes, (name, arguments, tuple(named.items())))
            return type(self)(self.answers, calls) if is_change else self.answers[calls]

        return method

    methods = {name: one for name, one in vars(kind).items() if isfunction(one) and not name.startswith("_")}
    stand_ins = {name: sealed(name, method.__annotations__.get("return") is Self) for name, method in methods.items()}
    return type(f"Sealed{kind.__name__}", (_Sealed,), {"__slots__": (), **stand_ins})
