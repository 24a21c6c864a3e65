"""Point costs. They need no campaign, so they are looked for in every rule set."""

from witsend.core.names import find_name, public_name
from witsend.core.prices import Price, Purchase
from witsend.core.values import build
from witsend.rules import PACKAGES, rule_set


def purchases() -> dict[str, type[Purchase]]:
    return {public_name(kind): kind for name in PACKAGES for kind in rule_set(name).purchases}


def cost(item: str, /, **fields: object) -> Price:
    """What an ability or a trait costs in character points: `cost("dread", level=14)`."""
    known = purchases()
    return build(known[find_name("ability or trait", item, known)], fields).price()
