"""The party on paper: a card for each character, with boxes to mark in pencil. One HTML file that loads nothing."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from witsend.core.game_time import format_clock
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_value, show_value
from witsend.formats.characters.found import sheet_fields
from witsend.table.views.sentences import condition_in_words
from witsend.table.views.status import Bar, CharacterView, Status

_MOST_BOXES = 61


def party_as_html(title: str, status: Status, rules: AnyRuleSet) -> str:
    style = files(__package__).joinpath("party_sheet.css").read_text("utf-8")
    about = [rules.title, *([] if status.clock is None else [format_clock(status.clock), "for the GM's eyes"])]
    cards = "\n".join(_card(view, rules) for view in status.characters.values())
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}: the party</title>
<style>{style}</style>
<header><h1>{escape(title)}</h1><p>{" &middot; ".join(map(escape, about))}</p></header>
<main>
{cards or "<p>There are no characters yet.</p>"}
</main>
</html>
"""


def _card(view: CharacterView, rules: AnyRuleSet) -> str:
    marks = (view.band and view.band.name, view.npc and "NPC", view.absent and "absent")
    tallies = (f"{name.replace('_', ' ').capitalize()} {count}" for name, count in view.tallies.items())
    parts = [
        f"<h2>{escape(view.name)} <small>{escape(', '.join(mark for mark in marks if mark))}</small></h2>",
        *map(_track, view.bars),
        _line("Also", (f"{label} {value}" for label, value in view.counters_without_bars)),
        *(_line("Now", [condition_in_words(condition)]) for condition in view.conditions),
        *(_line("For good", [condition_in_words(scar)]) for scar in view.scars),
        _line("In all", tallies),
        *_sheet(view, rules),
        '<p class="notes"></p>',
    ]
    return f"<section>{''.join(parts)}</section>"


def _track(bar: Bar) -> str:
    """A box for each value, with the present one ringed."""
    ends = (bar.empty, bar.full, bar.value)
    values = range(min(ends), max(ends) + 1)
    boxes = (f'<li class="now">{value}</li>' if value == bar.value else f"<li>{value}</li>" for value in values)
    track = f"<ol>{''.join(boxes)}</ol>" if len(values) <= _MOST_BOXES else ""
    return f'<div class="track"><b>{escape(bar.label)} {bar.value}</b>{track}</div>'


def _sheet(view: CharacterView, rules: AnyRuleSet) -> Iterator[str]:
    scores, lists = [], []
    for name, field in sheet_fields(rules).items():
        value = view.sheet.get(name)
        if value and field.kind == "list":
            lists.append(_line(field.label, map(str, read_value(field, value)), "small"))
        elif value and (field.about.common or field.about.follows or value != field.default):
            scores.append(field.label if value is True else f"{field.label} {show_value(value)}")
    yield _line("Sheet", scores)
    yield from lists


def _line(label: str, items: Iterable[str], style: str = "") -> str:
    text = ", ".join(items)
    return f'<p class="{style}"><b>{escape(label)}</b> {escape(text)}</p>' if text else ""
