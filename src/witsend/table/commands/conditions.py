"""Ending and naming one of a character's conditions by hand, in truth and as far as each audience knows of it."""

from collections import Counter
from collections.abc import Iterable

from msgspec import structs

from witsend.core.errors import AmbiguousName, quoted
from witsend.core.facts import Condition
from witsend.core.names import find_name
from witsend.table.state.current import Character, Standing, State
from witsend.table.state.results import conditions_of


def condition_keys(conditions: Iterable[Condition]) -> list[str]:
    """For each, a name that means it and no other of its kind, such as 'scar#12' for the scar from entry 12."""
    seen: Counter[str] = Counter()
    keys = []
    for condition in conditions:
        seen[key := f"{condition.name}#{condition.since}"] += 1
        keys.append(key if seen[key] == 1 else f"{key}.{seen[key]}")
    return keys


def condition_to_end(state: State, character: Character, standing: Standing, typed: str) -> Condition:
    """By its key, by what the GM has called it, or by its kind, which means the oldest that has no name."""
    alike = _meant(conditions_of(state, character, standing), "condition", typed, f"on {character.name}")
    unnamed = [condition for condition in alike if not condition.called]
    if not unnamed and len(alike) > 1:
        raise AmbiguousName(f"{quoted(typed)} could be {' or '.join(one.called for one in alike)}. Say which.")
    return (unnamed or alike)[0]


def condition_to_name(character: Character, standing: Standing, typed: str) -> Condition:
    """As for ending one, except that if all of the kind have names, the newest is renamed."""
    alike = _meant(standing.record.conditions, "scar, quirk or condition", typed, f"on {character.name}")
    alike = [condition for condition in alike if condition.lasting] or alike
    return next((condition for condition in alike if not condition.called), alike[-1])


def replaced(standing: Standing, old: Condition, new: Condition | None) -> Standing:
    """With a condition of the record changed or, for None, taken away."""
    conditions = list(standing.record.conditions)
    place = conditions.index(old)
    conditions[place : place + 1] = [new] if new else []
    return structs.replace(standing, record=structs.replace(standing.record, conditions=tuple(conditions)))


def _meant(conditions: Iterable[Condition], kind: str, typed: str, where: str) -> list[Condition]:
    held = list(conditions)
    by_key = dict(zip(condition_keys(held), held, strict=True))
    if typed in by_key:
        return [by_key[typed]]
    names = [name for condition in held for name in (condition.name, condition.called) if name]
    name = find_name(kind, typed, names, where, prefix=True)
    return [one for one in held if one.name == name] or [one for one in held if one.called == name][:1]
