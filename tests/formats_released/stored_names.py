from witsend.table.documents import step_types


def stored_names(rules):
    """Every name that a campaign under these rules might hold, since no one fixture pauses at every step."""
    parts = {"sheet": rules.sheet_type, "mind": rules.mind_type, "options": rules.options_type}
    kinds = {f"the {part}": kind for part, kind in parts.items()} | step_types(rules)
    return {name: " ".join(kinds[name].__struct_fields__) for name in sorted(kinds)}
