"""The rules in our own words, for `witsend rules` and the manual. Each package keeps its own in `rulebook.toml`."""

from collections.abc import Callable, Container, Iterable
from importlib import import_module
from pathlib import Path

from msgspec import Struct, convert, toml

from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import summary_of
from witsend.core.names import folded, public_name
from witsend.core.rule_set import AnyRuleSet


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    rulings: tuple[str, ...] = ()
    """Where the source is silent or unclear, what we decided."""


def rulebook_of(rules: AnyRuleSet) -> dict[str, Rule]:
    """Every rule of a set by its id, and last those of time and of tables, which all sets share."""
    shared = _in_files(("witsend.core", "witsend.core.rows"))
    return (own_rulebook(rules) or _from_help(rules, shared)) | shared


def own_rulebook(rules: AnyRuleSet) -> dict[str, Rule]:
    return convert(rules.rulebook, dict[str, Rule]) | _in_files(rules.rulebooks)


def _in_files(modules: Iterable[str]) -> dict[str, Rule]:
    """A package has a `rulebook.toml`. A single file can have one beside it, under its own name."""
    book: dict[str, Rule] = {}
    for module in modules:
        source = Path(str(import_module(module).__file__))
        path = source.with_name("rulebook.toml") if source.stem == "__init__" else source.with_suffix(".toml")
        if path.is_file():
            book |= toml.decode(path.read_bytes(), type=dict[str, Rule])
    return book


def _from_help(rules: AnyRuleSet, shared: Container[str]) -> dict[str, Rule]:
    """For a set that has written no rulebook."""
    named = {event.rule or public_name(event): event for event in rules.events if event.rule not in shared}
    return {key: Rule(public_name(event).capitalize(), summary_of(event)) for key, event in named.items()}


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
