"""A mind that tells a trace which of its fields are read, and the patch that turns it into the mind that comes out."""

from collections.abc import Callable, Container
from functools import cache
from typing import Any, NamedTuple, NoReturn

from msgspec import structs

from witsend.core.steps import Mind
from witsend.odds.tracing.layout import FIRST_FIELD
from witsend.odds.tracing.symbolic_int import SymbolicInt
from witsend.odds.tracing.symbolic_struct import SymbolicStruct
from witsend.odds.tracing.trace import Trace


class Write(NamedTuple):
    """The column becomes `kept * old + added`, or else the result of `calls` on its struct."""

    column: int
    kept: bool
    added: int
    calls: int = 0


Patch = tuple[Write, ...]


class _Untouched:
    """What a traced mind holds in each field until a step writes to it. `structs.replace` copies it without a look."""

    __slots__ = ("column", "symbolic", "trace")

    def __init__(self, trace: Trace, column: int, symbolic: bool) -> None:
        self.trace = trace
        self.column = column
        self.symbolic = symbolic

    def read(self) -> Any:
        trace, column = self.trace, self.column
        if column in trace.layout.numeric:
            if self.symbolic and column not in trace.pinned:
                return SymbolicInt(trace, trace.row[column], ((column, 1),))
            trace.pin(column)
        elif column in trace.layout.struct_types:
            if self.symbolic and column not in trace.pinned:
                return SymbolicStruct(trace, column)
            trace.pin(column)
        else:
            trace.read_whole.add(column)
        return trace.value(column)

    def _misused(self, *_: object) -> NoReturn:
        raise TypeError("a field was read without its name")

    __eq__ = __hash__ = __bool__ = __repr__ = _misused
    __class__ = property(_misused)  # type: ignore[assignment]


def traced_mind(trace: Trace, symbolic: Container[int]) -> Mind:
    """The mind in the trace's row. Fields in the `symbolic` columns are read as stand-ins."""
    layout = trace.layout
    fields = {name: _Untouched(trace, column, column in symbolic) for name, column in layout.columns.items()}
    mind: Mind = _traced_type(layout.rules.mind_type)(**fields)
    return mind


def patch_to(trace: Trace, mind: Mind) -> Patch:
    """What turns the traced mind into this one, in every state that passes the trace's tests."""
    layout, writes = trace.layout, []
    for column, value in enumerate(structs.astuple(mind), FIRST_FIELD):
        kind = type(value)
        if kind is _Untouched and value.column == column:
            continue
        if kind is SymbolicInt and column in layout.numeric and (column, 1) in trace.unpinned(value.terms):
            for other, _ in value.terms:
                if other != column:
                    trace.pin(other)
            if added := layout.encoded(column, value.value) - trace.row[column]:
                writes.append(Write(column, True, added))
        elif kind is SymbolicStruct and value.symbolic_column == column:
            if value.symbolic_changes:
                writes.append(Write(column, True, 0, layout.calls[column, value.symbolic_changes]))
        else:
            cell = layout.encoded(column, value.__index__() if kind is SymbolicInt else value)
            if cell != trace.row[column] or not (column in trace.read_whole or column in trace.pinned):
                writes.append(Write(column, False, cell))
    return tuple(writes)


@cache
def _traced_type(mind_type: type[Mind]) -> type[Mind]:
    def used_whole(*_: object) -> NoReturn:
        raise TypeError("the whole mind was used")

    def reader(slot: Callable[[Mind], Any]) -> property:
        return property(lambda mind: held.read() if type(held := slot(mind)) is _Untouched else held)

    methods = {"__eq__": used_whole, "__ne__": used_whole, "__hash__": used_whole}
    if hasattr(mind_type, "__post_init__"):  # it would run on each copy, and could read or change any field
        methods["__post_init__"] = used_whole
    traced: type[Mind] = type(mind_type)(mind_type.__name__, (mind_type,), methods)  # type: ignore[misc]
    for name in mind_type.__struct_fields__:
        setattr(traced, name, reader(getattr(mind_type, name).__get__))
    return traced
