"""The example adventures that rule sets declare."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from witsend.core.rule_set import AnyRuleSet


def example_adventure(rules: AnyRuleSet) -> Path | Mapping[str, Any] | None:
    """A scenario file, or what one would hold. A rule set need not have one."""
    example = rules.example
    return {**example, "rules": rules} if isinstance(example, Mapping) else example


def example_text(rules: AnyRuleSet, called: str = "") -> str | None:
    """The example as a scenario file. `called` is what that file must give under `rules`, if not the set's name."""
    example = rules.example
    if not isinstance(example, Mapping):
        return example.read_text(encoding="utf-8") if example else None
    from witsend.planning.adventure_yaml.writer import as_yaml

    title = {key: value for key, value in example.items() if key == "title"}
    rest = {key: value for key, value in example.items() if key != "rules"}
    return as_yaml(title | {"rules": called or rules.name} | rest).decode()
