"""Giving small numbers to pairs of a thing and a value, so that arrays can be indexed by them."""

from array import array
from collections.abc import Hashable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Chances = NDArray[np.float64]

ThingT = TypeVar("ThingT", bound=Hashable)

STRIDE = 0x9E37_79B1
"""`first * STRIDE + second` pairs two numbers below 2**31. With a power of 2, the pairs would collide in a dict."""

_VALUE_BITS = 32
_ZERO = 1 << _VALUE_BITS - 1


def code_of(thing: int, value: int) -> int:
    """A pair as one integer. Adding to the code adds to the value."""
    return (thing << _VALUE_BITS) + _ZERO + value


def decoded(code: Any) -> tuple[Any, Any]:
    """The thing and the value in a code, or in each of an array of codes."""
    return code >> _VALUE_BITS, (code & 2 * _ZERO - 1) - _ZERO


class Register(dict[ThingT, int]):
    """Gives each thing that is looked up a number, the same one every time."""

    def __init__(self, *things: ThingT) -> None:
        self.things: list[ThingT] = []
        for thing in things:
            self.__missing__(thing)

    def __missing__(self, thing: ThingT) -> int:
        number = self[thing] = len(self.things)
        self.things.append(thing)
        return number


class Numbering:
    """Neighbouring values are numbered together, in blocks, so that Python handles blocks and NumPy the rest."""

    def __init__(self, block_bits: int) -> None:
        self.bits = block_bits
        self.mask = (1 << block_bits) - 1
        self.blocks = array("q")
        """The first code of each."""
        self._block_numbers: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self.blocks) << self.bits

    def block(self, code: int) -> int:
        first = code & ~self.mask
        known_as = first ^ first >> _VALUE_BITS  # a dict goes by the low bits, in which codes hardly differ
        block = self._block_numbers.get(known_as)
        if block is None:
            block = self._block_numbers[known_as] = len(self.blocks)
            self.blocks.append(first)
        return block

    def number(self, code: int) -> int:
        return self.block(code) << self.bits | code & self.mask

    def numbers(self, codes: Numbers) -> Numbers:
        firsts, places = np.unique(codes & ~self.mask, return_inverse=True)
        return self.in_blocks(np.array([*map(self.block, firsts.tolist())], np.int64).take(places), codes)

    def in_blocks(self, blocks: Numbers, numbers: Numbers) -> Numbers:
        """The numbers that stand in these blocks where `numbers` stand in their own."""
        return blocks << self.bits | numbers & self.mask

    def code(self, number: int) -> int:
        return self.blocks[number >> self.bits] | number & self.mask


def pick(values: "array[Any]", places: Numbers) -> NDArray[Any]:
    """The values at those places. The view is let go at once, because an array cannot grow while there is one."""
    picked: NDArray[Any] = np.frombuffer(values, values.typecode).take(places)
    return picked


def put(values: "array[Any]", places: Numbers, new: NDArray[Any]) -> None:
    np.frombuffer(values, values.typecode)[places] = new


def ranges(starts: Numbers, lengths: Numbers) -> Numbers:
    """The numbers of several ranges, end to end."""
    numbers: Numbers = (starts + lengths - lengths.cumsum()).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers
