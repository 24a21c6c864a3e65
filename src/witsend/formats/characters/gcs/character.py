"""Reading GCS's JSON, versions 1 to 5."""

import math
import re
from collections.abc import Iterator, Mapping

from witsend.formats.characters.gcs.rows import amount_of, filled, is_container, level_of, switched_on, trait_rows
from witsend.formats.characters.gcs.scores import scores_of
from witsend.formats.characters.gurps import GurpsCharacter, ListedModifier, ListedTrait
from witsend.formats.documents import Node
from witsend.formats.files import as_name

NEWEST_VERSION = 5

_LEVEL_FOR_ONE_POINT = {"e": 0, "a": -1, "h": -2, "vh": -3, "w": -3}
_LIBRARIES = {"t": "trait", "m": "trait modifier", "s": "skill", "p": "spell", "e": "equipment", "n": "note"}


def is_character(document: Node) -> bool:
    return bool(document["version"] and document["profile"] and document.first("attributes", "IQ"))


def other_kind(document: Node) -> str | None:
    """What a GCS file is that is not a character."""
    if not document["version"]:
        return None
    if rows := document.first("rows", "attribute_settings", "attributes"):
        row = next(iter(rows), Node(None))
        if row.first("base", "attribute_base", "thresholds", "full_name", "cost_per_point"):
            return "a GCS library of attributes"
        # Older libraries say what they are, and newer ones start each row's id with a letter for its kind.
        kind = document["type"].text().removesuffix("_list").replace("_", " ")
        kind = kind if kind.isprintable() and 0 < len(kind) < 30 else _LIBRARIES.get(row["id"].text()[:1].lower(), "")
        return f"a GCS {kind} library" if kind else "a GCS library"
    return "a GCS template" if document.first("traits", "advantages", "skills", "spells", "equipment") else None


def read_character(sheet: Node, unnamed: str) -> GurpsCharacter:
    scores = scores_of(sheet)
    skills = [row for row in switched_on(sheet["skills"]) if not is_container(row) and not _is_technique(row)]
    remarks = []
    if sheet["version"].whole() > NEWEST_VERSION:
        remarks.append(f"The file is newer than version {NEWEST_VERSION} of GCS's format. Check the figures.")
    if any(not row["calc"] for row in skills):
        remarks.append("The file holds no skill levels. They were worked out from points, without talents or defaults.")
    return GurpsCharacter(
        sheet["profile.name"].text() or unnamed,
        scores,
        sheet["profile.tech_level"].text(),
        [_trait(row) for row in switched_on(trait_rows(sheet)) if not is_container(row)],
        [(_skill_name(row), _skill_level(row, scores)) for row in skills],
        remarks,
    )


def _trait(row: Node) -> ListedTrait:
    name, notes = as_name(filled(row, row["name"])), filled(row, row.first("local_notes", "notes"))
    return ListedTrait(name, int(level_of(row)), row["cr"].whole(0), notes, tuple(_modifiers(row)), _dr_given(row))


def _dr_given(trait: Node) -> int:
    """Against any attack on the torso, so that a thick skull or a hide that stops only fire does not count."""
    return sum(
        int(amount_of(feature, level_of(trait)))
        for feature in trait["features"]
        if feature["type"].text() == "dr_bonus"
        and feature["specialization"].text().lower() in ("", "all")
        and any(place.text() in ("torso", "all") for place in (feature["location"], *feature["locations"]))
    )


def _modifiers(trait: Node) -> Iterator[ListedModifier]:
    for row in switched_on(trait["modifiers"]):
        if not is_container(row):
            text = f"{filled(trait, row['name'])} {filled(trait, row.first('local_notes', 'notes'))}"
            free = not re.search("[1-9]", row.first("cost_adj", "cost").text())
            yield ListedModifier(text, int(level_of(row)), free)


def _is_technique(row: Node) -> bool:
    return row["type"].text() == "technique" or row["id"].text().startswith("q")


def _skill_name(row: Node) -> str:
    name, specialty = filled(row, row["name"]), filled(row, row["specialization"])
    return f"{name} ({specialty})" if specialty else name


def _skill_level(row: Node, scores: Mapping[str, int]) -> int:
    """0 for a skill that the character cannot roll against."""
    if row["calc"]:
        return row["calc.level"].whole(0)
    attribute, _, difficulty = row["difficulty"].text().lower().partition("/")
    points = row["points"].whole(0) // (3 if difficulty == "w" else 1)
    if points < 1 or attribute not in scores or difficulty not in _LEVEL_FOR_ONE_POINT:
        return 0
    steps = int(math.log2(points)) if points < 4 else 1 + points // 4
    return scores[attribute] + _LEVEL_FOR_ONE_POINT[difficulty] + steps
