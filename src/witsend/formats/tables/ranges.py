"""The rolls that a row covers, as people and spreadsheets write them."""

import re
from contextlib import suppress

from witsend.core.errors import InvalidInput, quoted
from witsend.core.names import plain_text
from witsend.core.values import read_text, whole_number

OPEN = 10**9
"""Stands for the end of a range that has none, such as 40+."""

_NUMBER = r"(-?\d{1,8})(?:[.,]0{1,2})?"
_OR_MORE = r"\+|or (?:more|higher|above|greater)|and (?:up|over|above)"
_OR_LESS = r"or (?:less|lower|below|under)|and (?:under|below)"
_RANGE = re.compile(rf"{_NUMBER}(?: ?(?:-|\.\.|to|,|or) ?{_NUMBER})?", re.ASCII)
_AND_UP = re.compile(rf"{_NUMBER} ?(?:{_OR_MORE})|(?:>=|\u2265) ?{_NUMBER}", re.ASCII)
_AND_DOWN = re.compile(rf"{_NUMBER} ?(?:-|{_OR_LESS})|(?:<=|\u2264|up to) ?{_NUMBER}", re.ASCII)
_BEYOND = re.compile(rf"([<>]) ?{_NUMBER}", re.ASCII)
RANGE_AT_START = re.compile(
    r"[*(]{0,2}(?P<roll>(?:[<>]=?|[\u2264\u2265])? ?\d{1,4}"
    rf"(?: ?(?:[-\u2010-\u2015\u2212,]|to) ?\d{{1,4}}(?!\w)| ?(?:{_OR_MORE}|{_OR_LESS}))?)"
    r"[*.):%]{0,3}(?:$|(?<=[.):])(?=[^\W\d])|[,;]\s*|\s+(?:[-\u2013\u2014:|]\s+)?)",
    re.IGNORECASE,
)
"""A range at the start of a line of text, with whatever parts it from the words."""
_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)", re.ASCII)
_DATE_SERIALS = range(36_526, 73_051)
"""The days of this century, as a spreadsheet shows them in a cell that is formatted as a number."""


def read_range(written: object) -> tuple[int, int]:
    """The lowest and the highest roll."""
    typed = " to ".join(map(str, written)) if isinstance(written, list) else read_text(written)
    text = plain_text(typed).lower().strip("'*%")
    if "e" in text and (number := whole_number(text)) is not None:  # a spreadsheet's 1.4E+01
        text = str(number)
    if date := _DATE.fullmatch(text):  # what a spreadsheet makes of 4-5, with day or month first
        return min(int(date[1]), int(date[2])), max(int(date[1]), int(date[2]))
    if match := _AND_UP.fullmatch(text):
        return int(match[1] or match[2]), OPEN
    if match := _AND_DOWN.fullmatch(text):
        return -OPEN, int(match[1] or match[2])
    if match := _BEYOND.fullmatch(text):
        return (int(match[2]) + 1, OPEN) if match[1] == ">" else (-OPEN, int(match[2]) - 1)
    if match := _RANGE.fullmatch(text):
        low, high = int(match[1]), int(match[2] or match[1])
        if high == 0 < low or text == "00":  # the face of a d10 or of percentile dice that stands for its highest
            low, high = low or 100, 10 if match[2] == "0" and low <= 10 else 100
        is_a_list = "," in text or "or" in text
        if low <= high and low not in _DATE_SERIALS and (high - low <= 1 or not is_a_list):
            return low, high
    raise InvalidInput(
        f"{quoted(typed)} is not a range. Write 7, 4-5 or 40+. If a spreadsheet made a date of it, write 4 to 5."
    )


def is_range(written: str) -> bool:
    with suppress(InvalidInput):
        read_range(written)
        return True
    return False


def show_range(low: int, high: int) -> str:
    if high == OPEN or low == -OPEN:
        return f"{low}+" if high == OPEN else f"{high} or less"
    return str(low) if low == high else f"{low}-{high}"
