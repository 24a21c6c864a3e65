"""Declaring a field once, for command options, forms, schemas and the manual alike.

class Rest(Span, frozen=True, kw_only=True):
    '''Relax somewhere safe.'''

    indulgence: Annotated[bool, About("A massage or a brandy: 1 more SP")] = False
"""

from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin

from msgspec import NODEFAULT, Struct, structs

from witsend.core.limits import MAX_NUMBER

Kind = Literal["flag", "number", "choice", "text", "duration", "dice", "loss", "fraction", "list"]


class About(Struct, frozen=True):
    """What the type of a field cannot say."""

    help: str
    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER
    kind: Literal["duration", "dice", "loss", "fraction"] | None = None
    common: bool = False
    """Shown first, where there is no room for every field."""
    follows: str | None = None
    """The field whose value this one takes unless it is given, as Will follows IQ."""
    label: str | None = None
    """Only where the name does not read well by itself: 'IQ' for `iq`."""
    skills: tuple[str, ...] = ()
    """For a helper's skill level: a character can be named instead, and the best of these on their sheet is taken."""
    names_character: bool = False
    """For a text that names someone in the party. A campaign stores their whole name."""
    picks_from: str | None = None
    """The list on the sheet whose items are offered as values, such as the character's traits."""
    suggestions: tuple[str, ...] = ()
    """Values to offer. Others can still be typed."""


class Declared(Struct, frozen=True, kw_only=True):
    """A set of values that users fill in: an event, a sheet, the options. The docstring is its help."""

    def validate(self) -> None:
        """Raise InvalidInput if fields that are each in range do not fit together."""


class Listed(Struct, frozen=True, omit_defaults=True):
    """An item of a list field that is more than a word, such as a trait. `str` gives what `parse` reads."""

    name: str

    @classmethod
    def parse(cls, text: str) -> Self:
        raise NotImplementedError


class Field(Struct, frozen=True):
    """All that a front end needs in order to ask for a value."""

    name: str
    kind: Kind
    about: About
    default: Any
    required: bool
    choices: tuple[str | int, ...] = ()
    item: type[Listed] | None = None
    """What a list holds, if not plain text."""

    @property
    def label(self) -> str:
        return self.about.label or self.name.replace("_", " ").capitalize()


_described: dict[type[Declared], dict[str, Field]] = {}


def fields_of(declared: type[Declared]) -> dict[str, Field]:
    """Those that users fill in. A field with no `About` is left to the rule set, which derives it in `make_sheet`."""
    if declared not in _described:
        annotated = (info for info in structs.fields(declared) if get_origin(info.type) is Annotated)
        _described[declared] = {info.name: _describe(info) for info in annotated}
    return _described[declared]


def summary_of(declared: object) -> str:
    """The first paragraph of the docstring, on one line."""
    return " ".join((declared.__doc__ or "").split("\n\n")[0].split())


def given_values(filled: Declared) -> dict[str, Any]:
    """The values that differ from their defaults."""
    values = ((field, getattr(filled, name)) for name, field in fields_of(type(filled)).items())
    return {field.name: value for field, value in values if field.required or value != field.default}


def _describe(info: structs.FieldInfo) -> Field:
    annotation, about = get_args(info.type)
    if get_origin(annotation) in (Union, UnionType):
        annotation = next(member for member in get_args(annotation) if member is not NoneType)
    origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
    kinds: dict[object, Kind] = {bool: "flag", int: "number", str: "text", Literal: "choice", tuple: "list"}
    return Field(
        info.name,
        about.kind or kinds[origin],
        about,
        default=None if info.default is NODEFAULT else info.default,
        required=info.required,
        choices=arguments if origin is Literal else (),
        item=arguments[0] if origin is tuple and arguments[0] is not str else None,
    )
