"""A stand-in for a struct in the mind, such as a list of madnesses, which tells a trace what a step asks of it.

A Will challenge asks only how the madnesses sway it, so one run serves every list that gives the same answer. A method
that is declared to return `Self` is not called at all, but kept as a change to make to each struct later.
"""

from collections.abc import Callable, Hashable
from functools import cache
from inspect import isfunction
from typing import Any, NoReturn, Self

from witsend.odds.tracing.layout import Calls
from witsend.odds.tracing.trace import Trace, ValueNeeded


class SymbolicStruct:
    # A name of ours would hide the struct's field of that name.
    __slots__ = ("symbolic_changes", "symbolic_column", "symbolic_trace")

    def __init__(self, trace: Trace, column: int, changes: Calls = ()) -> None:
        self.symbolic_trace = trace
        self.symbolic_column = column
        self.symbolic_changes = changes

    def __getattr__(self, name: str) -> Any:
        trace, column, changes = self.symbolic_trace, self.symbolic_column, self.symbolic_changes
        methods = _methods_of(trace.layout.struct_types[column])
        if name not in methods:
            return trace.call(column, (*changes, (name, None, ())))

        def method(*arguments: Hashable, **named: Hashable) -> Any:
            calls = (*changes, (name, arguments, tuple(named.items())))
            return SymbolicStruct(trace, column, calls) if methods[name] else trace.call(column, calls)

        return method

    def _need_the_value(self, *_: object) -> NoReturn:
        self.symbolic_trace.pin(self.symbolic_column)
        raise ValueNeeded

    __eq__ = __hash__ = __bool__ = __repr__ = __len__ = __iter__ = _need_the_value
    __class__: Any = property(_need_the_value)


@cache
def _methods_of(kind: type) -> dict[str, bool]:
    """For each, whether it gives a changed copy."""
    attributes: dict[str, Callable[..., Any]] = {name: getattr(kind, name, None) for name in dir(kind)}  # type: ignore[misc]
    return {
        name: method.__annotations__.get("return") in (Self, "Self")
        for name, method in attributes.items()
        if isfunction(method)
    }
