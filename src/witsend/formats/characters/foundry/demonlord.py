"""Actors of Foundry's `demonlord` system."""

from witsend.core.events import Event
from witsend.core.names import folded
from witsend.core.rule_set import AnyRuleSet
from witsend.formats.characters.found import found_character
from witsend.formats.characters.foundry.documents import is_switched_on, items_of, system_of, with_effects
from witsend.formats.contents import FoundCharacter
from witsend.formats.documents import Node
from witsend.formats.files import as_name

_WILL = "attributes.will.value"


def character(actor: Node, name: str, rules: AnyRuleSet) -> FoundCharacter:
    data = system_of(actor)
    will = with_effects(actor, _WILL, data[_WILL].number())
    insanity = data["characteristics.insanity.value"].whole()
    corruption = data["characteristics"].first("corruption.value", "corruption").whole(0)
    has_fury = any(folded(item["name"].text()) == "fury unleashed" for item in items_of(actor, "talent"))
    sheet = {
        "will": will,
        "professions": [as_name(item["name"].text()) for item in items_of(actor, "profession")],
        "fury_unleashed": has_fury or None,
    }
    remarks = []
    if insanity > will:
        remarks.append(f"The file gives Insanity {insanity}, but it stops at Will, {will}.")
    if is_switched_on(actor, "characteristics.insanity.immune"):
        remarks.append("The file marks them immune to Insanity. Leave them out of the events that cause it.")
    if corruption:
        remarks.append(f"Corruption {corruption} was left out, as these rules do not use it.")
    lacks = () if has_fury else ("fury_unleashed",)
    return found_character(name, sheet, {"insanity": min(insanity, will)}, remarks, rules, lacks)


def horror(actor: Node, name: str, rules: AnyRuleSet) -> tuple[Event, list[str]]:
    data = system_of(actor)
    stored = data["difficultyBase"].number(0) or data["difficulty"].number()
    event = rules.event("creatures", {"difficulty": with_effects(actor, "difficulty", stored), "threat": name})
    if data["horrifying"].flag():
        return event, []
    return event, [f"The file does not mark {name} as horrifying, so seeing it would not normally cost Insanity."]
