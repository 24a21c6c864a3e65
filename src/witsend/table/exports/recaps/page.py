"""A chronicle as one HTML file that loads nothing, for reading on any screen or on paper."""

from html import escape
from importlib.resources import files

from witsend.table.exports.recaps.arcs import Arc
from witsend.table.exports.recaps.chronicle import Chapter, Chronicle, Passage


def recap_as_html(title: str, chronicle: Chronicle) -> str:
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    chapters = "\n".join(map(_chapter, chronicle.chapters)) or '<p class="closing">Nothing has happened yet.</p>'
    arcs = "\n".join(map(_arc, chronicle.arcs))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}: the story so far</title>
<style>{style}</style>
<header><h1>{escape(title)}</h1><p class="rubric">The story so far</p>
<p class="closing">{escape(chronicle.cast)}</p></header>
<main>
{chapters}
{arcs and f'<section><h2>What became of them</h2><div class="arcs">{arcs}</div></section>'}
</main>
</html>
"""


def _chapter(chapter: Chapter) -> str:
    over = f"Night {chapter.night} &middot; {chapter.date}" if chapter.title else chapter.date if chapter.night else ""
    parts = [
        over and f'<p class="rubric">{over}</p>',
        f"<h2>{escape(chapter.title or chapter.heading)}</h2>",
        *map(_passage, chapter.passages),
        chapter.closing and f'<p class="closing">{escape(chapter.closing)}</p>',
    ]
    return f"<section>{''.join(parts)}</section>"


def _passage(passage: Passage) -> str:
    if not passage.title:
        return "".join(f'<p class="story">{escape(paragraph)}</p>' for paragraph in passage.paragraphs)
    changes = "".join(f"<li><b>{escape(who)}</b> {escape(how)}</li>" for who, how in passage.changes)
    return f'<article class="event"><h3>{escape(passage.title)}</h3>{changes and f"<ul>{changes}</ul>"}</article>'


def _arc(arc: Arc) -> str:
    bands = "".join(f"<li>{escape(band)}</li>" for band in arc.bands)
    marks = "".join(
        f"<li>{escape(mark.name)}{mark.cause and f' <small>from {escape(mark.cause)}</small>'}</li>"
        for mark in arc.marks
    )
    parts = [
        f'<h3>{escape(arc.character)}</h3><ol class="bands">{bands}</ol>',
        arc.numbers and f'<p class="numbers">{escape(arc.numbers)}</p>',
        marks and f'<ul class="marks">{marks}</ul>',
    ]
    return f'<article class="arc severity-{arc.severity}">{"".join(parts)}</article>'
