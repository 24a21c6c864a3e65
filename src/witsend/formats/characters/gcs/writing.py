"""A copy of a GCS sheet with Stability Points written in, under the ids and names of GCS's own Mad as Bones library."""

import json
import secrets
import uuid
from typing import Any

from witsend.core.errors import InvalidInput
from witsend.formats.characters.gcs.character import NEWEST_VERSION, is_character, read_character
from witsend.formats.characters.gcs.rows import attribute_bonuses, switched_on, trait_rows
from witsend.formats.characters.gcs.scores import base_of, definitions_of, has_another_sp, takes_off_lsp, value_of_base
from witsend.formats.characters.gurps import LESS_LSP, MORE_LSP
from witsend.formats.documents import Node, load_json
from witsend.formats.files import as_name, check_size, text_of
from witsend.rules.gurps.traits import goes_by

_POINTS_A_LEVEL = 2
# Worst first. Each bound is written for version 5, for version 4, and as version 2's multiplier, divisor and addition.
# They take LSP back off the pool, since the rules measure from base SP; version 2 has no way to say that.
_THRESHOLDS = (
    ("Collapse", "-($sp + $lsp)", "-($sp + $lsp)", (-1, 1, 0)),
    ("Breaking", "0", "0", (0, 1, 0)),
    ("Mental Shock", "Math.ceil(($sp + $lsp) / 3) - 1", "ceil(($sp + $lsp) / 3) - 1", (1, 3, 0)),
    ("Calm", "$sp", "$sp", (1, 1, 0)),
)


def with_stability(original: bytes, *, base_sp: int, grit: int, sp: int, lsp: int) -> bytes:
    """Every other key is kept, and what is added is spelt as the file's own version spells it."""
    sheet = _writable(original)
    scores = read_character(sheet, "").scores
    _define_attributes(sheet)
    bases = {name: base_of(definitions_of(sheet)[name]).text() or "0" for name in ("lsp", "sp")}
    _set_levels(sheet, MORE_LSP, lsp + grit, per_level=1)
    _set_levels(sheet, LESS_LSP, grit, per_level=-1)
    bonuses = attribute_bonuses(sheet)
    unbought = {
        name: value_of_base(name, base, {**scores, "lsp": lsp}) + int(bonuses[name]) for name, base in bases.items()
    }
    _set_attribute(sheet, "lsp", {"adj": lsp - unbought["lsp"]}, {"value": lsp, "points": 0})
    most = base_sp - lsp
    bought = most - unbought["sp"]
    calc = {"value": most, "current": sp, "points": bought * _POINTS_A_LEVEL}
    _set_attribute(sheet, "sp", {"adj": bought, "damage": most - sp}, calc)
    return (json.dumps(sheet.value, indent="\t", ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def _writable(original: bytes) -> Node:
    check_size(original)
    text = text_of(original)
    sheet = load_json(text) if text.lstrip().startswith("{") else Node(None)
    lists = (sheet["attributes"].value, sheet["settings.attributes"].value, trait_rows(sheet).value or [])
    if not (is_character(sheet) and all(isinstance(rows, list) for rows in lists) and "iq" in definitions_of(sheet)):
        raise InvalidInput("It is not a GCS character of version 2 or later. If it is older, save it again in GCS.")
    if sheet["version"].whole() > NEWEST_VERSION:
        raise InvalidInput(f"It is newer than version {NEWEST_VERSION} of GCS's format, so we cannot write to it.")
    if has_another_sp(sheet):
        raise InvalidInput("It has an attribute 'sp' that is not Stability Points. Give that another id in GCS.")
    return sheet


def _define_attributes(sheet: Node) -> None:
    defined, version = definitions_of(sheet), sheet["version"].whole()
    base = "base" if defined["iq"]["base"] else "attribute_base"
    bound = "value" if any(row["value"] for each in defined.values() for row in each["thresholds"]) else "expression"
    thresholds: list[dict[str, object]] = []
    for state, script, expression, parts in _THRESHOLDS:
        if version < 4:
            thresholds.append({"state": state, **dict(zip(("multiplier", "divisor", "addition"), parts, strict=True))})
        else:
            thresholds.append({"state": state, bound: script if bound == "value" else expression})
    lsp = {"type": "integer_ref" if version >= 4 else "integer", "full_name": "Long-Term Stability Points", base: "0"}
    sp = {"type": "pool", "full_name": "Stability Points", base: "$iq-$lsp", "cost_per_point": _POINTS_A_LEVEL}
    definitions: dict[str, dict[str, Any]] = {"lsp": lsp, "sp": {**sp, "thresholds": thresholds}}
    for name, definition in definitions.items():
        if name not in defined:
            sheet["settings.attributes"].value.append({"id": name, "name": name.upper(), **definition})
    if "sp" in defined and not takes_off_lsp(own_base := base_of(defined["sp"]).text() or "0"):
        defined["sp"].value["base" if defined["sp"]["base"] else base] = f"{own_base}-$lsp"


def _set_attribute(sheet: Node, name: str, stored: dict[str, int], calc: dict[str, int]) -> None:
    """GCS works `calc` out afresh, but Foundry reads it."""
    rows = sheet["attributes"]
    row = next((row.value for row in rows if row["attr_id"].text().lower() == name), None)
    if row is None:
        rows.value.append(row := {"attr_id": name})
    row |= {**stored, "calc": calc}


def _set_levels(sheet: Node, name: str, levels: int, per_level: int) -> None:
    """Leave the trait with these levels in all. `per_level` is what each does to LSP."""
    version = sheet["version"].whole()
    rows = [row.value for row in switched_on(trait_rows(sheet)) if goes_by(as_name(row["name"].text()), name)]
    if levels > 0 and not rows:
        rows = [_new_trait(name, per_level, version)]
        key = trait_rows(sheet).path if trait_rows(sheet) else "traits" if version >= 4 else "advantages"
        sheet.value[key] = [*(trait_rows(sheet).value or ()), *rows]
    for index, row in enumerate(rows):
        level = 0 if index else max(levels, 0)
        row["levels"] = level if version >= 4 else str(level)
        row["calc"] = {"points": -per_level * _POINTS_A_LEVEL * level}
        if version >= 5:
            row["calc"]["current_level"] = level


def _new_trait(name: str, per_level: int, version: int) -> dict[str, Any]:
    if version >= 5:
        identity = {"id": f"t{secrets.token_urlsafe(12)}"}
    else:
        identity = {"id": str(uuid.uuid4()), "type": "trait" if version == 4 else "advantage"}
    return {
        **identity,
        "name": name,
        "reference": "PY103:4",
        "points_per_level": -per_level * _POINTS_A_LEVEL,
        "features": [{"type": "attribute_bonus", "attribute": "lsp", "amount": per_level, "per_level": True}],
        **({"can_level": True} if version >= 4 else {}),
    }
