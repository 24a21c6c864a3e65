"""Keeping an edit or a new import from charging a character twice for adapting."""

from msgspec.structs import replace

from witsend.rules.bonds.character.mind import Mind
from witsend.rules.bonds.character.sheet import Sheet


def with_adaptations_of(new: Sheet, old: Sheet, mind: Mind) -> Sheet:
    """The old sheet, with as much of the edit as only writes down what adapting has already cost in play (B10)."""
    if old.adapted_to_violence != new.adapted_to_violence:
        old = replace(old, cha=_moved_towards(old.cha, new.cha, mind.cha_lost, down=new.adapted_to_violence))
    if old.adapted_to_helplessness != new.adapted_to_helplessness:
        old = replace(old, pow=_moved_towards(old.pow, new.pow, mind.pow_lost, down=new.adapted_to_helplessness))
    return old


def _moved_towards(old: int, new: int, at_most: int, down: bool) -> int:
    low, high = (old - at_most, old) if down else (old, old + at_most)
    return max(low, min(new, high))
