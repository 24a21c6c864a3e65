"""Every rule set and event, and random input for them that is derived from their declarations alone."""

from contextlib import suppress
from functools import cache

import pytest

from tests.conformance import nerve
from witsend.core.errors import InvalidInput
from witsend.core.fields import fields_of
from witsend.core.names import public_name
from witsend.core.rows import RollOnTable
from witsend.core.values import build
from witsend.rules import PACKAGES, rule_set

RULE_SETS = [*map(rule_set, PACKAGES), nerve.RULES]
EVENTS = [(rules, public_name(event)) for rules in RULE_SETS for event in rules.events if event is not RollOnTable]

every_set = pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: rules.name)
every_event = pytest.mark.parametrize(("rules", "event"), EVENTS, ids=lambda value: getattr(value, "name", value))

DURATIONS = ("2 rounds", "10m", "1h", "8h", "25h", "8 days")
DICE = (1, 4, "1d6", "2d+1")


@cache
def words_of(rules):
    """What a text field might name, by kind: the demo's characters, their traits and skills, and each table's rows."""
    options = build(rules.options_type, {})
    sheets = [rules.new_character(values, options)[1] for values in rules.demo.party.values()]
    lists = [name for name, field in fields_of(rules.sheet_type).items() if field.item]
    kinds = [
        list(rules.demo.party),
        *([item.name for sheet in sheets for item in getattr(sheet, name)] for name in lists),
        *([row.name for row in table.rows] for table in rules.tables.values() if table),
    ]
    return [words for words in kinds if words]


def some_number(field, random):
    low, high = field.about.low, field.about.high
    # The ends of a declared range must work too. Those of a wide one would only make for very long events.
    if high - low <= 40 and random.random() < 0.2:
        return random.choice((low, high))
    usual = field.default or 0
    return max(low, min(high, usual + random.randint(-4, 12 if low >= 0 else 4)))


def some_value(rules, field, random):
    match field.kind:
        case "flag":
            return not field.default
        case "number":
            return some_number(field, random)
        case "choice":
            return random.choice(field.choices)
        case "duration":
            return random.choice(DURATIONS)
        case "dice":
            return random.choice(DICE)
        case _:
            return random.choice(random.choice(words_of(rules)))


def some_values(rules, declared, random):
    """Values that pass the declaration's own checks: all that are required, and some of the others."""
    for _ in range(500):
        share = random.choice((0.1, 0.3, 0.6))
        values = {
            name: some_value(rules, field, random)
            for name, field in fields_of(declared).items()
            if field.required or random.random() < (max(share, 0.5) if field.about.common else share)
        }
        with suppress(InvalidInput):
            build(declared, values)
            return values
    raise AssertionError(f"No values within the declared bounds make a valid {public_name(declared)}.")


def some_choices(rules, random):
    return {choice.name: random.choice(choice.options)[0] for choice in rules.choices}
