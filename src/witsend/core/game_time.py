"""Spans of game time (T1), counted in whole seconds."""

import re
from functools import lru_cache

from witsend.core.errors import InvalidInput, quoted
from witsend.core.limits import MAX_YEARS

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY

_UNITS = {
    spelling: seconds
    for seconds, spellings in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w wk wks week weeks",
        MONTH: "mo mos month months",
        YEAR: "y yr yrs year years",
    }.items()
    for spelling in spellings.split()
}
_ROUNDS = ("r", "rd", "rds", "round", "rounds")
_ROLLED = re.compile(r"\dd\d+ [a-z]")  # '1d6 hours', whereas '1d6h' is a day and six hours
_PART = re.compile(r"(\d{1,12}(?:\.\d{1,6})?|\.\d{1,6}|an?(?= )) ?([a-z]+)\.?(?:,? and |,? |,)?", re.ASCII)


@lru_cache(maxsize=1024)
def parse_duration(written: str, round_length: int) -> int:
    """The seconds in `30m`, `1h30m`, `3 days` or `4 rounds`. A round's length differs from game to game."""
    text = " ".join(written.lower().split())
    if text == "0":
        return 0
    if _ROLLED.search(text):
        raise InvalidInput(f"{quoted(written)} is a roll, not a duration. Roll it first, and give the result.")
    units = _UNITS | dict.fromkeys(_ROUNDS, round_length)
    parts = _PART.findall(text)
    if not parts or _PART.sub("", text) or any(unit not in units for _, unit in parts):
        raise InvalidInput(
            f"{quoted(written)} is not a duration. Give a number and a unit, like 30m, 1h30m, 3 days or 4 rounds."
        )
    seconds = round(sum((1 if count.isalpha() else float(count)) * units[unit] for count, unit in parts))
    if seconds > MAX_YEARS * YEAR:
        raise InvalidInput(f"{quoted(written)} is too long. A duration can be at most {MAX_YEARS} years.")
    return seconds


def format_duration(seconds: int) -> str:
    """A span in words that `parse_duration` reads back: '2 days 3h', '1h 30m', '45s'."""
    days, rest = divmod(seconds, DAY)
    parts = [f"{days} day{'' if days == 1 else 's'}"] if days else []
    for unit, length in (("h", HOUR), ("m", MINUTE), ("s", 1)):
        count, rest = divmod(rest, length)
        if count:
            parts.append(f"{count}{unit}")
    return " ".join(parts) or "0s"


def format_clock(seconds: int) -> str:
    """A time on the campaign clock, which starts at day 1, 00:00."""
    days, rest = divmod(seconds, DAY)
    clock = f"day {days + 1}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}"
    return f"{clock}:{rest % MINUTE:02}" if rest % MINUTE else clock
