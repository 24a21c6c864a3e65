"""Types and helpers for arrays, and arrays that grow."""

from collections.abc import Hashable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

_PLENTY_OF_ROOM = 50_000

ThingT = TypeVar("ThingT", bound=Hashable)


def indices(count: int) -> Ints:
    return np.arange(count, dtype=np.int64)


def where(holds: NDArray[Any]) -> Ints:
    return holds.nonzero()[0]


def any_of(values: NDArray[Any]) -> bool:
    """As `values.any()`, which takes several times as long to start."""
    return bool(np.count_nonzero(values))


def distinct_values(numbers: Ints) -> list[int]:
    """In order, for small numbers from 0 up."""
    values: list[int] = where(np.bincount(numbers)).tolist()
    return values


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The numbers of several ranges, end to end."""
    numbers: Ints = (starts + lengths - lengths.cumsum()).repeat(lengths)
    numbers += indices(len(numbers))
    return numbers


def room_for(count: int) -> int:
    """The length to give an array that has outgrown its own. A small one grows faster, to save copies."""
    return count + min(3 * count, max(_PLENTY_OF_ROOM, count // 2))


class Numbering(dict[ThingT, int]):
    """Gives each thing that is looked up a number, from 0 up, and the same one every time."""

    def __init__(self, *things: ThingT) -> None:
        self.things: list[ThingT] = []
        for thing in things:
            self.__missing__(thing)

    def __missing__(self, thing: ThingT) -> int:
        number = self[thing] = len(self.things)
        self.things.append(thing)
        return number


class GrowingArray:
    """`data` has spare room at its end, and is replaced when that runs out."""

    __slots__ = ("data", "length")

    def __init__(self, dtype: DTypeLike, *row_shape: int) -> None:
        self.data: NDArray[Any] = np.empty((256, *row_shape), dtype)
        self.length = 0

    @property
    def used(self) -> NDArray[Any]:
        return self.data[: self.length]

    @property
    def size(self) -> int:
        """The bytes in use."""
        return self.length * int(self.data.strides[0])

    def append(self, row: ArrayLike) -> None:
        if self.length == len(self.data):
            self._make_room(1)
        self.data[self.length] = row
        self.length += 1

    def extend(self, rows: ArrayLike, count: int) -> None:
        """`rows` is broadcast to that count."""
        if self.length + count > len(self.data):
            self._make_room(count)
        self.data[self.length : self.length + count] = rows
        self.length += count

    def extend_to(self, length: int, row: ArrayLike) -> None:
        if length > self.length:
            self.extend(row, length - self.length)

    def _make_room(self, count: int) -> None:
        old, self.data = self.data, np.empty((room_for(self.length + count), *self.data.shape[1:]), self.data.dtype)
        self.data[: self.length] = old[: self.length]
