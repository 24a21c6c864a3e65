"""Holding callers to the types that the API declares, so that a slip is refused and never reaches the log."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import cache, wraps
from os import PathLike
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from msgspec import Struct, structs

from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Declared

ClassT = TypeVar("ClassT", bound=type)


def checking_arguments(api: ClassT) -> ClassT:
    for name, member in list(vars(api).items()):
        if isinstance(member, classmethod):
            setattr(api, name, classmethod(_checked(member.__func__)))
        elif inspect.isfunction(member) and not name.startswith("_"):
            setattr(api, name, _checked(member))
    return api


def _checked(method: Callable[..., Any]) -> Callable[..., Any]:
    signature_of = cache(inspect.signature)

    @wraps(method)
    def checked(*args: object, **kwargs: object) -> Any:
        signature = signature_of(method)
        for name, value in signature.bind(*args, **kwargs).arguments.items():
            parameter = signature.parameters[name]
            if parameter.annotation is not parameter.empty:
                for one in value if parameter.kind is parameter.VAR_POSITIONAL else (value,):
                    _insist(name, one, parameter.annotation)
        return method(*args, **kwargs)

    return checked


def _insist(name: str, value: object, wanted: Any) -> None:
    if not _is_a(value, wanted):
        raise InvalidInput(f"{name} cannot be {quoted(value)} ({type(value).__name__}). Give {_in_words(wanted)}.")
    # Declared values are read more kindly, field by field, where they are used.
    if isinstance(value, Struct) and not isinstance(value, Declared):
        for field in structs.fields(value):
            _insist(field.name, getattr(value, field.name), field.type)


def _is_a(value: object, wanted: Any) -> bool:
    kind, parts = get_origin(wanted) or wanted, get_args(wanted)
    if kind in (Union, UnionType):
        is_path = PathLike[str] in parts and isinstance(value, str | PathLike)
        return not (is_path and "\0" in str(value)) and any(_is_a(value, part) for part in parts)
    if kind is Literal:
        return value in parts
    if not isinstance(value, int | float if kind is float else kind):
        return False
    if kind is Mapping and isinstance(value, Mapping):
        return all(_is_a(key, parts[0]) and _is_a(item, parts[1]) for key, item in value.items())
    if kind is tuple and isinstance(value, tuple) and ... not in parts:
        return len(value) == len(parts) and all(map(_is_a, value, parts))
    # An iterator would be used up by looking.
    if parts and isinstance(value, Iterable) and iter(value) is not value:
        return all(_is_a(item, parts[0]) for item in value)
    return True


def _in_words(wanted: Any) -> str:
    kind, parts = get_origin(wanted) or wanted, get_args(wanted)
    if kind in (Union, UnionType):
        return " or ".join(map(_in_words, parts))
    if kind is Literal:
        return " or ".join(map(repr, parts))
    inside = ", ".join("..." if part is ... else _in_words(part) for part in parts)
    return str(kind.__name__).removesuffix("Type") + (f"[{inside}]" if parts else "")
