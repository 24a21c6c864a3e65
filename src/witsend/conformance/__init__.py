"""The checks that every rule set must pass, whether it is built in, installed or a rule file.

They show that a set is well behaved, not that it matches its book.
"""

from collections.abc import Callable, Iterator

from witsend.conformance import campaigns, forecasts, playing
from witsend.core.errors import WitsEndError
from witsend.core.rule_set import AnyRuleSet
from witsend.rules.declarations import check_declarations, check_descriptions

Check = Callable[[AnyRuleSet], Iterator[str]]
"""Gives each fault that it finds. Its docstring says what holds if it finds none."""


def declarations(rules: AnyRuleSet) -> Iterator[str]:
    """Everything is declared, and has its help."""
    check_declarations(rules)
    check_descriptions(rules)
    yield from ()


CHECKS: tuple[Check, ...] = (declarations, *playing.CHECKS, *campaigns.CHECKS, *forecasts.CHECKS)


def first_fault(check: Check, rules: AnyRuleSet) -> str | None:
    """An error that the set's own code raises is left to rise, since its author needs the traceback."""
    try:
        return next(check(rules), None)
    except WitsEndError as error:
        return str(error)
