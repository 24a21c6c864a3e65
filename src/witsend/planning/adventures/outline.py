"""Adding, changing, moving and removing the steps of an adventure.

These work on its outline: a flat list in which a group is followed by its steps, and then by None for its end.
"""

from collections.abc import Callable, Iterable, Iterator

from msgspec import structs

from witsend.table.state.adventures import Adventure, AdventureStep, new_key

Outline = list[AdventureStep | None]
Revision = Callable[[Adventure], Adventure]


def added(adventure: Adventure, step: AdventureStep, group: str = "") -> Adventure:
    """At the end of the adventure, or of one of its groups."""
    outline = _outline(adventure.steps)
    end = _extent(adventure, group).stop - 1 if group else len(outline)
    return _from_outline(adventure, [*outline[:end], *_outline([step]), *outline[end:]])


def replaced(adventure: Adventure, key: str, *steps: AdventureStep) -> Adventure:
    """With no steps in its place, it is removed."""
    outline = _outline(adventure.steps)
    outline[_extent(adventure, key)] = _outline(steps)
    return _from_outline(adventure, outline)


def nudged(adventure: Adventure, key: str, *, later: bool) -> Adventure:
    """One place on or back. At the edge of a group, that takes it in or out."""
    extent = _extent(adventure, key)
    return _moved(adventure, extent, extent.stop + 1 if later else max(0, extent.start - 1))


def put_beside(adventure: Adventure, key: str, other: str, *, later: bool) -> Adventure:
    place = _extent(adventure, other)
    return _moved(adventure, _extent(adventure, key), place.stop if later else place.start)


def doubled(adventure: Adventure, key: str) -> Adventure:
    return replaced(adventure, key, step := adventure.step(key), _copy_of(step))


def _copy_of(step: AdventureStep) -> AdventureStep:
    """With keys of its own, since it has yet to be played."""
    return structs.replace(step, key=new_key(), steps=tuple(map(_copy_of, step.steps)))


def _moved(adventure: Adventure, extent: slice, to: int) -> Adventure:
    outline = _outline(adventure.steps)
    first, last = min(to, extent.start), max(to, extent.stop)
    passed = outline[first : extent.start], outline[extent.stop : last]
    outline[first:last] = [*passed[1], *outline[extent], *passed[0]]
    return _from_outline(adventure, outline)


def _extent(adventure: Adventure, key: str) -> slice:
    step = adventure.step(key)
    start = _outline(adventure.steps).index(step)
    return slice(start, start + len(_outline([step])))


def _outline(steps: Iterable[AdventureStep]) -> Outline:
    return [line for step in steps for line in ([step, *_outline(step.steps), None] if step.is_group else [step])]


def _from_outline(adventure: Adventure, outline: Outline) -> Adventure:
    lines = iter(outline)

    def until_the_end() -> Iterator[AdventureStep]:
        while step := next(lines, None):
            yield structs.replace(step, steps=tuple(until_the_end())) if step.is_group else step

    return structs.replace(adventure, steps=tuple(until_the_end()))
