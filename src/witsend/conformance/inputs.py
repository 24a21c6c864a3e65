"""Random input for a rule set, drawn from its declarations alone."""

from contextlib import suppress
from functools import cache
from random import Random

from witsend.core.dice import D3
from witsend.core.errors import InvalidInput, RuleSetError
from witsend.core.fields import Declared, Field, fields_of
from witsend.core.names import public_name
from witsend.core.roll_tables import RollTable, Row
from witsend.core.rule_set import AnyRuleSet
from witsend.core.rule_set.row_actions import read_actions
from witsend.core.values import build

_SAMPLES = {
    "duration": ("2 rounds", "10m", "1h", "8h", "25h", "8 days"),
    "dice": (1, 4, "1d6", "2d+1"),
    "loss": ("0/1", "0/1d4", "1/1d6", "1d4/1d10"),
    "fraction": ("1/4", "1/3", "1/2"),
}
_ATTEMPTS = 500
_NARROW_RANGE = 40


@cache
def own_table(rules: AnyRuleSet) -> RollTable:
    """A GM's table whose rows do things, as any campaign can have."""
    change = read_actions({"change": dict.fromkeys(list(rules.counters)[:1], "1d3")}, rules) if rules.counters else ()
    rows = Row(1, 1, "Quiet"), Row(2, 2, "Chill", lasts="2h", modifier=-1), Row(3, 3, "Turn", do=change)
    return RollTable("trial", D3, rows)


def some_values(rules: AnyRuleSet, declared: type[Declared], random: Random) -> dict[str, object]:
    """Values that pass the declaration's own checks: all that are required, and some of the others."""
    for _ in range(_ATTEMPTS):
        share = random.choice((0.1, 0.3, 0.6))
        values = {
            name: _some_value(rules, field, random)
            for name, field in fields_of(declared).items()
            if field.required or random.random() < (max(share, 0.5) if field.about.common else share)
        }
        with suppress(InvalidInput):
            build(declared, values)
            return values
    fault = f"no values that were tried make a valid {public_name(declared)}"
    raise RuleSetError(rules.name, fault, "A field's declared bounds should say what it takes")


def some_choices(rules: AnyRuleSet, random: Random) -> dict[str, str]:
    return {choice.name: random.choice(choice.options)[0] for choice in rules.choices}


def _some_value(rules: AnyRuleSet, field: Field, random: Random) -> object:
    if field.kind == "flag":
        return not field.default
    if field.kind == "number":
        return _some_number(field, random)
    if field.about.picks_from == "tables":
        return own_table(rules).name
    return random.choice(field.choices or _SAMPLES.get(field.kind) or random.choice(_words_of(rules)))


def _some_number(field: Field, random: Random) -> int:
    low, high = field.about.low, field.about.high
    # The ends of a declared range must work too. Those of a wide one would only make for very long events.
    if high - low <= _NARROW_RANGE and random.random() < 0.2:
        return random.choice((low, high))
    usual: int = field.default or 0
    return max(low, min(high, usual + random.randint(-4, 12 if low >= 0 else 4)))


@cache
def _words_of(rules: AnyRuleSet) -> list[list[str]]:
    """What a text field might name, by kind: the demo's characters, what their sheets list, and each table's rows."""
    options = build(rules.options_type, {})
    sheets = [rules.new_character(values, options)[1] for values in rules.demo.party.values()]
    lists = [name for name, field in fields_of(rules.sheet_type).items() if field.kind == "list"]
    kinds = [
        list(rules.demo.party),
        *([getattr(item, "name", item) for sheet in sheets for item in getattr(sheet, name)] for name in lists),
        *([row.name for row in table.rows] for table in rules.tables.values() if table),
    ]
    return [words for words in kinds if words]
