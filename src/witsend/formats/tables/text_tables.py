"""A roll table copied as plain text from a book, a PDF or a page: a range, then words that may wrap."""

import io
import re
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from witsend.core.errors import InvalidInput, quoted
from witsend.core.limits import MAX_LIST_LENGTH, MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from witsend.formats.files import with_plain_spaces
from witsend.formats.tables.ranges import OPEN, RANGE_AT_START, read_range
from witsend.formats.tables.written import WrittenRow, WrittenTable, dice_in, is_a_length, lasts_in

_MOST_LINES = 10 * MAX_LIST_LENGTH
_ENDS_SENTENCE = re.compile(r"[.!?][\"'\u201d\u2019)*]*$")
_RULE = re.compile(r"[-\s|:=_`]*")
"""A blank line, or one that is only drawn."""
_BETWEEN_CELLS = re.compile(r" *[\t|][\t| ]*")
_SPLIT_WORD = re.compile(r"(?<=[^\W\d])[-\u00ad]\n(?=[a-z])")
_PAGE_NUMBER = re.compile(r"(?<=[-.!?])\n\d+$|\n(\d{3}|[Pp]age \d+)$", re.MULTILINE)
_FIRST_ROLLS = (-OPEN, 0, 1, 2, 3, 4, 11)


class _Numbered(NamedTuple):
    """A line that starts with a range. It starts a row, unless it is a wrapped one such as '2 SP and flee.'"""

    at: int
    roll: str
    low: int
    high: int
    rest: str


def table_in_text(text: str) -> WrittenTable | None:
    """None unless at least two lines start rows."""
    lines = list(map(_tidy, islice(io.StringIO(text, newline=None), _MOST_LINES)))
    starts = _row_starts(lines)
    if len(starts) < 2:
        return None
    above = list(filter(None, lines[: starts[0].at]))
    words = [
        [start.rest, *lines[start.at + 1 : end]]
        for start, end in zip(starts, [*(one.at for one in starts[1:]), None], strict=True)
    ]
    below = _take_what_follows(words)
    lasts, repeated = lasts_in(" ".join(above)), set(above)
    rows = [
        WrittenRow(f"line {start.at + 1}", {"roll": start.roll, "lasts": lasts} | _cells(_joined(its_lines, repeated)))
        for start, its_lines in zip(starts, words, strict=True)
    ]
    dice = next(filter(None, map(dice_in, reversed(above))), "")
    title = next((line.strip("#*: ") for line in above if len(line) <= MAX_NAME_LENGTH and not dice_in(line)), "")
    remarks = (f"Left out, as it stands below the table: {quoted(below)}.",) if below else ()
    return WrittenTable("roll table (plain text)", rows, dice, title=title, remarks=remarks)


def _tidy(line: str) -> str:
    """Without a list's bullet, and empty if it is only drawn. One that is too long stays so, and is refused."""
    line = re.sub(" +", " ", with_plain_spaces(line[: 2 * MAX_TEXT_LENGTH])).strip(" \n\t|\u2022")
    return "" if _RULE.fullmatch(line) else re.sub(r"^[-*] (?=\d)", "", line)


def _take_what_follows(words: list[list[str]]) -> str:
    """Removes and returns what comes after a blank line in the last row, unless other rows have paragraphs too."""
    *others, last = ("\n".join(lines).strip().partition("\n\n") for lines in words)
    if any(more for _, _, more in others):
        return ""
    words[-1] = last[0].splitlines()
    return " ".join(last[2].split())


def _numbered_lines(lines: Sequence[str]) -> Iterator[_Numbered]:
    for index, line in enumerate(lines):
        if match := RANGE_AT_START.match(line):
            try:
                yield _Numbered(index, match["roll"], *read_range(match["roll"]), line[match.end() :])
            except InvalidInput:
                continue


def _row_starts(lines: Sequence[str]) -> list[_Numbered]:
    """The numbering counts for most. A line that breaks it can still be a row, so that its gap is reported."""
    numbered = list(_numbered_lines(lines))
    has_sentences = any(map(_ENDS_SENTENCE.search, lines))
    has_capitals = any(line.rest[:1].isupper() for line in numbered)

    def looks(line: _Numbered) -> int:
        before = lines[line.at - 1] if line.at else ""
        after_a_break = not (before and has_sentences) or bool(_ENDS_SENTENCE.search(before))
        return after_a_break + bool(line.rest and not (has_capitals and line.rest[0].islower()))

    starts: list[_Numbered] = []
    for place, line in enumerate(numbered):
        ahead = numbered[place + 1 : place + 4]
        follows = _follows(starts[-1], line) if starts else line.low in _FIRST_ROLLS or line.roll == "00"
        leads = bool(ahead) and _follows(line, ahead[0])
        is_taken = bool(starts) and line.low == starts[-1].low and looks(line) < 2
        has_a_rival = any(other.low == line.low and looks(other) > looks(line) for other in ahead)
        score = 2 * follows + leads + looks(line)
        if score >= 2 and not (is_taken or has_a_rival) and (starts or follows or leads):
            starts.append(line)
    return starts


def _follows(before: _Numbered, line: _Numbered) -> bool:
    """On d66, 21 follows 16, and on d100, 01 can follow 00."""
    return line.low in (before.high + 1, before.high % 100 + 1) or (
        before.high % 10 == 6 and line.low == before.high + 5
    )


def _joined(lines: Sequence[str], headings: Container[str]) -> str:
    """Without repeated headings and page numbers, and with words that were split across lines put together."""
    text = "\n".join(line for place, line in enumerate(lines) if line and not (place and line in headings))
    return _SPLIT_WORD.sub("", _PAGE_NUMBER.sub("", text)).replace("\n", " ")


def _cells(words: str) -> dict[str, str]:
    """Where tabs survived the copying, they part a name, a text and a length."""
    parts = _BETWEEN_CELLS.split(words)
    cells = {"lasts": parts.pop()} if len(parts) > 1 and is_a_length(parts[-1]) else {}
    return cells | ({"name": parts[0], "text": " ".join(parts[1:])} if len(parts) > 1 else {"text": parts[0]})
