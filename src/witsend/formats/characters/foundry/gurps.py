"""Actors of Foundry's `gurps` system."""

import re
from collections.abc import Iterator

from witsend.core.errors import InvalidInput
from witsend.core.events import Event
from witsend.core.fields import fields_of
from witsend.core.names import folded, public_name
from witsend.core.rule_set import AnyRuleSet
from witsend.formats.characters.foundry.documents import items_of, system_of
from witsend.formats.characters.gurps import GurpsCharacter, ListedModifier, ListedTrait, found_gurps_character
from witsend.formats.contents import FoundCharacter
from witsend.formats.documents import Node
from witsend.formats.files import as_name

_USUAL_FOLDERS = ("advantages", "disadvantages", "perks", "quirks", "attributes", "features", "traits")
_LEVELLED = re.compile(r"(.*\S) (\d{1,4})(?:\.\d+)?( \(.*\))?")
# Only the shape is matched, because the letters are translated.
_SELF_CONTROL = re.compile(r"\[\w{2,4}: ?(\d{1,2})\b")


def character(actor: Node, name: str, rules: AnyRuleSet) -> FoundCharacter:
    data = system_of(actor)
    stored = {
        # `value` can be a stale 10. The system's 1.0 line renames `import`, and its earliest had neither.
        score: data[f"attributes.{score.upper()}"].first("importedValue", "import", "value")
        for score in ("iq", "will", "per", "ht")
    }
    scores = {score: node.whole() for score, node in stored.items() if node}
    scores |= {"fright_check": data["frightcheck"].whole(0)}
    traits, skills = _rows(actor, "ads", "feature", "fea"), _rows(actor, "skills", "skill", "ski")
    read = GurpsCharacter(
        name,
        scores,
        data.first("traits.techlevel", "profile.techlevel").text(),
        None if traits is None else [_trait(row) for row in traits],
        None if skills is None else [(_skill_name(row), _skill_level(row)) for row in skills],
        ["The file holds no traits, so only attributes were taken."] if traits is None else [],
    )
    return found_gurps_character(read, rules)


def horror(actor: Node, name: str, rules: AnyRuleSet) -> tuple[Event, list[str]]:
    fright = next((event for event in rules.events if "threat" in fields_of(event)), None)
    if fright is None:
        raise InvalidInput(f"It is a creature, and the {rules.name} rules have no event for meeting one.")
    remark = f"{name} was saved as a plain {public_name(fright)}. Add its size, looks and any Terror when you use it."
    return rules.event(public_name(fright), {"threat": name}), [remark]


def _rows(actor: Node, key: str, item_type: str, item_key: str) -> list[Node] | None:
    """The actor's own list or else its items, since one that has both has the same rows in each. Without folders."""
    listed, items = system_of(actor)[key], items_of(actor, item_type)
    if not (listed or items):
        return None
    rows = list(_nested(listed)) or list(_item_rows(actor, items, item_key))
    return [row for row in rows if not _is_folder(row)]


def _nested(rows: Node) -> Iterator[Node]:
    for row in rows:
        yield row
        yield from _nested(row["contains"])
        yield from _nested(row["collapsed"])


def _item_rows(actor: Node, items: list[Node], item_key: str) -> Iterator[Node]:
    """In the 1.0 line an item holds its row's values itself, and names the folder that it is in."""
    folders = {system_of(item)["containedBy"].text() for item in items} | {system_of(actor)["holderItemId"].text()}
    for item in items:
        data = system_of(item)
        row = data[item_key] or data
        if isinstance(row.value, dict) and not data["disabled"].flag() and item["_id"].text() not in folders - {""}:
            yield Node({"name": item["name"].value} | row.value, row.path)


def _is_folder(row: Node) -> bool:
    holds_rows = any(row[key].value for key in ("contains", "collapsed", "isContainer"))
    return holds_rows or (folded(row["name"].text()) in _USUAL_FOLDERS and row["points"].text() in ("", "0"))


def _trait(row: Node) -> ListedTrait:
    name, level = _name_and_level(row["name"].text())
    notes = row["notes"].text()[:5000]
    noted = _SELF_CONTROL.search(notes)
    modifiers = (ListedModifier(*_name_and_level(part.strip())) for part in re.split(r"[;\[\]\n]|<br>", notes))
    # The notes often quote the trait's whole description, so only their short parts are taken for modifiers.
    return ListedTrait(
        as_name(name),
        row["level"].whole(level),
        row["cr"].whole(int(noted[1]) if noted else 0),
        modifiers=tuple(modifier for modifier in modifiers if len(modifier.text) <= 100),
    )


def _name_and_level(written: str) -> tuple[str, int]:
    match = _LEVELLED.fullmatch(written[:300])
    return (match[1] + (match[3] or ""), int(match[2])) if match else (written, 0)


def _skill_name(row: Node) -> str:
    name, specialty = row["name"].text(), row["specialization"].text()
    return f"{name} ({specialty})" if specialty not in name else name


def _skill_level(row: Node) -> int:
    """0 for a heading, or a skill that cannot be rolled against, whose level is a dash."""
    level = row.first("importedLevel", "import", "level")
    return level.whole() if level.text()[:1].isdigit() else 0
