"""Foundry's RollTable, whose words moved from `text` to `name` and `description` in version 13."""

import html
import re

from witsend.core.limits import MAX_TEXT_LENGTH
from witsend.formats.documents import Node
from witsend.formats.tables.written import WrittenRow, WrittenTable

_INLINE_ROLL = re.compile(r"\[\[(?:/[a-z]+ )?([^\[\]#]*+)(?:\[[^\[\]]*\]|[^\[\]])*+\]\](?:\{([^{}]*)\})?")
_LINK = re.compile(r"[@&][A-Z]\w*\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_DOCUMENT_ID = re.compile(r"[A-Za-z0-9]{16}")
_BREAK = re.compile(r"<(?:br|/p|/li|/div|/h\d)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def is_table(document: Node) -> bool:
    return isinstance(document["results"].value, list) and bool(document.first("formula", "name"))


def written_table(table: Node) -> WrittenTable:
    rows = []
    for number, result in enumerate(table["results"], 1):
        cells = {
            "roll": " to ".join(str(end.whole()) for end in result["range"]),
            "name": result["name"].text(),
            "text": _without_html(result.first("description", "text").text()),
        }
        rows.append(WrittenRow(f"result {number}", cells))
    return WrittenTable("Foundry roll table", rows, table["formula"].text(), title=table["name"].text())


def without_markup(text: str) -> str:
    """The words that Foundry shows for its inline rolls and links, and no Markdown bold."""
    text = _INLINE_ROLL.sub(lambda roll: roll[2] or roll[1].strip(), text[: 2 * MAX_TEXT_LENGTH])
    return _LINK.sub(lambda link: link[2] or _linked_name(link[1]), text).replace("**", "")


def _linked_name(address: str) -> str:
    name = address.rpartition(".")[2]
    return "a linked entry" if _DOCUMENT_ID.fullmatch(name) else name


def _without_html(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", _BREAK.sub(" ", markup))).split())
