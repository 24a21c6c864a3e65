"""Conditions with a modifier. Later rolls depend on them, so they are held in the mind and not in the record."""

from operator import attrgetter

from msgspec import structs

from witsend.core.facts import Condition, Modifier
from witsend.core.steps import Mind, MindT


def condition_modifiers(mind: Mind) -> tuple[Modifier, ...]:
    """What to add to a roll to resist."""
    return tuple(Modifier(condition.modifier, condition.name) for condition in mind.modifying)


def with_condition(mind: MindT, new: Condition) -> MindT:
    """The same condition twice does not stack: the longer time holds."""
    old = next((held for held in mind.modifying if held.name == new.name), None)
    if old and (old.seconds is None or (new.seconds is not None and new.seconds <= old.seconds)):
        return mind
    conditions = (*(held for held in mind.modifying if held is not old), new)
    return structs.replace(mind, modifying=tuple(sorted(conditions, key=attrgetter("name"))))


def relieved(mind: MindT, source: str) -> MindT:
    """Without the conditions that came from this source."""
    left = tuple(condition for condition in mind.modifying if condition.source != source)
    return mind if left == mind.modifying else structs.replace(mind, modifying=left)
