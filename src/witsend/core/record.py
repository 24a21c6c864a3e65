"""What is kept about a character that no roll depends on."""

from collections.abc import Iterable

from msgspec import Struct, structs

from witsend.core.facts import Afflicted, Condition, Elapsed, Fact, Relieved, Tallied


class Record(Struct, frozen=True, omit_defaults=True):
    time: int = 0
    """The character's own time on the campaign clock (T3)."""
    conditions: tuple[Condition, ...] = ()
    tallies: dict[str, int] = {}

    def after(self, facts: Iterable[Fact]) -> "Record":
        time, conditions, tallies = self.time, list(self.conditions), dict(self.tallies)
        for fact in facts:
            match fact:
                case Elapsed(seconds):
                    time += seconds
                    conditions = _aged(conditions, seconds)
                case Afflicted(_, condition):
                    conditions = _afflicted(conditions, condition)
                case Relieved(source, count):
                    for ended in [condition for condition in conditions if condition.source == source][:count]:
                        conditions.remove(ended)
                case Tallied(name, amount):
                    tallies[name] = tallies.get(name, 0) + amount
        return Record(time, tuple(conditions), tallies)


def _aged(conditions: list[Condition], seconds: int) -> list[Condition]:
    return [
        condition if condition.seconds is None else structs.replace(condition, seconds=condition.seconds - seconds)
        for condition in conditions
        if condition.seconds is None or condition.seconds > seconds
    ]


def _afflicted(conditions: list[Condition], new: Condition) -> list[Condition]:
    """Scars add up, but nobody is dazed twice over: the longer time holds."""
    same = (new.name, new.effect, False)
    old = next((held for held in conditions if (held.name, held.effect, held.lasting) == same), None)
    if new.lasting or old is None:
        return [*conditions, new]
    if old.seconds is None or (new.seconds is not None and new.seconds <= old.seconds):
        return conditions
    return [new if held is old else held for held in conditions]
