"""The rule sets that are written in Python: built in, installed, or single files in the user's own folder.

Each is a module with a `RULES` object, imported only when a campaign uses it.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules, resolve_name

from witsend.core.errors import InvalidInput, RuleSetError, UnknownName, WitsEndError
from witsend.core.names import find_name, folded
from witsend.core.rule_set import SINGLE_FILES, AnyRuleSet, RuleSet

ENTRY_POINTS = "witsend.rule_sets"
PACKAGES = {
    "stability": "witsend.rules.stability",
    "fearfulness": "witsend.rules.fearfulness",
    "demonlord": "witsend.rules.demonlord",
    "cypher": "witsend.rules.cypher",
    "bonds": "witsend.rules.bonds",
}


def rule_set(name: object) -> AnyRuleSet:
    # Looking for sets from outside takes longer than most commands do.
    places = PACKAGES if folded(str(name)) in map(folded, PACKAGES) else _places()
    found = find_name("rule set", name, places)
    return _load(found, places[found])


def rule_set_names() -> list[str]:
    """The built-in sets, and then those from outside."""
    return list(_places())


def rule_sets() -> list[AnyRuleSet]:
    """Every set that loads. One with a fault says so when it is asked for by name, and keeps no other from use."""
    loaded = []
    for name, place in _places().items():
        try:
            loaded.append(_load(name, place))
        except WitsEndError:
            continue
    return loaded


def installed_rule_set(name: str) -> AnyRuleSet:
    """The set that a campaign was made with, or an error that says what to install."""
    try:
        return rule_set(name)
    except UnknownName:
        raise InvalidInput(
            f"This campaign uses the {name!r} rules, which are not on this computer. Ask whoever made it for them: "
            f"install their package beside Wit's End, or put their {name}.py in {import_module(SINGLE_FILES).FOLDER}."
        ) from None


def rule_set_in_file(path: Path) -> AnyRuleSet:
    """For an author to try a single file where it is. This process then takes its folder for one of the user's own."""
    if not path.is_file():
        raise InvalidInput(f"There is no file {path}.")
    import_module(SINGLE_FILES).__path__.insert(0, str(path.resolve().parent))
    return _load(path.stem, f"{SINGLE_FILES}.{path.stem}")


def _places() -> dict[str, str]:
    """Where each set is, as `module` or `module:object`. Nothing from outside can take a built-in set's name."""
    from importlib.metadata import entry_points

    installed = {point.name: f"{point.module}:{point.attr or ''}" for point in entry_points(group=ENTRY_POINTS)}
    files = {file.name: f"{SINGLE_FILES}.{file.name}" for file in iter_modules(import_module(SINGLE_FILES).__path__)}
    built_in = set(map(folded, PACKAGES))
    return PACKAGES | {
        name: place for name, place in sorted((installed | files).items()) if folded(name) not in built_in
    }


@cache
def _load(name: str, place: str) -> AnyRuleSet:
    if place == f"{__name__}.{name}":  # the tests check the built-in sets, so that no command has to
        rules: AnyRuleSet = import_module(place).RULES
        return rules
    from witsend.rules.declarations import check_declarations, check_imports

    try:
        found = resolve_name(place)
    except Exception as error:  # anything at all can go wrong in someone else's module
        raise RuleSetError(name, f"importing them raised {error!r}", "Their module must import cleanly") from error
    rules = getattr(found, "RULES", found)
    if not isinstance(rules, RuleSet):
        raise RuleSetError(name, f"{place} has no RULES", "Their module must give an instance of RuleSet that name")
    check_declarations(rules)
    if folded(rules.name) != folded(name):
        fault = f"they call themselves {rules.name!r}"
        raise RuleSetError(name, fault, "A set's `name` must be that of its file or its entry point")
    check_imports(rules)
    return rules
