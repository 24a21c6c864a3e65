"""Hashes, and look-ups for whole arrays of keys, which NumPy lacks."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from witsend.odds.arrays import GrowingArray, Ints, indices, where

_STRIDE = 0x9E_3779_B97F
_GOLDEN = np.int64(-0x61C8_8646_80B5_83EB)
"""2**64 over the golden ratio. Multiplying by it spreads neighbouring keys over the top bits."""
_NO_KEY = np.iinfo(np.int64).min
_CACHE_BITS = 16
_FEW_KEYS = 200
_FEW_PROBES = 40
"""Up to these counts, Python is done before NumPy has started."""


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
        if len(keys) <= _FEW_KEYS // 2:
            return self._one_by_one(keys)
        if not self.keys.length:
            return self._numbers_of_strangers(keys)
        numbers = self._slots.take(_slots(keys, self._bits)).astype(np.int64)
        others = where(self.keys.used.take(numbers, mode="clip") != keys)
        if not len(others):
            return numbers, others
        numbers[others], new = self._numbers_of_strangers(keys.take(others))
        return numbers, others.take(new)

    def _numbers_of_strangers(self, keys: Ints) -> tuple[Ints, Ints]:
        """Each is put on trial under a number of its own. Those that keep theirs are new, and then close ranks."""
        known = self._make_room(keys)
        trial = np.arange(known, known + len(keys), dtype=np.int32)
        slots = self._claim(keys, trial)
        new = where(self._slots.take(slots) == trial)
        self._slots[slots.take(new)] = trial[: len(new)]
        self.keys.length = known
        self.keys.extend(keys.take(new), len(new))
        return self._slots.take(slots).astype(np.int64), new

    def _one_by_one(self, keys: Ints) -> tuple[Ints, Ints]:
        count, numbers, new = self._make_room(keys), [], []
        table, held, last = self._slots.data, self.keys.data.data, len(self._slots) - 1
        for position, (key, slot) in enumerate(zip(keys.tolist(), _slots(keys, self._bits).tolist(), strict=True)):
            while (number := table[slot]) >= 0 and held[number] != key:
                slot = slot + 1 & last
            if number < 0:
                number = table[slot] = count
                held[count], count = key, count + 1
                new.append(position)
            numbers.append(number)
        self.keys.length = count
        return np.array(numbers, np.int64), np.array(new, np.int64)

    def _make_room(self, keys: Ints) -> int:
        """It lists these keys after the others, for now, and gives the count of the others."""
        known = self.keys.length
        if max(4 * known, 2 * (known + len(keys))) > len(self._slots):
            self._bits = max(8 * known, 2 * (known + len(keys))).bit_length()
            self._slots = np.full(1 << self._bits, -1, np.int32)
            self._claim(self.keys.used, np.arange(known, dtype=np.int32))
        self.keys.extend(keys, len(keys))
        return known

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
