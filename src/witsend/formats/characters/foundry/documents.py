"""What the documents of every Foundry system share."""

import operator
from collections.abc import Callable, Iterator

from witsend.formats.documents import Node

_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
# In the order in which Foundry applies changes that have no priority of their own.
_CHANGES: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "multiply": (10, operator.mul),
    "add": (20, operator.add),
    "subtract": (20, operator.sub),
    "downgrade": (30, min),
    "upgrade": (40, max),
    "override": (50, lambda _, new: new),
}


def system_of(document: Node) -> Node:
    """The game system's own part, which was called `data` before Foundry 10."""
    return document.first("system", "data")


def items_of(actor: Node, kind: str) -> list[Node]:
    return [item for item in actor["items"] if item["type"].text().lower() == kind]


def with_effects(actor: Node, key: str, stored: float) -> int:
    """A score as the actor's sheet shows it. An export holds it as it is before any active effect."""
    changes = []
    for change in _changes_to(actor, key):
        mode = change.first("type", "mode").text()
        if known := _CHANGES.get(_MODES.get(mode, mode)):
            changes.append((change["priority"].number(known[0]), known[1], change["value"].number(0)))
    for _, apply, amount in sorted(changes, key=operator.itemgetter(0)):
        stored = apply(stored, amount)
    return Node(stored, key).whole()


def is_switched_on(actor: Node, key: str) -> bool:
    """A yes-or-no of the actor's, as stored or from an effect, which writes its yes like a bonus: '+true' or '+1'."""
    given = (change["value"].text().lower().lstrip("+") for change in _changes_to(actor, key))
    return system_of(actor)[key].flag() or any(value in ("true", "1") for value in given)


def _changes_to(actor: Node, key: str) -> Iterator[Node]:
    transferred = [effect for item in actor["items"] for effect in item["effects"] if effect["transfer"].flag()]
    # Before Foundry 11 an item's effects were copied to the actor, with the item as their origin.
    copied = {_copy_key(effect) for effect in actor["effects"] if ".Item." in effect["origin"].text()}
    for effect in [*actor["effects"], *(effect for effect in transferred if _copy_key(effect) not in copied)]:
        if not effect["disabled"].flag():
            changes = effect.first("system.changes", "changes")
            yield from (change for change in changes if change["key"].text() in (f"system.{key}", f"data.{key}"))


def _copy_key(effect: Node) -> str:
    return effect.first("name", "label").text()
