"""A mind that tells a trace which of its fields are read, and the patch that turns it into the mind that comes out."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple, NoReturn

from msgspec import structs

from witsend.core.steps import Mind
from witsend.odds.tracing.layout import FIRST_FIELD, Layout
from witsend.odds.tracing.symbolic_int import SymbolicInt
from witsend.odds.tracing.symbolic_struct import SymbolicStruct
from witsend.odds.tracing.trace import Trace


class Write(NamedTuple):
    """The column becomes `factor * row[source] + added`, or else the result of `calls` on its struct."""

    column: int
    source: int
    factor: int
    added: int
    calls: int = 0

    @property
    def only_adds(self) -> bool:
        return self.source == self.column and self.factor == 1 and not self.calls


Patch = tuple[Write, ...]


def _misused(*_: object) -> NoReturn:
    raise TypeError("this needs the real mind")


class _Untouched:
    """What a traced mind holds in each field until a step writes to it. `structs.replace` copies it without a look."""

    __eq__ = __hash__ = __bool__ = __repr__ = _misused
    __class__: Any = property(_misused)


class MindTracer:
    """Its minds are of a subclass of the rule set's, with a property in front of each field."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._trace = Trace(layout, [])
        self._symbolic: Container[int] = ()
        self._untouched = tuple(_Untouched() for _ in layout.columns)
        self._mind: Mind | None = None
        mind_type: Any = layout.rules.mind_type
        if not hasattr(mind_type, "__post_init__"):  # which would run on each copy, and could do anything
            methods = {"__eq__": _equal, "__ne__": lambda *minds: not _equal(*minds), "__hash__": _misused}
            traced_type = type(mind_type)(mind_type.__name__, (mind_type,), methods)
            for (name, column), untouched in zip(layout.columns.items(), self._untouched, strict=True):
                setattr(traced_type, name, property(self._reader(column, getattr(mind_type, name).__get__, untouched)))
            self._mind = traced_type(**dict(zip(layout.columns, self._untouched, strict=True)))

    def mind(self, trace: Trace, symbolic: Container[int]) -> Mind:
        """The mind in the trace's row, until the next call. Fields in the `symbolic` columns are read as stand-ins."""
        self._trace, self._symbolic = trace, symbolic
        return _misused() if self._mind is None else self._mind

    def patch(self, trace: Trace, mind: Mind) -> Patch:
        """What turns the traced mind into this one, in every row that passes the trace's tests."""
        fields = enumerate(zip(structs.astuple(mind), self._untouched, strict=True), FIRST_FIELD)
        written = [(column, value) for column, (value, untouched) in fields if value is not untouched]
        is_new = len(written) == len(self._untouched)
        writes = [_write(trace, column, value, is_new) for column, value in written]
        return tuple([write for write in writes if write.added or not write.only_adds])

    def _reader(self, column: int, slot: Callable[[Mind], Any], untouched: _Untouched) -> Callable[[Mind], Any]:
        numeric, terms, values = column in self._layout.numeric, ((column, 1),), self._layout.codes[column].things

        def read_whole(mind: Mind) -> Any:
            if (written := slot(mind)) is not untouched:
                return written
            self._trace.read_whole.add(column)
            return values[self._trace.row[column]]

        def read_stand_in(mind: Mind) -> Any:
            if (written := slot(mind)) is not untouched:
                return written
            trace = self._trace
            if column in self._symbolic and column not in trace.pinned:
                return SymbolicInt(trace, trace.row[column], terms) if numeric else SymbolicStruct(trace, column)
            trace.pin(column)
            return trace.value(column)

        return read_stand_in if numeric or column in self._layout.struct_types else read_whole


def _write(trace: Trace, column: int, value: Any, in_new_mind: bool) -> Write:
    layout, row = trace.layout, trace.row
    if type(value) is SymbolicStruct and value.symbolic_column == column:
        changes = value.symbolic_changes
        return Write(column, column, 1, 0, layout.calls[column, changes] if changes else 0)
    if type(value) is SymbolicInt:
        terms = dict(trace.unpinned(value.terms))
        if column in layout.numeric and terms and max(terms) < layout.width:  # a patch cannot take a remainder
            source = column if column in terms else next(iter(terms))
            for other in sorted(terms.keys() - {source}):
                trace.pin(other)
            return Write(
                column, source, terms[source], layout.encoded(column, value.value) - terms[source] * row[source]
            )
        value = value.__index__()
    # Where the old value is known, the write can be a sum, which is quicker to apply.
    known = int(not in_new_mind and (column in trace.read_whole or column in trace.pinned))
    return Write(column, column, known, layout.encoded(column, value) - known * row[column])


def _equal(mind: Mind, other: Any) -> bool:
    """Fields that neither has written to are equal, whatever they hold."""
    if type(other) not in type(mind).__mro__[:2]:
        return False
    pairs = zip(mind.__struct_fields__, structs.astuple(mind), structs.astuple(other), strict=True)
    return all(one is another or getattr(mind, name) == getattr(other, name) for name, one, another in pairs)
