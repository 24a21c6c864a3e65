"""The rule sets. Each is a package with a `RULES` object, imported only when a campaign uses it."""

from importlib import import_module

from witsend.core.names import find_name
from witsend.core.rule_set import AnyRuleSet

PACKAGES = {
    "stability": "witsend.rules.stability",
    "fearfulness": "witsend.rules.fearfulness",
    "demonlord": "witsend.rules.demonlord",
    "cypher": "witsend.rules.cypher",
}


def rule_set(name: object) -> AnyRuleSet:
    rules: AnyRuleSet = import_module(PACKAGES[find_name("rule set", name, PACKAGES)]).RULES
    return rules
