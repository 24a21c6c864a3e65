"""Containers that NumPy lacks: arrays that grow, and look-ups for whole arrays of keys."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

ThingT = TypeVar("ThingT", bound=Hashable)

_STRIDE = 0x9E_3779_B97F
_GOLDEN = np.int64(-0x61C8_8646_80B5_83EB)
"""2**64 over the golden ratio. Multiplying by it spreads neighbouring keys over the top bits."""
_NO_KEY = np.iinfo(np.int64).min
_CACHE_BITS = 16
_FEW_KEYS = 200
_FEW_PROBES = 40
"""Up to these counts, Python is done before NumPy has started."""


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


def paired(first: Any, second: Any) -> Any:
    """One key for two numbers, or an array of keys for two arrays. They must be below 2**23 and within ±2**38."""
    return first * _STRIDE + second


def unpaired(key: int) -> tuple[int, int]:
    """The two numbers of a key, if neither is negative."""
    return divmod(key, _STRIDE)


def representatives(keys: Ints) -> tuple[Ints, Ints]:
    """Positions that hold all of the keys with few repeats, and for each key which of those positions has it."""
    slots, positions = _slots(keys, len(keys).bit_length()), indices(len(keys))
    table = np.empty(1 << len(keys).bit_length(), np.int64)
    table[slots] = positions  # of the positions that want one slot, one gets it
    holders = table.take(slots)
    holders = np.where(keys.take(holders) == keys, holders, positions)
    chosen = where(holders == positions)
    positions[chosen] = indices(len(chosen))
    return chosen, positions.take(holders)


def hash_weights(count: int) -> Ints:
    """Odd numbers that look random. A row's sum of products with them is a 64-bit hash of it."""
    return (scrambled(np.arange(1, count + 1, dtype=np.uint64) * _GOLDEN.view(np.uint64)) | np.uint64(1)).view(np.int64)


