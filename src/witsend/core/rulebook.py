"""The rules in our own words, for `witsend rules` and the manual. Each package keeps its own in `rulebook.toml`."""

from importlib.resources import files

from msgspec import Struct, toml

from witsend.core.rule_set import AnyRuleSet


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    rulings: tuple[str, ...] = ()
    """Where the source is silent or unclear, what we decided."""


def rulebook_of(rules: AnyRuleSet) -> dict[str, Rule]:
    """Every rule of a set by its id, and last the rules of time that all sets share."""
    book: dict[str, Rule] = {}
    for package in (*rules.rulebooks, "witsend.core"):
        book |= toml.decode(files(package).joinpath("rulebook.toml").read_bytes(), type=dict[str, Rule])
    return book
