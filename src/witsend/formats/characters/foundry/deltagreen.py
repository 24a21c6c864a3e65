"""Actors of Foundry's `deltagreen` system, for the `bonds` rules."""

from witsend.core.events import Event
from witsend.core.rule_set import AnyRuleSet, group_members
from witsend.formats.characters.found import found_character
from witsend.formats.characters.foundry.documents import items_of, system_of
from witsend.formats.contents import FoundCharacter
from witsend.formats.documents import Node
from witsend.formats.files import as_name

_NOT_SET = 100
"""The system stores this or more until SAN and the Breaking Point are filled in."""
_SOURCES = ("violence", "helplessness")
_INCIDENTS = ("incident1", "incident2", "incident3")


def character(actor: Node, name: str, rules: AnyRuleSet) -> FoundCharacter:
    """Bonds' scores are counters, so that importing again does not take their damage a second time."""
    data = system_of(actor)
    power, unnatural = data["statistics.pow.value"].whole(), data["skills.unnatural.proficiency"].whole()
    bonds = [(as_name(item["name"].text()), system_of(item)["score"].whole()) for item in items_of(actor, "bond")]
    marks = {one: sum(data[f"sanity.adaptations.{one}.{box}"].flag() for box in _INCIDENTS) for one in _SOURCES}
    adapted = {f"adapted_to_{source}": count == len(_INCIDENTS) for source, count in marks.items()}
    sheet = {
        "pow": power,
        "cha": data["statistics.cha.value"].whole(),
        "unnatural": unnatural,
        "bonds": [{"name": bond} for bond, _ in bonds],
        "disorders": _disorders(actor),
        **{field: True for field, holds in adapted.items() if holds},
    }
    counters, remarks = _counters(data, most={"san": _NOT_SET - 1 - unnatural, "wp": power}, rules=rules)
    counters |= group_members("bond", ((bond, max(0, score)) for bond, score in bonds))
    counters |= group_members(
        "marks", ((source, count) for source, count in marks.items() if 0 < count < len(_INCIDENTS))
    )
    return found_character(name, sheet, counters, remarks, rules, [field for field in adapted if field not in sheet])


def horror(actor: Node, name: str, rules: AnyRuleSet) -> tuple[Event, list[str]]:
    sanity = system_of(actor)["sanity"]
    loss = f"{sanity['successLoss'].text() or 0}/{sanity['failedLoss'].text()}"
    return rules.event("check", {"loss": loss}), []


def _counters(data: Node, most: dict[str, int], rules: AnyRuleSet) -> tuple[dict[str, int], list[str]]:
    stored = {"san": data["sanity.value"].whole(), "wp": data["wp.value"].whole()}
    remarks = []
    if stored["san"] >= _NOT_SET:
        del stored["san"]
        remarks.append("The file has no SAN filled in, so it starts at 5 times POW.")
    elif (breaking_point := data["sanity.currentBreakingPoint"].whole()) < _NOT_SET:
        stored["breaking_point"] = breaking_point
    counters = {counter: max(0, min(value, most.get(counter, value))) for counter, value in stored.items()}
    for counter, value in counters.items():
        if value != stored[counter]:
            remarks.append(
                f"The file gives {rules.counter_field(counter).label} {stored[counter]}, but it stops at {value}."
            )
    return counters, remarks


def _disorders(actor: Node) -> list[str]:
    motivations = (system_of(item) for item in items_of(actor, "motivation"))
    return [
        as_name(one["disorder"].text())
        for one in motivations
        if one["disorder"].text() and not one["disorderCured"].flag()
    ]