def scrambled(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The finaliser of SplitMix64, in which each bit that goes in changes about half of those that come out."""
    numbers = numbers ^ numbers >> np.uint64(30)
    numbers *= np.uint64(0xBF58_476D_1CE4_E5B9)
    numbers ^= numbers >> np.uint64(27)
    numbers *= np.uint64(0x94D0_49BB_1331_11EB)
    numbers ^= numbers >> np.uint64(31)
    return numbers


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

    def _make_room(self, count: int) -> None:
        # Memory that is never touched costs nothing, so a large factor saves copies for free.
        old, self.data = self.data, np.empty((4 * (self.length + count), *self.data.shape[1:]), self.data.dtype)
        self.data[: self.length] = old[: self.length]


class Cache:
    """The latest results by key, in a table of fixed size that NumPy can read. Few keys are quicker in a dict."""

    def __init__(self) -> None:
        self._keys = self._results = indices(0)
        self._of_few: dict[int, int] = {}

    def get(self, keys: Ints, work_out: Callable[[Ints], Ints]) -> Ints:
        """`work_out` is given the positions of keys that are missing, with few repeats, and gives their results."""
        return self._from_dict(keys, work_out) if len(keys) <= _FEW_KEYS else self._from_table(keys, work_out)

    def _from_dict(self, keys: Ints, work_out: Callable[[Ints], Ints]) -> Ints:
        if len(self._of_few) > 1 << _CACHE_BITS:
            self._of_few.clear()
        known, listed = self._of_few, keys.tolist()
        if missing := {key: position for position, key in enumerate(listed) if key not in known}:
            known.update(zip(missing, work_out(np.array([*missing.values()], np.int64)).tolist(), strict=True))
        return np.fromiter(map(known.__getitem__, listed), np.int64, len(listed))

    def _from_table(self, keys: Ints, work_out: Callable[[Ints], Ints]) -> Ints:
        if not len(self._keys):
            self._keys, self._results = np.full((2, 1 << _CACHE_BITS), _NO_KEY, np.int64)
        slots = _slots(keys, _CACHE_BITS)
        results: Ints = self._results.take(slots)
        if len(missing := where(self._keys.take(slots) != keys)):
            chosen, which = representatives(keys.take(missing))
            asked = missing.take(chosen)
            found, keys, slots = work_out(asked), keys.take(asked), slots.take(asked)
            results[missing] = found.take(which)
            self._keys[slots] = keys
            kept = where(self._keys.take(slots) == keys)  # several can want one slot
            self._results[slots.take(kept)] = found.take(kept)
        return results


class Memo(dict[int, int]):
    """The results of a Python function, looked up for whole arrays of keys. It is called once for each new key."""

    def __init__(self, function: Callable[[int], int]) -> None:
        self._function = function
        self._cache = Cache()

    def __missing__(self, key: int) -> int:
        result = self[key] = self._function(key)
        return result

    def __call__(self, keys: Ints) -> Ints:
        if len(keys) <= _FEW_KEYS:
            return self._one_by_one(keys)
        return self._cache.get(keys, lambda missing: self._one_by_one(keys.take(missing)))

    def _one_by_one(self, keys: Ints) -> Ints:
        return np.fromiter(map(self.__getitem__, keys.tolist()), np.int64, len(keys))


class HashTable:
    """Numbers 64-bit keys from 0 up, a whole array at a time. It uses open addressing with linear probing."""

    def __init__(self) -> None:
        self.keys = GrowingArray(np.int64)
        """By number."""
        self._bits = 10
        self._slots = np.full(1 << self._bits, -1, np.int32)

    @property
    def size(self) -> int:
        return self.keys.size + self._slots.nbytes

    def numbers(self, keys: Ints) -> tuple[Ints, Ints]:
        """The number of each key, and for each number that is new, in order, one position that has it."""
        if not self.keys.length or len(keys) <= _FEW_PROBES:
            return self._numbers_of_strangers(keys)
        numbers = self._slots.take(_slots(keys, self._bits)).astype(np.int64)
        others = where(self.keys.used.take(numbers, mode="clip") != keys)
        if not len(others):
            return numbers, others
        numbers[others], new = self._numbers_of_strangers(keys.take(others))
        return numbers, others.take(new)

    def _numbers_of_strangers(self, keys: Ints) -> tuple[Ints, Ints]:
        """Each is put on trial under a number of its own. Those that keep theirs are new, and then close ranks."""
        known = self.keys.length
        if max(4 * known, 2 * (known + len(keys))) > len(self._slots):
            self._bits = max(8 * known, 2 * (known + len(keys))).bit_length()
            self._slots = np.full(1 << self._bits, -1, np.int32)
            self._claim(self.keys.used, np.arange(known, dtype=np.int32))
        self.keys.extend(keys, len(keys))
        trial = np.arange(known, known + len(keys), dtype=np.int32)
        slots = self._claim(keys, trial)
        new = where(self._slots.take(slots) == trial)
        self._slots[slots.take(new)] = trial[: len(new)]
        self.keys.length = known
        self.keys.extend(keys.take(new), len(new))
        return self._slots.take(slots).astype(np.int64), new

    def _claim(self, keys: Ints, numbers: NDArray[np.int32]) -> Ints:
        """The slot of each key. One that is not in the table takes the first empty slot, under its number."""
        found = slots = _slots(keys, self._bits)
        searching, last = indices(len(keys)), len(self._slots) - 1
        while len(keys) > _FEW_PROBES:
            holders = self._slots.take(slots)
            if len(empty := where(holders < 0)):
                empty_slots = slots.take(empty)
                self._slots[empty_slots] = numbers.take(empty)
                holders[empty] = self._slots.take(empty_slots)
            taken = where(self.keys.data.take(holders) != keys)
            searching, keys, numbers = searching.take(taken), keys.take(taken), numbers.take(taken)
            found[searching] = slots = slots.take(taken) + 1 & last
        table, held = self._slots.data, self.keys.data.data  # memory views, which give plain integers
        left = zip(searching.tolist(), keys.tolist(), numbers.tolist(), slots.tolist(), strict=True)
        for position, key, number, slot in left:
            while table[slot] >= 0 and held[table[slot]] != key:
                found[position] = slot = slot + 1 & last
            if table[slot] < 0:
                table[slot] = number
        return found


def _slots(keys: Ints, bits: int) -> Ints:
    slots = keys * _GOLDEN
    slots >>= 64 - bits
    slots &= (1 << bits) - 1
    return slots
