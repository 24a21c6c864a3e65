"""GCS's trees of traits, skills and gear, and the bonuses that they give to attributes."""

import re
from collections import defaultdict
from collections.abc import Iterator

from witsend.formats.documents import Node


def trait_rows(sheet: Node) -> Node:
    return sheet.first("traits", "advantages")


def switched_on(rows: Node) -> Iterator[Node]:
    """Containers and their contents alike. A disabled row takes everything below it along."""
    for row in rows:
        if not row["disabled"].flag():
            yield row
            yield from switched_on(row["children"])


def is_container(row: Node) -> bool:
    """An empty one has no `children`. Version 5 has no `type`, and starts a container's id with a capital."""
    kind = row["type"].text()
    return bool(row["children"]) or (kind.endswith("_container") if kind else row["id"].text()[:1].isupper())


def level_of(row: Node) -> float:
    return row.first("calc.current_level", "levels").number(0)


def filled(owner: Node, text: Node) -> str:
    """The text with each `@Key@` that the owning row has a replacement for filled in."""
    replacements = owner["replacements"].value
    known = replacements if isinstance(replacements, dict) else {}
    return re.sub("@([^@]+)@", lambda key: str(known.get(key[1], key[0]))[:200], text.text()[:2000])


def attribute_bonuses(sheet: Node) -> defaultdict[str, float]:
    bonuses: defaultdict[str, float] = defaultdict(float)
    owners = [*switched_on(trait_rows(sheet)), *switched_on(sheet["skills"]), *switched_on(sheet["spells"])]
    for owner in (*owners, *_equipped(sheet["equipment"])):
        for source in (owner, *switched_on(owner["modifiers"])):
            levels = level_of(owner if source["use_level_from_trait"].flag() else source)
            for feature in source["features"]:
                if _is_in_force(feature, owner):
                    bonuses[feature["attribute"].text().lower()] += amount_of(feature, levels)
    return bonuses


def amount_of(feature: Node, levels: float) -> float:
    return feature["amount"].number(0) * (levels if feature.first("per_level", "leveled").flag() else 1)


def _is_in_force(feature: Node, owner: Node) -> bool:
    return (
        feature["type"].text() == "attribute_bonus"
        and feature["limitation"].text() in ("", "none")  # as Lifting ST has
        and (owner["switched_on"].flag() or not feature["switchable"].flag())
    )


def _equipped(gear: Node) -> Iterator[Node]:
    return (row for row in switched_on(gear) if row["equipped"].flag() and row["quantity"].number(1) > 0)
