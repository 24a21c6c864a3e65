"""Adding, changing and moving the steps of an adventure. Each function gives a new adventure."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import structs

from witsend.adventure.model import Adventure, AdventureStep, PartyTest, Pick, Reaction, as_written, new_key
from witsend.core.errors import OutOfDate

Part = Literal["steps", "one_of", "otherwise"]
Steps = tuple[AdventureStep, ...]
PARTS: tuple[Part, ...] = ("steps", "one_of", "otherwise")


class Holder(NamedTuple):
    """One list of steps: a part of the step with this key, or with no key the adventure's own."""

    key: str = ""
    part: Part = "steps"


def added(adventure: Adventure, step: AdventureStep, holder: Holder) -> Adventure:
    """At the end of that list."""
    return _inserted(adventure, step, holder, len(_steps_in(adventure, holder)))


def replaced(adventure: Adventure, key: str, *steps: AdventureStep) -> Adventure:
    """With no steps in its place, it is removed."""
    holder, place = holder_of(adventure, key)
    old = _steps_in(adventure, holder)
    return _with_steps(adventure, holder, (*old[:place], *steps, *old[place + 1 :]))


def removed(adventure: Adventure, key: str) -> Adventure:
    """A step, a way or the reaction with this event. The last of the other ways takes over a way's share."""
    if len(reactions := [one for one in adventure.reactions if one.others.key != key]) < len(adventure.reactions):
        return structs.replace(adventure, reactions=tuple(reactions))
    holder, without = holder_of(adventure, key)[0], replaced(adventure, key)
    ways = _steps_in(without, holder) if holder.part == "one_of" else ()
    if ways and all(way.chance is not None for way in ways):
        return replaced(without, ways[-1].key, structs.replace(ways[-1], chance=None))
    return without


def doubled(adventure: Adventure, key: str) -> Adventure:
    """A way splits its share with its copy."""
    step = adventure.step(key)
    if step.chance and is_way(adventure, key):
        step = structs.replace(step, chance=step.chance / 2)
    return replaced(adventure, key, step, _with_new_keys(step))


def nudged(adventure: Adventure, key: str, *, later: bool) -> Adventure:
    """One place on or back, as the page lists them. That can take a step into a group, a way or an `else`, or out."""
    step, (holder, place) = adventure.step(key), holder_of(adventure, key)
    without = replaced(adventure, key)
    if holder.part == "one_of":
        places = [(holder, number) for number in range(len(_steps_in(adventure, holder)))]
    else:
        places = list(_places(without.steps, Holder()))
    wanted = places.index((holder, place)) + (1 if later else -1)
    return _inserted(without, step, *places[wanted]) if 0 <= wanted < len(places) else adventure


def put_beside(adventure: Adventure, key: str, other: str, *, later: bool) -> Adventure:
    if not _can_move(adventure, key, other, among_ways=is_way(adventure, other)):
        return adventure
    without = replaced(adventure, key)
    holder, place = holder_of(without, other)
    return _inserted(without, adventure.step(key), holder, place + 1 if later else place)


def put_into(adventure: Adventure, key: str, holder: Holder) -> Adventure:
    if not _can_move(adventure, key, holder.key, among_ways=holder.part == "one_of"):
        return adventure
    return added(replaced(adventure, key), adventure.step(key), holder)


def with_reaction(adventure: Adventure, reaction: Reaction) -> Adventure:
    """In place of the one whose event has the same key, or else after the others."""
    reactions = {one.others.key: one for one in (*adventure.reactions, reaction)}
    return structs.replace(adventure, reactions=tuple(reactions.values()))


def with_keys_of(old: Adventure, new: Adventure) -> Adventure:
    """Each step of `new` takes the key of the step of `old` that has the same title, as the nth takes the nth's."""
    keys = defaultdict[tuple[str, bool], deque[str]](deque)
    for step in old.every_step():
        keys[str(step), step.is_event].append(step.key)
    taken = {step.key: alike.popleft() for step in new.every_step() if (alike := keys[str(step), step.is_event])}
    return with_each_step(new, lambda step: structs.replace(step, key=taken.get(step.key, step.key)))


