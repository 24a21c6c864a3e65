"""The example adventures: scenario files that are named after their rule sets."""

from pathlib import Path

from witsend.core.rule_set import AnyRuleSet


def example_adventure(rules: AnyRuleSet) -> Path | None:
    """A rule set need not have one."""
    path = Path(__file__).with_name("example_files") / f"{rules.name}.yaml"
    return path if path.is_file() else None
