"""Rule sets that are written as one YAML file, and finding a set by whatever a user or a campaign calls it."""

from pathlib import Path

from witsend.core.errors import InvalidInput, quoted
from witsend.core.rule_set import AnyRuleSet, RuleSet
from witsend.rules import installed_rule_set, rule_set

SUFFIXES = (".yaml", ".yml", ".json")


def find_rules(named: object, folder: str | Path | None = None) -> AnyRuleSet:
    """A set by its name, or from the rule file at a path, which may be relative to `folder`."""
    if isinstance(named, RuleSet):
        return named
    if not isinstance(named, Path) and not str(named).lower().endswith(SUFFIXES):
        return rule_set(named)
    from witsend.formats.files import file_bytes, naming, text_of

    content = file_bytes(Path(folder or "", Path(str(named)).expanduser()))
    with naming(str(named)):
        return rules_from_text(text_of(content))


def rules_from_text(text: str) -> AnyRuleSet:
    """The same text gives the same object."""
    from witsend.rule_files.building import rules_of  # only a rule file should pay for importing YAML

    return rules_of(text)


def stored_rules(name: str, text: str) -> AnyRuleSet:
    """A campaign's set, from the name and the rule file that it holds. A set written in Python has no text."""
    if not text:
        return installed_rule_set(name)
    try:
        return rules_from_text(text)
    except InvalidInput as error:
        raise InvalidInput(f"The rule file {quoted(name)} in this campaign cannot be read: {error}") from None


def example_files() -> dict[str, Path]:
    """The worked rule files to start from, by name."""
    return {path.stem: path for path in sorted(Path(__file__).with_name("examples").glob("*.yaml"))}
