"""Reading a YAML mapping key by key, so that each error gets its line."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from witsend.core.errors import InvalidInput, Refused, quoted
from witsend.core.fields import Field
from witsend.core.names import folded
from witsend.core.values import find_key, read_text, read_value

T = TypeVar("T")
DefaultT = TypeVar("DefaultT")


def line_of(loaded: object, key: object = None) -> int | None:
    """The line of a key or an index, or else of the mapping or list itself. None if it is not from a file."""
    line: int | None = getattr(loaded, "lines", {}).get(key, getattr(loaded, "line", None))
    return line


class LocatedError(InvalidInput):
    """An error whose message already gives its line."""


@contextmanager
def at(holder: object, key: object = None) -> Iterator[None]:
    """Put the line of this key or index before an error, unless something deeper has put a nearer one."""
    try:
        yield
    except LocatedError:
        raise
    except (InvalidInput, Refused) as error:
        line = line_of(holder, key)
        raise (LocatedError(f"line {line}: {error}") if line else InvalidInput(str(error))) from None


def by_key(written: Mapping[str, Any]) -> dict[str, Any]:
    """The values under folded keys, without those that were left empty."""
    return {folded(key): value for key, value in written.items() if value is not None}


def mapping(value: object, wanted: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise InvalidInput(f"{quoted(value)} will not do here. Give {wanted}.")
    return value


def read_title(typed: object) -> str:
    return " ".join(read_text(typed).split())


def each(value: object, read: Callable[[Any], T]) -> list[T]:
    """Read a list, or one item that stands for a list."""
    items = value if isinstance(value, list | tuple) else [value]
    done = []
    for place, item in enumerate(items):
        with at(items, place):
            done.append(read(item))
    return done


class MappingReader:
    """Gives values by their keys' proper names, however those were spelt. A key with no value counts as left out."""

    def __init__(self, given: Mapping[str, Any], kind: str, known: Iterable[str], where: str) -> None:
        self._given = given
        self._typed: dict[str, str] = {}
        names = dict.fromkeys(known)
        for typed, value in given.items():
            with at(given, typed):
                name = find_key(kind, typed, names, where)
                if name in self._typed:
                    raise InvalidInput(f"{name} is given twice. Leave one out.")
            if value is not None:
                self._typed[name] = typed

    def __contains__(self, name: str) -> bool:
        return name in self._typed

    def read(self, name: str, read: Callable[[Any], T], default: DefaultT) -> T | DefaultT:
        if name not in self._typed:
            return default
        with at(self._given, self._typed[name]):
            return read(self._given[self._typed[name]])

    def each_value(self, read: Callable[[str, Any], T], only: Iterable[str] | None = None) -> dict[str, T]:
        """The result of `read(name, value)` for each key that is given."""
        values = {}
        for name in self._typed if only is None else filter(self.__contains__, only):
            with at(self._given, self._typed[name]):
                values[name] = read(name, self._given[self._typed[name]])
        return values

    def values(self, fields: Mapping[str, Field]) -> dict[str, Any]:
        return self.each_value(lambda name, value: read_value(fields[name], value), fields)
