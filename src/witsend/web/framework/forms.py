"""Reading the forms that `templates/fields.html` lays out. Checking the values is left to the library."""

from collections.abc import Iterable, Mapping

from witsend.core.fields import Field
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


def filled_in(request: PageRequest, names: Iterable[str], prefix: str) -> dict[str, str]:
    """For inputs where empty means 'as it is'."""
    return {name: typed for name in names if (typed := request.text(prefix + name))}


def exceptions(request: PageRequest, who: Iterable[str], fields: Mapping[str, Field]) -> dict[str, dict[str, str]]:
    return {name: values for name in who if (values := filled_in(request, fields, f"for.{slug(name)}."))}
