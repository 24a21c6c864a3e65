"""A mind as a row of integers, with a column for each field."""

from collections.abc import Hashable
from typing import Annotated, Any, get_args, get_origin

from msgspec import Struct, structs

from witsend.core.errors import Refused, RuleSetError
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind
from witsend.odds.arrays import Numbering
from witsend.odds.hashing import Memo, unpaired

SHEET, OUTBOX, FIRST_FIELD = range(3)
"""The columns: the sheet, what has been passed on to other characters, and then the fields of the mind."""

LARGEST_NUMBER = 2**37

Call = tuple[str, tuple[Hashable, ...] | None, tuple[tuple[str, Hashable], ...]]
"""A method's name, arguments and named arguments. With None for the arguments, it reads an attribute."""
Calls = tuple[Call, ...]
"""Each is made on the result of the last."""


class Layout:
    """A field declared as `int` is held as it is. Any other is held as a code, numbered on first sight."""

    def __init__(self, rules: AnyRuleSet) -> None:
        fields = structs.fields(rules.mind_type)
        self.rules = rules
        self.width = FIRST_FIELD + len(fields)
        self.columns = {field.name: column for column, field in enumerate(fields, FIRST_FIELD)}
        types = {self.columns[field.name]: _without_annotations(field.type) for field in fields}
        self.numeric = frozenset(column for column, kind in types.items() if kind is int)
        self.struct_types = {
            column: kind for column, kind in types.items() if isinstance(kind, type) and issubclass(kind, Struct)
        }
        self.codes: list[Numbering[Any]] = [Numbering() for _ in range(self.width)]
        self.codes[OUTBOX] = Numbering(())
        self.calls: Numbering[tuple[int, Calls]] = Numbering((SHEET, ()))
        """What steps have called on the struct in a column. Number 0 is no call."""
        self.answers = Memo(self._answer)
        """By a pair of calls and code: a number that is the same for results that are equal."""
        self.changed = Memo(self._changed)
        """By a pair of calls and code: the code of the result."""
        self._results: Numbering[Hashable] = Numbering()

    @property
    def size(self) -> int:
        """Roughly the bytes held."""
        return 300 * (sum(map(len, self.codes)) + len(self._results)) + 100 * (len(self.answers) + len(self.changed))

    def row(self, sheet: object, mind: Mind) -> list[int]:
        """With an empty outbox."""
        fields = (self.encoded(column, value) for column, value in enumerate(structs.astuple(mind), FIRST_FIELD))
        return [self.codes[SHEET][sheet], 0, *fields]

    def mind(self, row: list[int]) -> Mind:
        mind: Mind = self.rules.mind_type(
            **{name: self.decoded(column, row[column]) for name, column in self.columns.items()}
        )
        return mind

    def encoded(self, column: int, value: Any) -> int:
        if column not in self.numeric:
            return self.codes[column][value]
        if type(value) not in (int, bool):
            name = [*self.columns][column - FIRST_FIELD]
            raise RuleSetError(self.rules.name, f"a mind's {name} is {value!r}", "A field must hold its declared type")
        if abs(value) > LARGEST_NUMBER:
            raise Refused(f"The odds cannot follow a number as large as {value:,}.")
        return int(value)

    def decoded(self, column: int, cell: int) -> Any:
        return cell if column in self.numeric else self.codes[column].things[cell]

    def _answer(self, pair: int) -> int:
        try:
            return self._results[self._result(pair)[1]]
        except Exception:  # which the step will meet for itself, and so no other value may share its result
            return ~unpaired(pair)[1]

    def _changed(self, pair: int) -> int:
        column, value = self._result(pair)
        return self.codes[column][value]

    def _result(self, pair: int) -> tuple[int, Any]:
        number, code = unpaired(pair)
        column, calls = self.calls.things[number]
        return column, result_of(self.codes[column].things[code], calls)


def result_of(value: Any, calls: Calls) -> Any:
    for name, arguments, named in calls:
        value = getattr(value, name)
        if arguments is not None:
            value = value(*arguments, **dict(named)) if named else value(*arguments)
    return value


def _without_annotations(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind
