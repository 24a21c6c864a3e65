"""Telling which game a Foundry actor is for, and reading it as a character or as a horror."""

from collections.abc import Callable

from msgspec import Struct

from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.names import tidy_name
from witsend.core.rule_set import AnyRuleSet
from witsend.formats.characters.found import require_game
from witsend.formats.characters.foundry import cypher, deltagreen, demonlord, gurps
from witsend.formats.characters.foundry.documents import system_of
from witsend.formats.contents import Contents, FoundCharacter
from witsend.formats.documents import Node
from witsend.formats.files import as_name


class _System(Struct, frozen=True):
    game: str
    telltale: str
    """What only this system's actors have, for compendium entries, which may not name their system."""
    character_types: tuple[str, ...]
    creature_type: str
    character: Callable[[Node, str, AnyRuleSet], FoundCharacter]
    horror: Callable[[Node, str, AnyRuleSet], tuple[Event, list[str]]]


_SYSTEMS = {
    "gurps": _System("GURPS", "attributes.IQ", ("character", "characterv2"), "enemy", gurps.character, gurps.horror),
    "demonlord": _System(
        "Shadow of the Demon Lord",
        "characteristics.insanity",
        ("character",),
        "creature",
        demonlord.character,
        demonlord.horror,
    ),
    "cyphersystem": _System("Cypher System", "pools.intellect", ("pc",), "npc", cypher.character, cypher.horror),
    "deltagreen": _System("d100", "statistics.pow", ("agent",), "unnatural", deltagreen.character, deltagreen.horror),
}


def is_document(document: Node) -> bool:
    return bool(document["type"] and system_of(document))


def read_actor(actor: Node, unnamed: str, rules: AnyRuleSet) -> Contents:
    name, kind = actor["name"].text() or unnamed, actor["type"].text().lower()
    system_id = _system_id(actor)
    system = _SYSTEMS.get(system_id)
    has_actor_type = system is not None and kind in (*system.character_types, system.creature_type)
    if not (has_actor_type or actor.first("items", "prototypeToken", "token")):
        raise InvalidInput(
            f"It is a single Foundry item, the {quoted(kind)} {quoted(name)}, and not a character. "
            "Export the actor who has it."
        )
    if system is None:
        raise InvalidInput(
            f"It is a Foundry actor for another game{f', the system {quoted(system_id)}' if system_id else ''}. "
            f"The systems that can be read are {', '.join(_SYSTEMS)}."
        )
    require_game(system.game, "a Foundry actor", rules)
    if kind in system.character_types:
        return Contents(f"Foundry character ({system.game})", (system.character(actor, name, rules),))
    if kind != system.creature_type:
        raise InvalidInput(f"It is a Foundry actor of the type {quoted(kind)}, neither a character nor a creature.")
    name = tidy_name("horror", as_name(name))
    event, remarks = system.horror(actor, name, rules)
    return Contents(f"Foundry creature ({system.game})", horrors={name: event}, remarks=tuple(remarks))


def _system_id(actor: Node) -> str:
    if named := actor.first("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system"):
        return named.text().lower()
    data = system_of(actor)
    if data.first("basic.level", "level") and data.first("combat.damage", "damage") and not data["attributes"]:
        return "cyphersystem"  # an NPC, who has no Pools
    return next((system_id for system_id, system in _SYSTEMS.items() if data[system.telltale]), "")
