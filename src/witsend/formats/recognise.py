"""Telling from its content what a file is, and handing it to the right reader."""

from witsend.core.errors import InvalidInput
from witsend.core.rule_set import AnyRuleSet
from witsend.formats.contents import Contents


def recognise(content: bytes, filename: str, rules: AnyRuleSet, table: str | None) -> Contents:
    raise InvalidInput("It is not a kind of file that can be imported.")
