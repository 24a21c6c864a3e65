"""What every reader of characters does last: check the game, and keep what the rule set has fields for."""

import re
from collections.abc import Iterable, Mapping

from witsend.core.errors import InvalidInput
from witsend.core.fields import Declared, Field, fields_of
from witsend.core.limits import MAX_NAME_LENGTH
from witsend.core.names import folded, tidy_name
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import read_values
from witsend.formats.contents import FoundCharacter

_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def require_game(game: str, what: str, rules: AnyRuleSet) -> None:
    if folded(game) not in folded(rules.game):
        raise InvalidInput(f"It is {what} for {game}, but the {rules.name} rules are for {rules.game}.")


def sheet_fields(rules: AnyRuleSet) -> dict[str, Field]:
    sheet_type: type[Declared] = rules.sheet_type
    return fields_of(sheet_type)


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def fitted(name: str) -> str:
    """A name from another program as we can keep it: on one line, and cut short if it is long."""
    line = one_line(name[:10_000])
    return line if len(line) <= MAX_NAME_LENGTH else line[: MAX_NAME_LENGTH - 3] + "..."


def found_character(
    name: str, sheet: Mapping[str, object], counters: Mapping[str, int], remarks: Iterable[str], rules: AnyRuleSet
) -> FoundCharacter:
    fields, counter_fields = sheet_fields(rules), rules.counter_fields()
    return FoundCharacter(
        tidy_name("character", fitted(name)),
        read_values(fields, {field: sheet.get(field) for field in fields}, "on the sheet"),
        read_values(counter_fields, {counter: counters.get(counter) for counter in counter_fields}, "on the sheet"),
        tuple(remarks),
    )
