"""The rolls that a row covers, as people and spreadsheets write them."""

import re

from witsend.core.errors import InvalidInput, quoted
from witsend.core.values import read_text

OPEN = 10**9
"""Stands for the end of a range that has none, such as 40+."""

_NUMBER = r"(-?\d{1,8})(?:[.,]0{1,2})?"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-|\.\.|to|,) ?{_NUMBER})?", re.ASCII)
_AND_UP = re.compile(rf"{_NUMBER} ?(?:\+|or (?:more|higher)|and (?:up|over))|(?:>=|\u2265) ?{_NUMBER}", re.ASCII)
_AND_DOWN = re.compile(rf"{_NUMBER} ?(?:-|or (?:less|lower)|and under)|(?:<=|\u2264) ?{_NUMBER}", re.ASCII)
_BEYOND = re.compile(rf"([<>]) ?{_NUMBER}", re.ASCII)
_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)", re.ASCII)
_DATE_SERIALS = range(36_526, 73_051)
"""The days of this century, as a spreadsheet shows them in a cell that is formatted as a number."""


def read_range(written: object) -> tuple[int, int]:
    typed = " to ".join(map(str, written)) if isinstance(written, list) else read_text(written)
    text = re.sub("[\u2010-\u2015\u2212]", "-", " ".join(typed.lower().lstrip("'").split()))
    if date := _DATE.fullmatch(text):  # what a spreadsheet makes of 4-5, with day or month first
        return min(int(date[1]), int(date[2])), max(int(date[1]), int(date[2]))
    if match := _AND_UP.fullmatch(text):
        return int(match[1] or match[2]), OPEN
    if match := _AND_DOWN.fullmatch(text):
        return -OPEN, int(match[1] or match[2])
    if match := _BEYOND.fullmatch(text):
        return (int(match[2]) + 1, OPEN) if match[1] == ">" else (-OPEN, int(match[2]) - 1)
    if match := _RANGE.fullmatch(text):
        low, high = (100 if end == "00" else int(end) for end in (match[1], match[2] or match[1]))  # as on d100
        if low <= high and low not in _DATE_SERIALS and ("," not in text or high - low <= 1):
            return low, high
    raise InvalidInput(
        f"{quoted(typed)} is not a range. Write 7, 4-5 or 40+. If a spreadsheet made a date of it, write 4 to 5."
    )


def show_range(low: int, high: int) -> str:
    if high == OPEN or low == -OPEN:
        return f"{low}+" if high == OPEN else f"{high} or less"
    return str(low) if low == high else f"{low}-{high}"
