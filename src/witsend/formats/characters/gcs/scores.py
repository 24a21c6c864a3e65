"""A GCS character's attributes: as GCS worked them out, or from base, purchase and bonuses where it did not."""

import math
import re

from witsend.core.errors import InvalidInput, quoted
from witsend.core.names import folded
from witsend.formats.characters.gcs.rows import attribute_bonuses
from witsend.formats.documents import Node

# In an order that has each after those it is based on.
_USUAL_BASES = {
    "st": "10",
    "dx": "10",
    "iq": "10",
    "ht": "10",
    "will": "$iq",
    "per": "$iq",
    "fright_check": "$will",
    "sanity": "10",
    "lsp": "0",
    "sp": "$iq-$lsp",
}
_TERM = re.compile(r"([+-]?)(?:\$(\w+)|(\d{1,6}))", re.ASCII)


def scores_of(sheet: Node) -> dict[str, int]:
    rows, bases = _rows_and_bases(sheet) if sheet["attributes"] else _version_1_rows_and_bases(sheet)
    bonuses = attribute_bonuses(sheet)
    bonuses["per"] += bonuses["perception"]
    scores: dict[str, int] = {}
    for name, usual_base in _USUAL_BASES.items():
        row = rows.get(name, Node(None))
        if row["calc.value"]:
            scores[name] = row["calc.value"].whole()
        elif row or name in bases:  # GCS gives a sheet a row for each attribute that it defines
            base = value_of_base(name, bases.get(name) or usual_base, scores)
            scores[name] = math.floor(base + row["adj"].number(0) + bonuses[name])
    if "sp" in scores:
        scores["current_sp"] = scores["sp"] - rows.get("sp", Node(None))["damage"].whole(0)
        scores["base_sp"] = scores["sp"] + (scores.get("lsp", 0) if takes_off_lsp(bases.get("sp", "")) else 0)
    return scores


def takes_off_lsp(base_of_sp: str) -> bool:
    """The library's pool does, and one of a GM's own making may not."""
    return "$lsp" in (base_of_sp or _USUAL_BASES["sp"]).lower()


def definitions_of(sheet: Node) -> dict[str, Node]:
    return {definition["id"].text().lower(): definition for definition in sheet["settings.attributes"]}


def base_of(definition: Node) -> Node:
    return definition.first("base", "attribute_base")


def has_another_sp(sheet: Node) -> bool:
    """People also make pools called `sp` for spell points and the like."""
    full_name = folded(definitions_of(sheet).get("sp", Node(None))["full_name"].text())
    return full_name not in ("", "sp") and "stability" not in full_name


def _rows_and_bases(sheet: Node) -> tuple[dict[str, Node], dict[str, str]]:
    rows = {row["attr_id"].text().lower(): row for row in sheet["attributes"]}
    if "iq" not in rows:
        raise InvalidInput("It has no IQ among its attributes. Add the standard ones in GCS and save it again.")
    bases = {name: base_of(definition).text() for name, definition in definitions_of(sheet).items()}
    if has_another_sp(sheet):
        rows.pop("sp", None)
        del bases["sp"]
    return rows, bases


def _version_1_rows_and_bases(sheet: Node) -> tuple[dict[str, Node], dict[str, str]]:
    bought = {name: sheet[name.upper()].number() - 10 for name in ("st", "dx", "iq", "ht") if sheet[name.upper()]}
    bought |= {name: sheet[f"{name}_adj"].number(0) for name in ("will", "per")} | {"fright_check": 0}
    settings = sheet["settings"]
    both = settings["base_will_and_per_on_10"].flag()
    bases = {name: "10" for name in ("will", "per") if both or settings[f"base_{name}_on_10"].flag()}
    return {name: Node({"adj": adj}) for name, adj in bought.items()}, bases


def value_of_base(name: str, formula: str, scores: dict[str, int]) -> int:
    """A base such as `10` or `$iq-$lsp`. Any other formula may be JavaScript, and is never run."""
    squeezed = "".join(formula.lower().split())
    known = {"lsp": 0} | scores
    terms = _TERM.findall(squeezed)
    if _TERM.sub("", squeezed) or any(attribute and attribute not in known for _, attribute, _ in terms):
        raise InvalidInput(
            f"Its {name} is based on {quoted(formula)}, which we do not run. Save it again in GCS or, "
            "if that does not help, base it on a plain sum."
        )
    return sum(int(f"{sign}1") * (known[attribute] if attribute else int(number)) for sign, attribute, number in terms)
