"""Hashes, and look-ups for whole arrays of keys, which NumPy lacks."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from witsend.odds.arrays import GrowingArray, Ints, indices, room_for, where

PAIR_STRIDE = 0x9E_3779_B97F
GOLDEN = np.uint64(0x9E37_79B9_7F4A_7C15)
"""2**64 over the golden ratio, and the step of SplitMix64. Multiplying by it spreads neighbours over the top bits."""

_NO_KEY = np.iinfo(np.int64).min
_CACHE_BITS = 16
_FEW_KEYS = 24
"""Up to this count, Python is done before NumPy has started."""
_FEW_TO_LOOK_UP = 200
"""The same, where Python needs only a dict."""
_SLOTS_PER_KEY = 4
"""A key that is not in its first slot costs a further pass, so the table is kept sparse."""


def paired(first: Any, second: Any) -> Any:
    """One key for two numbers, or an array of keys for two arrays. They must be below 2**23 and within ±2**38."""
    return first * PAIR_STRIDE + second


def unpaired(key: int) -> tuple[int, int]:
    """The two numbers of a key, if neither is negative."""
    return divmod(key, PAIR_STRIDE)


def representatives(keys: Ints) -> tuple[Ints, Ints]:
    """Positions that hold all of the keys with few repeats, and for each key which of those positions has it."""
    bits = len(keys).bit_length() + 1
    slots, positions, table = _slots(keys, bits), indices(len(keys)), np.empty(1 << bits, np.int64)
    table[slots] = positions  # of the positions that want one slot, one gets it
    holders = table[slots]
    others = where(keys[holders] != keys)
    holders[others] = others
    chosen = where(holders == positions)
    positions[chosen] = indices(len(chosen))
    return chosen, positions[holders]


@cache
def hash_weights(count: int) -> Ints:
    """Odd numbers that look random. A row's sum of products with them is a 64-bit hash of it."""
    return (scrambled(np.arange(1, count + 1, dtype=np.uint64) * GOLDEN) | np.uint64(1)).view(np.int64)


def scrambled(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The finaliser of SplitMix64, in which each bit that goes in changes about half of those that come out."""
    numbers = numbers ^ numbers >> np.uint64(30)
    numbers *= np.uint64(0xBF58_476D_1CE4_E5B9)
    numbers ^= numbers >> np.uint64(27)
    numbers *= np.uint64(0x94D0_49BB_1331_11EB)
    numbers ^= numbers >> np.uint64(31)
    return numbers


class Cache:
    """The latest results by key, in a table of fixed size that NumPy can read."""

    def __init__(self) -> None:
        self._keys = self._results = indices(0)

    def get(self, keys: Ints, work_out: Callable[[Ints], Ints]) -> Ints:
        """`work_out` is given the positions of keys that are missing, with few repeats, and gives their results."""
        if not len(self._keys):
            self._keys, self._results = np.full((2, 1 << _CACHE_BITS), _NO_KEY, np.int64)
        slots = _slots(keys, _CACHE_BITS)
        results: Ints = self._results[slots]
        if len(missing := where(self._keys[slots] != keys)):
            chosen, which = representatives(keys[missing]) if len(missing) > 4 else (slice(None), slice(None))
            asked = missing[chosen]
            found, keys, slots = work_out(asked), keys[asked], slots[asked]
            results[missing] = found[which]
            self._keys[slots] = keys
            kept = self._keys[slots] == keys  # several can want one slot
            self._results[slots[kept]] = found[kept]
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
        if len(keys) <= _FEW_TO_LOOK_UP:
            return self._one_by_one(keys)
        return self._cache.get(keys, lambda missing: self._one_by_one(keys[missing]))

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
        if len(keys) <= _FEW_KEYS:
            return self._one_by_one(keys)
        if not self.keys.length:
            return self._numbers_of_strangers(keys)
        numbers = self._slots[_slots(keys, self._bits)].astype(np.int64)
        others = where(self.keys.used[numbers] != keys)
        if not len(others):
            return numbers, others
        numbered = self._one_by_one if len(others) <= _FEW_KEYS else self._numbers_of_strangers
        numbers[others], new = numbered(keys[others])
        return numbers, others[new]

    def _numbers_of_strangers(self, keys: Ints) -> tuple[Ints, Ints]:
        """Each is put on trial under a number of its own. Those that keep theirs are new, and then close ranks."""
        known = self._make_room(keys)
        trial = np.arange(known, known + len(keys))
        slots, numbers = self._claim(keys, trial)
        new = where(numbers == trial)
        self.keys.length = known
        if not len(new):
            return numbers, new
        self._slots[slots[new]] = trial[: len(new)]
        self.keys.extend(keys[new], len(new))
        return self._slots[slots].astype(np.int64), new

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
        expected = known + len(keys) // 2  # many of them repeat
        if _SLOTS_PER_KEY * expected >= len(self._slots):
            self._bits = (_SLOTS_PER_KEY * (room_for(known) + len(keys))).bit_length()
            self._slots = np.full(1 << self._bits, -1, np.int32)
            if known:
                self._claim(self.keys.used, indices(known))
        self.keys.extend(keys, len(keys))
        return known

    def _claim(self, keys: Ints, numbers: Ints) -> tuple[Ints, Ints]:
        """The slot and the number of each key. One that is missing takes the first empty slot, under its number."""
        slots, last = _slots(keys, self._bits), len(self._slots) - 1
        holders = self._holders(slots, numbers)
        searching = where(self.keys.data[holders] != keys)
        while len(searching) > _FEW_KEYS:
            slots[searching] = further = slots[searching] + 1 & last
            holders[searching] = there = self._holders(further, numbers[searching])
            searching = searching[self.keys.data[there] != keys[searching]]
        table, held = self._slots.data, self.keys.data.data  # memory views, which give plain integers
        for position in searching.tolist():
            key, slot = keys.item(position), slots.item(position)
            while table[slot] >= 0 and held[table[slot]] != key:
                slot = slot + 1 & last
            if table[slot] < 0:
                table[slot] = numbers.item(position)
            slots[position], holders[position] = slot, table[slot]
        return slots, holders

    def _holders(self, slots: Ints, numbers: Ints) -> Ints:
        """The number in each slot, once each that was empty has gone to one of those that want it."""
        holders = self._slots[slots]
        self._slots[slots] = np.where(holders < 0, numbers, holders)
        return self._slots[slots].astype(np.int64)


def _slots(keys: Ints, bits: int) -> Ints:
    slots = keys.view(np.uint64) * GOLDEN
    slots >>= 64 - bits
    return slots.view(np.int64)
