"""What is kept about a character that no roll depends on."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from witsend.core.facts import Afflicted, Condition, Elapsed, Fact, Noted, Relieved, Tallied

Conditions = tuple[Condition, ...]


class Record(Struct, frozen=True, omit_defaults=True):
    time: int = 0
    """The character's own time on the campaign clock (T3)."""
    conditions: Conditions = ()
    tallies: dict[str, int] = {}

    def after(self, facts: Iterable[Fact]) -> "Record":
        time, conditions, tallies = self.time, self.conditions, dict(self.tallies)
        for fact in facts:
            match fact:
                case Elapsed(seconds):
                    time += seconds
                    conditions = aged_conditions(conditions, seconds)
                case Afflicted(_, condition) if not condition.modifier:  # one that changes rolls is in the mind
                    conditions = with_longer(conditions, condition)
                case Relieved(source, count):
                    ended = [index for index, held in enumerate(conditions) if held.source == source][:count]
                    conditions = tuple(held for index, held in enumerate(conditions) if index not in ended)
                case Tallied(name, amount):
                    tallies[name] = tallies.get(name, 0) + amount
        return Record(time, conditions, tallies)

    def with_names(self, facts: Iterable[Fact]) -> Iterator[Fact]:
        """The facts, with the conditions named that a note lists or a `Relieved` ends. A rule never sees the record."""
        record = self
        for fact in facts:
            if not (isinstance(fact, Noted) and fact.lists):
                yield fact
            elif names := record._names(fact.lists):
                yield structs.replace(fact, text=f"{fact.text}: {', '.join(names)}.", lists="")
            if isinstance(fact, Relieved):
                if ended := record._names(fact.source)[: fact.count]:
                    yield Noted("", f"Ended: {', '.join(ended)}.")
                elif fact.count:
                    yield Noted("", f"They have no {fact.source} to end.")
            if isinstance(fact, Elapsed | Afflicted | Relieved):
                record = record.after((fact,))

    def _names(self, source: str) -> list[str]:
        held = (condition for condition in self.conditions if condition.source == source)
        return [f"{condition.name} ({condition.called})" if condition.called else condition.name for condition in held]


def aged_conditions(conditions: Conditions, seconds: int) -> Conditions:
    """Those that are left after this time."""
    return tuple(
        condition if condition.seconds is None else structs.replace(condition, seconds=condition.seconds - seconds)
        for condition in conditions
        if condition.seconds is None or condition.seconds > seconds
    )


def with_longer(conditions: Conditions, new: Condition) -> Conditions:
    """With one more. Scars add up, but nobody is dazed twice over: the longer time holds."""
    same = (new.name, new.effect, False)
    old = next((held for held in conditions if (held.name, held.effect, held.lasting) == same), None)
    if new.lasting or old is None:
        return (*conditions, new)
    if old.seconds is None or (new.seconds is not None and new.seconds <= old.seconds):
        return conditions
    return tuple(new if held is old else held for held in conditions)
