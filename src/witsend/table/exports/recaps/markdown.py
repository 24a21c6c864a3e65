"""A chronicle as Markdown."""

import re
from collections.abc import Iterator

from witsend.formats.files import one_line
from witsend.table.exports.recaps.arcs import Arc
from witsend.table.exports.recaps.chronicle import Chapter, Chronicle

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#@$!]|:(?=//)|(?<=www)\.|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def recap_as_markdown(title: str, chronicle: Chronicle) -> str:
    blocks = [f"# {_escaped(title)}: the story so far", _escaped(chronicle.cast)]
    for chapter in chronicle.chapters:
        blocks += _chapter(chapter)
    if not chronicle.chapters:
        blocks.append("Nothing has happened yet.")
    if chronicle.arcs:
        blocks += ["## What became of them", "\n".join(line for arc in chronicle.arcs for line in _arc(arc))]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f"## {_escaped(chapter.heading)}"
    yield f"*{chapter.date}*" if chapter.night else ""
    for passage in chapter.passages:
        yield f"### {_escaped(passage.title)}" if passage.title else ""
        yield from map(_escaped, passage.paragraphs)
        yield "\n".join(f"- **{_escaped(who)}**: {_escaped(how)}" for who, how in passage.changes)
    yield f"*{_escaped(chapter.closing)}*" if chapter.closing else ""


def _arc(arc: Arc) -> Iterator[str]:
    course = "; ".join(filter(None, (", then ".join(arc.bands), arc.numbers)))
    yield f"- **{_escaped(arc.character)}**: {_escaped(course)}"
    for mark in arc.marks:
        yield f"  - {_escaped(f'{mark.name} (from {mark.cause})' if mark.cause else mark.name)}"


def _escaped(text: str) -> str:
    """Text that stays text: no emphasis, link, tag, list or mention."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))
