"""Actors of Foundry's `cyphersystem`. Old keys turn up under `system` as well as `data`, so each is probed for."""

import re

from witsend.core.events import Event
from witsend.core.names import folded
from witsend.core.rule_set import AnyRuleSet
from witsend.formats.characters.found import found_character
from witsend.formats.characters.foundry.documents import items_of, system_of
from witsend.formats.contents import FoundCharacter
from witsend.formats.documents import Node
from witsend.formats.files import as_name

_RATINGS = {"inability": -1, "trained": 1, "specialized": 2}
_DEFENSE = re.compile(r"int(ellect)? defen[sc]e( (task|roll)s?)?")


def character(actor: Node, name: str, rules: AnyRuleSet) -> FoundCharacter:
    data = system_of(actor)
    intellect = data["pools.intellect.max"].whole()
    defense, remarks = _defense(actor)
    sheet = {
        "intellect": intellect,
        "edge": data.first("pools.intellect.edge", "pools.intellectEdge").whole(),
        "effort": data["basic.effort"].whole(),
        "tier": data["basic.tier"].whole(),
        "defense": defense or None,
    }
    if spent := sum(recovery.flag() for recovery in data.first("combat.recoveries", "recoveries")):
        remarks.append(f"The file has {spent} of the day's recovery rolls spent. That was left out.")
    if stress := data["combat.stress.quantity"].whole(0):
        remarks.append(f"Stress {stress} was left out, as these rules do not use it.")
    pool = min(data["pools.intellect.value"].whole(), intellect)
    return found_character(name, sheet, {"pool": pool}, remarks, rules, lacks=() if defense else ("defense",))


def horror(actor: Node, name: str, rules: AnyRuleSet) -> tuple[Event, list[str]]:
    data = system_of(actor)
    level = data.first("basic.level", "level").whole()
    damage = data.first("combat.damage", "damage").whole(0) or level
    remark = f"{name} was saved as a level {level} attack on the mind with its usual damage, {damage}."
    return rules.event("attack", {"level": level, "damage": damage}), [remark]


def _defense(actor: Node) -> tuple[int, list[str]]:
    """The best training in Intellect defense, less one for an inability, and what narrower skills were left out."""
    ratings, remarks = [0], []
    for skill in items_of(actor, "skill"):
        data, name = system_of(skill), folded(skill["name"].text())
        if data["archived"].flag() or data["settings.general.unmaskedForm"].text() == "Teen":
            continue
        if _DEFENSE.fullmatch(name):
            ratings.append(_RATINGS.get(data.first("basic.rating", "skillLevel").text().lower(), 0))
        elif _DEFENSE.search(name):
            narrow = as_name(skill["name"].text())
            remarks.append(f"'{narrow}' is narrower than Intellect defense and was left out. Set defense to count it.")
    return max(ratings) + min(ratings), remarks
