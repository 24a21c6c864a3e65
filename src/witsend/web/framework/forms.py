"""Reading the forms that `templates/fields.html` lays out. Checking the values is left to the library."""

from collections.abc import Container, Iterable, Mapping

from msgspec import structs

from witsend.core.errors import InvalidInput
from witsend.core.fields import Field
from witsend.table.state.current import State
from witsend.web.access.seats import slug
from witsend.web.framework.rendering import as_typed
from witsend.web.framework.request import PageRequest


def edits(
    request: PageRequest, fields: Mapping[str, Field], shown: Mapping[str, object] | None = None, prefix: str = "f."
) -> dict[str, str]:
    """The fields that now differ from what the form `shown` at first. One that was emptied is an empty text.

    Leaving the others out is what lets them go on following their defaults.
    """
    edited = {}
    for name, field in fields.items():
        if not (texts := request.texts(prefix + name)):
            continue
        typed = ", ".join(filter(None, texts)).strip() if field.kind == "list" else texts[-1].strip()
        # Boxes and choices show their default. Other inputs are empty, with the default as a hint.
        unset = field.default if field.kind in ("flag", "choice") else None
        if typed != as_typed((shown or {}).get(name, unset)):
            edited[name] = typed
    return edited


def filled_in(request: PageRequest, names: Iterable[str], prefix: str, shown: Container[str] = ()) -> dict[str, str]:
    """For inputs where empty means 'not given'. One that was `shown` with a value and is now empty is an empty text."""
    return {
        name: typed
        for name in names
        if (typed := request.text(prefix + name)) or (name in shown and request.texts(prefix + name))
    }


def exceptions(
    request: PageRequest,
    who: Iterable[str],
    fields: Mapping[str, Field],
    shown: Mapping[str, Container[str]] | None = None,
) -> dict[str, dict[str, str]]:
    """Each character's own values, from their Adjust."""
    own = {name: filled_in(request, fields, f"for.{slug(name)}.", (shown or {}).get(name, ())) for name in who}
    return {name: values for name, values in own.items() if values}


def insist_on_required(fields: Mapping[str, Field], values: Mapping[str, object]) -> None:
    """For previews. It names what is missing by the form's labels, where the library would use the fields' names."""
    if missing := [one.label for one in fields.values() if one.required and values.get(one.name, "") == ""]:
        raise InvalidInput(f"Fill in {' and '.join(missing)}.")


def with_suggestions(state: State, fields: Mapping[str, Field]) -> dict[str, Field]:
    """The fields, each with the values to offer for it: traits from the party's sheets, or who has a skill."""
    rules, sheets = state.rules, {name: one.sheet for name, one in state.characters.items()}

    def offered(field: Field) -> Iterable[str]:
        if skills := field.about.skills:
            return (name for name, sheet in sheets.items() if rules.skill_of(sheet, skills) is not None)
        return rules.suggestions(field, sheets.values(), tables=state.roll_tables)

    return {
        name: structs.replace(field, about=structs.replace(field.about, suggestions=tuple(offered(field))))
        for name, field in fields.items()
    }
