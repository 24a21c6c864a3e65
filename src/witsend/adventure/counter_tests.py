"""The tests of a step's `when`, such as '< 5' or '1..4'."""

import math
import re
from typing import Any

from msgspec import Struct

from witsend.core.errors import InvalidInput, quoted
from witsend.core.values import read_text

_COMPARISON = re.compile(r"(?P<sign>[<>!=]=|[<>=]|) ?(?P<number>[+-]?\d{1,9})(?:[.,]0{1,2})?", re.ASCII)
_RANGE = re.compile(r"([+-]?\d{1,9}) ?(?:\.\.|to) ?([+-]?\d{1,9})", re.ASCII)
_TYPESET = {"\u2212": "-", "\u2013": "-", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="}
# A file needs quotes around '> 5', so people type them into forms too.
_QUOTES = "'\"\u2018\u2019\u201c\u201d\u201e"
_PLAIN = str.maketrans(_TYPESET | dict.fromkeys(_QUOTES))


class CounterTest(Struct, frozen=True):
    """Holds while a counter is within these ends, or with `negated` while it is not."""

    counter: str
    low: float
    high: float
    negated: bool = False

    def holds(self, value: Any) -> Any:
        """For one value of the counter, or for each in an array."""
        return ((self.low <= value) & (value <= self.high)) != self.negated


def plain_test(typed: object) -> str:
    """The test as an adventure keeps it: without quotes or typeset signs."""
    return " ".join(read_text(typed).translate(_PLAIN).split())


def read_counter_test(counter: str, typed: object) -> CounterTest:
    text = plain_test(typed)
    if ends := _RANGE.fullmatch(text):
        return CounterTest(counter, min(map(int, ends.groups())), max(map(int, ends.groups())))
    comparison = _COMPARISON.fullmatch(text)
    if not comparison:
        raise InvalidInput(f"{quoted(typed)} is not a test. Write it like '< 5', '>= 0', '3' or '1..4'.")
    number, sign = int(comparison["number"]), comparison["sign"]
    low, high = (-math.inf if sign in ("<=", ">") else number), (math.inf if sign in (">=", "<") else number)
    return CounterTest(counter, low, high, negated=sign in ("<", ">", "!="))
