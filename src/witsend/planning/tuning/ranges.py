"""The values of a sweep as people type them: `-6..2`, `10..20 by 2`, `1h..8h`, `1d..4d`, `10%..90%` or `1h, 8h`."""

import re
from collections.abc import Callable, Iterable
from itertools import islice

from msgspec import structs

from witsend.adventure.chances import read_chance
from witsend.core.dice import parse_dice
from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Field
from witsend.core.game_time import DAY, HOUR, MINUTE, MONTH, WEEK, YEAR, format_duration, parse_duration
from witsend.core.values import read_text, read_value
from witsend.planning.tuning.knobs import CHANCE, CHANCE_EACH, Value

MAX_VALUES = 100

_RANGE = re.compile(r"(.+?) ?(?:\.{2,3}|\u2026| to ) ?(.+?)(?: ?(?:\.\.|:|/| by | step ) ?(.+))?")
_RANGE_OF_CHANCES = re.compile(_RANGE.pattern.replace("|/", ""))
"""There a stroke belongs to a fraction."""
_PARTS = 10_000
"""Chances are counted in so many parts of 1."""
_ROUND_CHANCES = (1_000, 500, 100, 10)
_ROUND_SPANS = (YEAR, MONTH, WEEK, DAY, 12 * HOUR, HOUR, 30 * MINUTE, 10 * MINUTE, 5 * MINUTE, MINUTE)


def read_range(field: Field, typed: str | Iterable[object], round_length: int) -> list[Value]:
    """Each value once, and each fit for the field."""
    items = read_text(typed).split(",") if isinstance(typed, str) else typed
    every = (value for item in items if str(item).strip() for value in _values(field, item, round_length))
    values = list(islice(every, MAX_VALUES + 1))
    if not values:
        raise InvalidInput("There are no values to try. Give a range, such as -6..2 or 1h..8h.")
    if len(values) > MAX_VALUES:
        raise InvalidInput(
            f"A sweep can try at most {MAX_VALUES} values. Narrow the range, or give it a step, as in '0..200 by 10'."
        )
    return list(dict.fromkeys(values))


def _values(field: Field, item: object, round_length: int) -> Iterable[Value]:
    text = " ".join(read_text(item).split())
    if field in (CHANCE, CHANCE_EACH):
        return _chances(*ends.groups()) if (ends := _RANGE_OF_CHANCES.fullmatch(text)) else [read_chance(item)]
    if not (match := _RANGE.fullmatch(text)):
        return [read_value(field, item)]
    first, last = (read_value(field, end) for end in match.group(1, 2))
    if field.kind == "duration":
        start, end = parse_duration(first, round_length), parse_duration(last, round_length)
        fitting = (span for span in (*_ROUND_SPANS, round_length) if not start % span and not end % span)
        usual = next((span for span in fitting if span != abs(end - start)), 1)  # with a value between the ends
        return map(format_duration, _count(start, end, parse_duration(match[3], round_length) if match[3] else usual))
    if match[3] and not re.fullmatch(r"[+-]?\d{1,9}", match[3], re.ASCII):
        raise InvalidInput(f"The step of this range must be a whole number, not {quoted(match[3])}.")
    start, end, value_at = _scale(field, first, last)
    return map(value_at, _count(start, end, abs(int(match[3] or 1))))


def _chances(first: str, last: str, step: str | None) -> Iterable[float]:
    """In `10..90%`, the sign goes for both ends."""

    def in_parts(typed: str) -> int:
        return round(_PARTS * read_chance(typed.removesuffix("%") + "%" if last.endswith("%") else typed))

    start, end = in_parts(first), in_parts(last)
    fitting = (size for size in _ROUND_CHANCES if not (end - start) % size and size != abs(end - start))
    return (
        parts / _PARTS for parts in _count(start, end, in_parts(step) if step else next(fitting, _ROUND_CHANCES[0]))
    )


def _scale(field: Field, first: int | str, last: int | str) -> tuple[int, int, Callable[[int], Value]]:
    """The two ends as numbers, and the value that each number between them stands for."""
    if field.choices:
        return field.choices.index(first), field.choices.index(last), field.choices.__getitem__
    if isinstance(first, int) and isinstance(last, int):
        return first, last, int
    if field.kind != "dice":
        raise InvalidInput(f"The values of {field.name} have no order. List them with commas.")
    low, high = parse_dice(first), parse_dice(last)
    if low.count and high.count and low.sides == high.sides:
        if low.add == high.add:
            return low.count, high.count, lambda count: str(structs.replace(low, count=count))
        if low.count == high.count:
            return low.add, high.add, lambda add: str(structs.replace(low, add=add))
    raise InvalidInput(
        f"There is no range from {first} to {last}. Vary the number of dice (1d..4d) or what is added (1d-2..1d+2), "
        "or list the values with commas."
    )


def _count(start: int, end: int, step: int) -> range:
    if not step:
        raise InvalidInput("The step of a range cannot be 0.")
    return range(start, end + 1, step) if start <= end else range(start, end - 1, -step)
