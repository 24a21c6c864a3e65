"""What every reader of characters does last: check the game, and keep what the rule set has fields for."""

from collections.abc import Iterable, Mapping

from witsend.core.errors import InvalidInput
from witsend.core.fields import Declared, Field, fields_of
from witsend.core.names import folded, tidy_name
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_value, read_values
from witsend.formats.contents import FoundCharacter
from witsend.formats.files import as_name


def require_game(game: str, what: str, rules: AnyRuleSet) -> None:
    if folded(game) not in folded(rules.game):
        raise InvalidInput(f"It is {what} for {game}, but the {rules.name} rules are for {rules.game}.")


def sheet_fields(rules: AnyRuleSet) -> dict[str, Field]:
    sheet_type: type[Declared] = rules.sheet_type
    return fields_of(sheet_type)


def found_character(
    name: str,
    sheet: Mapping[str, object],
    counters: Mapping[str, int],
    remarks: Iterable[str],
    rules: AnyRuleSet,
    lacks: Iterable[str] = (),
) -> FoundCharacter:
    fields, kinds = sheet_fields(rules), {*rules.counters, *rules.counter_groups}
    return FoundCharacter(
        tidy_name("character", as_name(name)),
        read_values(fields, {field: sheet.get(field) for field in fields}, "on the sheet"),
        {
            key: read_value(rules.counter_field(key), value)
            for key, value in counters.items()
            if key.partition(" ")[0] in kinds
        },
        tuple(remarks),
        tuple(field for field in lacks if field in fields),
    )
