"""Foundry's RollTable, whose words moved from `text` to `name` and `description` in version 13."""

import html
import re

from witsend.formats.documents import Node
from witsend.formats.tables.checking import WrittenRow, WrittenTable

_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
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
            "text": _plain(result.first("description", "text").text()),
        }
        rows.append(WrittenRow(f"result {number}", cells))
    return WrittenTable("Foundry roll table", rows, table["formula"].text(), title=table["name"].text())


def _plain(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", _BREAK.sub(" ", _LINK.sub(r"\1", markup)))).split())
