"""The rules in our own words, for `witsend rules` and the manual. Each package keeps its own in `rulebook.toml`."""

from collections.abc import Callable, Iterable
from importlib.resources import files

from msgspec import Struct, convert, toml

from witsend.core.errors import InvalidInput, quoted
from witsend.core.names import folded
from witsend.core.rule_set import AnyRuleSet


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    rulings: tuple[str, ...] = ()
    """Where the source is silent or unclear, what we decided."""


def rulebook_of(rules: AnyRuleSet) -> dict[str, Rule]:
    """Every rule of a set by its id, and last those of time and of tables, which all sets share."""
    book = convert(rules.rulebook, dict[str, Rule])
    for package in (*rules.rulebooks, "witsend.core", "witsend.core.actions"):
        book |= toml.decode(files(package).joinpath("rulebook.toml").read_bytes(), type=dict[str, Rule])
    return book


def look_up(rule_sets: Iterable[AnyRuleSet], topic: str) -> dict[str, Rule]:
    """The rule with this id, or else those with the topic in their title or as a name, or else anywhere in them."""
    book = {rule_id: rule for rules in rule_sets for rule_id, rule in rulebook_of(rules).items()}
    wanted = folded(topic)
    tests: tuple[Callable[[str, Rule], bool], ...] = (
        lambda rule_id, rule: folded(rule_id) == wanted,
        lambda _, rule: wanted in folded(rule.title) or f"`{wanted}`" in folded(rule.text),
        lambda _, rule: wanted in folded(" ".join((rule.text, *rule.rulings))),
    )
    for test in tests:
        if found := {rule_id: rule for rule_id, rule in book.items() if test(rule_id, rule)}:
            return found
    raise InvalidInput(f"No rule mentions {quoted(topic)}.")
