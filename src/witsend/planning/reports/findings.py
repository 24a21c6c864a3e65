"""A result in plain words and tables. The terminal, the pages and the bot only lay these out."""

from collections.abc import Iterable

from msgspec import Struct


class Table(Struct, frozen=True):
    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        """The headings and the rows, lined up for a fixed-width font."""
        rows = (self.headings, *self.rows)
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = []
        for name, *cells in rows:
            padded = (" " * (width - _width(cell)) + cell for cell, width in zip(cells, widths[1:], strict=True))
            lines.append("  ".join([name + " " * (widths[0] - _width(name)), *padded]))
        return lines


class Findings(Struct, frozen=True, kw_only=True):
    title: str
    milestone: str
    """The one that the answer is about."""
    answer: str
    details: tuple[str, ...]
    tables: tuple[Table, ...]
    assumptions: tuple[str, ...]

    def __str__(self) -> str:
        parts = [[self.answer, *self.details], *([table.title, *table.lines(), *table.notes] for table in self.tables)]
        return "\n\n".join(map("\n".join, [*parts, ["Assumptions", *self.assumptions]]))


def milestone_label(milestone: str) -> str:
    return milestone.replace("_", " ")


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def who_is_there(names: list[str], milestone: str) -> str:
    """The sentence that says who has reached a milestone before the first step."""
    return f"{listed(names)} {'has' if len(names) == 1 else 'have'} reached '{milestone_label(milestone)}' already."


def _width(text: str) -> int:
    """In columns, of which a Chinese character takes two."""
    if text.isascii():
        return len(text)
    from wcwidth import width  # it takes longer to import than a table takes to print

    return int(width(text))
