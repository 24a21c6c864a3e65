from msgspec import inspect

from witsend.core.rule_set.stored_steps import step_types


def stored_names(rules):
    """Every name that a campaign under these rules might hold, since no one fixture pauses at every step."""
    parts = {"sheet": rules.sheet_type, "mind": rules.mind_type, "options": rules.options_type}
    kinds = {f"the {part}": kind for part, kind in parts.items()} | step_types(rules)
    return {name: " ".join(paths_in(inspect.type_info(kinds[name]))) for name in sorted(kinds)}


def paths_in(kind, within=()):
    """The names of its fields, and of theirs. A type that can hold itself is listed once."""
    if any(kind is outer for outer in within):
        return
    within = (*within, kind)
    for field in getattr(kind, "fields", ()):
        yield field.name
        yield from (f"{field.name}.{path}" for path in paths_in(field.type, within))
    for inner in (getattr(kind, "item_type", None), *getattr(kind, "types", ())):
        if inner:
            yield from paths_in(inner, within)
