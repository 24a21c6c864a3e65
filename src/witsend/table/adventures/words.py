"""The parts of an adventure in a GM's words."""

from collections.abc import Iterable

from msgspec import structs

from witsend.adventure.model import AdventureStep, PartyTest, Pick
from witsend.core.names import capitalised
from witsend.core.rule_set import AnyRuleSet


def title_of(step: AdventureStep) -> str:
    if step.label or not step.is_group:
        return capitalised(str(step))
    return "Depending on the party" if step.test else "A group" if step.chance is None else "Perhaps"


def way_title(way: AdventureStep, number: int) -> str:
    return title_of(way) if way.label or way.is_event else f"Way {number}"


def in_words(name: str) -> str:
    """An event or a milestone."""
    return name.replace("_", " ").replace("-", " ")


def party_test_in_words(test: PartyTest) -> str:
    return str(structs.replace(test, reached=in_words(test.reached)))


def counter_test_in_words(test: str) -> str:
    number = test.lstrip("<>=! ")
    phrases = {"<": "under {}", "<=": "{} or less", ">": "over {}", ">=": "{} or more", "!=": "not {}"}
    return phrases.get(test.removesuffix(number).strip(), "{}").format(number.replace("..", " to "))


def pick_in_words(pick: Pick, rules: AnyRuleSet) -> str:
    return str(structs.replace(pick, counter=pick.counter and rules.counter_field(pick.counter).label))


def times_in_words(times: int | str) -> str:
    return {"0": "not at all", "1": "once", "2": "twice"}.get(str(times), f"{times} times")


def listed(names: Iterable[str]) -> str:
    *others, last = [*names] or [""]
    return f"{', '.join(others)} and {last}" if others else last
