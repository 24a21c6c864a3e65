"""A stand-in for a step's field that differs between variations of an adventure, such as a modifier that is tuned.

Most steps only hand such a field on. One run of them serves every variation, and so do the states that they lead to.
A step that looks at the field is run once for each value, and becomes one transition with a set of chances for each.
Looking it up in a dict or a set would miss unseen, so only our own rules get one, and a test tunes all their fields.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn, TypeVar

from msgspec import Struct, structs

T = TypeVar("T")


class VariantNeeded(Exception):
    """A stand-in was looked at."""


class NotAlike(Exception):
    """Things differ in more than whole numbers."""


def _needs_a_value(*_: object) -> NoReturn:
    raise VariantNeeded


class Varying:
    __slots__ = ("values",)

    def __init__(self, values: tuple[int, ...]) -> None:
        self.values = values

    def __hash__(self) -> int:
        return hash(self.values)

    def __eq__(self, other: object) -> bool:
        return (type(other) is Varying and other.values == self.values) or _needs_a_value()

    def __reduce_ex__(self, protocol: object) -> tuple[type, tuple[tuple[int, ...]]]:
        return Varying, (self.values,)

    __class__: Any = property(_needs_a_value)


# Python looks these up on the class. Any that is missing here raises TypeError, which has the same effect more slowly.
for _name in ("add", "sub", "mul", "floordiv", "truediv", "mod"):
    setattr(Varying, f"__{_name}__", _needs_a_value)
    setattr(Varying, f"__r{_name}__", _needs_a_value)
for _name in ("bool", "index", "float", "neg", "abs", "lt", "le", "gt", "ge", "repr", "format", "getattr"):
    setattr(Varying, f"__{_name}__", _needs_a_value)


def merged(variants: Sequence[T]) -> T:
    """One struct or tuple, with a stand-in for each number in which these differ. Raises NotAlike."""
    first: Any = variants[0]
    if all(one == first for one in variants):
        return variants[0]
    alike: Sequence[Any] = variants if all(type(one) is type(first) for one in variants) else ()
    if alike and type(first) is int:
        first = Varying(tuple(alike))
    elif alike and _is_struct(first):
        fields = zip(first.__struct_fields__, zip(*map(structs.astuple, alike), strict=True), strict=True)
        first = structs.replace(first, **{name: merged(values) for name, values in fields})
    elif type(first) is tuple and len({*map(len, alike)}) == 1:
        first = tuple(map(merged, zip(*alike, strict=True)))
    else:
        raise NotAlike
    result: T = first
    return result


def stand_ins(thing: object, name: str = "") -> Iterator[tuple[str, Varying]]:
    """All that it holds, each with the name of its field."""
    if type(thing) is Varying:
        yield name, thing
    for inner, part in _parts(thing):
        yield from stand_ins(part, inner)


def variant(thing: Any, number: int) -> Any:
    """With real values in place of its stand-ins."""
    return _with_each_leaf(thing, lambda _, leaf: leaf.values[number] if type(leaf) is Varying else leaf)


def generalised(thing: Any, number: int, *fields: tuple[str, Varying]) -> Any:
    """The reverse of `variant`, for fields of these names. Steps that only hand a value on are then equal again."""
    by_value = {(name, varying.values[number]): varying for name, varying in fields}

    def stand_in(name: str, leaf: Any) -> Any:
        return by_value.get((name, leaf), leaf) if type(leaf) is int else leaf

    return _with_each_leaf(thing, stand_in)


def _with_each_leaf(thing: Any, change: Callable[[str, Any], Any], name: str = "") -> Any:
    if not (parts := _parts(thing)):
        return change(name, thing)
    changed = {
        place: new
        for place, (inner, part) in enumerate(parts)
        if (new := _with_each_leaf(part, change, inner)) is not part
    }
    if not changed:
        return thing
    if type(thing) is tuple:
        return tuple(changed.get(place, part) for place, part in enumerate(thing))
    return structs.replace(thing, **{parts[place][0]: new for place, new in changed.items()})


def _parts(thing: Any) -> list[tuple[str, Any]]:
    if type(thing) is tuple:
        return [("", part) for part in thing]
    return [*zip(thing.__struct_fields__, structs.astuple(thing), strict=True)] if _is_struct(thing) else []


def _is_struct(thing: object) -> bool:
    return issubclass(type(thing), Struct)
