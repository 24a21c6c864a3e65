"""The XML that GCS wrote until 2020, restated as version 1 of its JSON, which has the same parts."""

from xml.etree.ElementTree import Element

from witsend.formats.documents import Node

_RENAMED = {"will": "will_adj", "perception": "per_adj"}
_LISTS = {"advantage_list": "advantages", "skill_list": "skills", "equipment_list": "equipment"}
_ROWS = ("advantage", "skill", "technique", "equipment")


def as_version_1(character: Element) -> Node:
    sheet = {_RENAMED.get(tag, tag): text for tag, text in _texts(character).items()}
    sheet |= {part.tag: _texts(part) for part in character if part.tag in ("profile", "settings")}
    sheet |= {_LISTS[part.tag]: _rows(part) for part in character if part.tag in _LISTS}
    return Node(sheet | {"version": 1})


def _texts(parent: Element) -> dict[str, object]:
    return {child.tag: (child.text or "").strip() for child in parent}


def _rows(parent: Element) -> list[dict[str, object]]:
    return [_row(child) for child in parent if child.tag.removesuffix("_container") in _ROWS]


def _row(row: Element) -> dict[str, object]:
    return _texts(row) | {
        "type": row.tag,
        "disabled": row.get("enabled") == "no" or row.get("disabled") == "yes",
        "equipped": row.get("equipped") == "yes" or row.get("state") == "equipped",
        "children": _rows(row) or None,
        "modifiers": [_row(modifier) for modifier in row.iterfind("modifier")],
        "features": [_bonus(bonus) for bonus in row.iterfind("attribute_bonus")],
    }


def _bonus(bonus: Element) -> dict[str, object]:
    limited = bonus.find("attribute[@limitation]")
    return {
        "type": "attribute_bonus",
        "attribute": bonus.findtext("attribute", "").strip().replace(" ", "_"),
        "limitation": None if limited is None else limited.get("limitation"),
        "amount": bonus.findtext("amount"),
        "per_level": bonus.find("amount[@per_level='yes']") is not None,
    }