def with_each_step(adventure: Adventure, change: Callable[[AdventureStep], AdventureStep]) -> Adventure:
    """The steps within a step are changed before it is. The events of reactions are changed too."""

    def changed(step: AdventureStep) -> AdventureStep:
        return change(structs.replace(step, **{part: tuple(map(changed, getattr(step, part))) for part in PARTS}))

    reactions = tuple(Reaction(one.reached, changed(one.others)) for one in adventure.reactions)
    return structs.replace(adventure, steps=tuple(map(changed, adventure.steps)), reactions=reactions)


def with_character_renamed(adventure: Adventure, old: str, new: str) -> Adventure:
    def name(one: str) -> str:
        return new if one == old else one

    def test(one: PartyTest | None) -> PartyTest | None:
        return structs.replace(one, by=new) if one and one.by == old else one

    def step(one: AdventureStep) -> AdventureStep:
        return structs.replace(
            one,
            who=one.who if isinstance(one.who, Pick) else tuple(map(name, one.who)),
            exceptions={name(whose): own for whose, own in one.exceptions.items()},
            test=test(one.test),
        )

    return structs.replace(with_each_step(adventure, step), end_when=test(adventure.end_when))


def holder_of(adventure: Adventure, key: str) -> tuple[Holder, int]:
    """The list that a step is in, and its place there."""
    holders = (Holder(step.key, part) for step in as_written(adventure.steps) for part in PARTS if getattr(step, part))
    for holder in (Holder(), *holders):
        for place, step in enumerate(_steps_in(adventure, holder)):
            if step.key == key:
                return holder, place
    raise OutOfDate("That step is no longer in the adventure.")


def is_way(adventure: Adventure, key: str) -> bool:
    return any(way.key == key for step in as_written(adventure.steps) for way in step.one_of)


def is_for_some(adventure: Adventure, holder: Holder) -> bool:
    """Whether a group around this list of steps has a `who`, which they then follow."""
    if not holder.key:
        return False
    has_who = holder.part != "otherwise" and bool(adventure.step(holder.key).who)
    return has_who or is_for_some(adventure, holder_of(adventure, holder.key)[0])


def _can_move(adventure: Adventure, key: str, to: str, *, among_ways: bool) -> bool:
    """No step goes inside itself. A way stays among ways, as its chance would mean something else outside them."""
    within = (step.key for step in as_written([adventure.step(key)]))
    return to not in within and is_way(adventure, key) == among_ways


def _places(steps: Steps, holder: Holder) -> Iterator[tuple[Holder, int]]:
    """Everywhere that a step can go, from top to bottom."""
    for place, step in enumerate(steps):
        if holder.part != "one_of":
            yield holder, place
        if step.one_of:
            yield from _places(step.one_of, Holder(step.key, "one_of"))
        elif step.is_group:
            yield from _places(step.steps, Holder(step.key))
        if step.test or (step.chance is not None and holder.part != "one_of"):
            yield from _places(step.otherwise, Holder(step.key, "otherwise"))
    if holder.part != "one_of":
        yield holder, len(steps)


def _steps_in(adventure: Adventure, holder: Holder) -> Steps:
    steps: Steps = getattr(adventure.step(holder.key), holder.part) if holder.key else adventure.steps
    return steps


def _with_steps(adventure: Adventure, holder: Holder, steps: Iterable[AdventureStep]) -> Adventure:
    if not holder.key:
        return structs.replace(adventure, steps=tuple(steps))
    changed = structs.replace(adventure.step(holder.key), **{holder.part: tuple(steps)})
    return with_each_step(adventure, lambda step: changed if step.key == holder.key else step)


def _inserted(adventure: Adventure, step: AdventureStep, holder: Holder, place: int) -> Adventure:
    old = _steps_in(adventure, holder)
    return _with_steps(adventure, holder, (*old[:place], step, *old[place:]))


def _with_new_keys(step: AdventureStep) -> AdventureStep:
    parts = {part: tuple(map(_with_new_keys, getattr(step, part))) for part in PARTS}
    return structs.replace(step, key=new_key(), **parts)
