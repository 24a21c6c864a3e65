"""The templates, and the words and helpers that they share."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from witsend.core.fields import Field, fields_of, summary_of
from witsend.core.game_time import format_clock, format_duration
from witsend.core.names import capitalised, public_name
from witsend.core.percent import percent
from witsend.core.values import show_value, values_in_words
from witsend.table import Telling
from witsend.table.views.sentences import answer_in_words, highest_success, target_to_meet, throw_in_words
from witsend.web.access.seats import slug

_AT_HAND_WITHOUT_FOLDING = 4


def render(template: str, **context: Any) -> str:
    return _TEMPLATES.get_template(template).render(context)


def in_words(name: str) -> str:
    return capitalised(name.replace("_", " ").replace("-", " "))


def as_typed(value: object) -> str:
    """A value as its input holds it."""
    return "" if value in (None, (), []) else show_value(value)


def filled_in_words(values: Mapping[str, object], fields: Mapping[str, Field] | None = None) -> str:
    """Values under their labels, with a flag that is set as its label alone: 'Body: mutilated, Dark, SP 3'."""

    def one(name: str, value: object) -> str:
        label = fields[name].label if fields and name in fields else in_words(name)
        return label if value is True else values_in_words({}, {label: value})

    return ", ".join(one(name, value) for name, value in values.items())


def at_hand(fields: Mapping[str, Field], values: Iterable[str]) -> list[Field]:
    """The fields that a form shows before the fold: the required, the common, and those that have a value."""
    few = len(fields) <= _AT_HAND_WITHOUT_FOLDING
    shown = [one for one in fields.values() if few or one.required or one.about.common or one.name in values]
    return sorted(shown, key=lambda one: not one.required)


def in_groups(counters: Iterable[tuple[str, int]]) -> dict[str, dict[str, int]]:
    """Labels such as 'Bond: Sister' under their first part. A group that is all zeros is left out."""
    groups: dict[str, dict[str, int]] = {}
    for label, value in counters:
        group, _, member = label.partition(": ")
        groups.setdefault(group, {})[member] = value
    return {group: members for group, members in groups.items() if "" in members or any(members.values())}


def verdict(telling: Telling) -> str:
    """'success' or 'failure' for a result with one such line, and otherwise nothing."""
    verdicts = [line.tone for line in telling.lines if line.tone in ("success", "failure")]
    return verdicts[0] if len(verdicts) == 1 else ""


def with_code(text: str) -> Markup:
    """Our own texts put names between backticks."""
    return Markup(re.sub("`([^`]*)`", r"<code>\1</code>", str(escape(text))))


def as_options(values: Iterable[object]) -> list[tuple[str, str]]:
    """Each as it is sent, and as it is read. A number keeps its minus sign."""
    return [(str(value), in_words(value) if isinstance(value, str) else str(value)) for value in values]


_TEMPLATES = Environment(
    loader=PackageLoader("witsend.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {"at_hand": at_hand}
_TEMPLATES.filters |= {
    "answer": answer_in_words,
    "as_options": as_options,
    "clock": format_clock,
    "duration": format_duration,
    "fields": fields_of,
    "highest_success": highest_success,
    "in_groups": in_groups,
    "in_words": in_words,
    "local_time": lambda at: f"{datetime.fromisoformat(at).astimezone():%d %b, %H:%M}".lstrip("0"),
    "percent": percent,
    "public_name": public_name,
    "sentence": capitalised,
    "signed": lambda number: f"{number:+}".replace("-", "\u2212"),
    "slug": slug,
    "summary": summary_of,
    "target": target_to_meet,
    "throw": throw_in_words,
    "typed": as_typed,
    "values": filled_in_words,
    "verdict": verdict,
    "with_code": with_code,
    "zip": zip,
}
