"""Working out whose roll each typed die is."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from witsend.core.errors import InvalidInput, quoted
from witsend.table.state.current import State

Rolls = str | int | Sequence[str | int]
"""Real dice, one roll to an item: `[14, "4+5+3"]`. In one string, commas part the rolls: `"14,4+5+3"`."""
TypedDice = Rolls | Mapping[str, Rolls]
"""Rolls in the order that the rules ask for them, or each character's own: `"Ada=14,Bram=9"` or `{"Ada": 14}`."""

_NAMED_ROLL = re.compile(r"[\s,;]*(?P<name>[^=]+)=\s*(?P<roll>\d(?:[\d+ ]*\d)?)(?=[\s,;]|$)")


class RealDice(Struct, frozen=True):
    in_order: Sequence[str | int] = ()
    """For whichever rolls come up, character by character."""
    by_name: Mapping[str, Sequence[str | int]] = {}
    not_for: frozenset[str] = frozenset()
    """The purposes of rolls that these dice were not thrown for: a monster's."""


NO_DICE = RealDice()


def read_dice(state: State, typed: TypedDice, one_each: Sequence[Sequence[str]]) -> RealDice:
    """As many plain rolls as one of the lists in `one_each` go one to each."""
    by_name: dict[str, list[str | int]] = {}
    for who, rolls in _named(typed):
        by_name.setdefault(state.character(who).name, []).extend(split_rolls(rolls))
    if by_name or isinstance(typed, Mapping):
        return RealDice(by_name=by_name, not_for=state.rules.monster_rolls)
    rolls = split_rolls(typed)
    # Spaces part the faces of one roll, unless there is one number for each character and nothing else.
    spaced = typed.split() if isinstance(typed, str) and re.fullmatch(r"[\d ]+", typed) else rolls
    for party in one_each:
        if len(spaced) == len(party) > 1:
            each = {name: [roll] for name, roll in zip(party, spaced, strict=True)}
            return RealDice(by_name=each, not_for=state.rules.monster_rolls)
    return RealDice(rolls)


def names_in(typed: TypedDice) -> list[str]:
    """As they were typed."""
    return [name for name, _ in _named(typed)]


def split_rolls(rolls: Rolls) -> list[str | int]:
    if isinstance(rolls, str):
        return [roll.strip() for roll in re.split("[,;]", rolls) if roll.strip()]
    return list(rolls) if isinstance(rolls, Sequence) else [rolls]


def _named(typed: TypedDice) -> Iterator[tuple[str, Rolls]]:
    if isinstance(typed, Mapping):
        yield from typed.items()
    elif isinstance(typed, str) and "=" in typed:
        place, text = 0, typed.rstrip(" ,;")
        while place < len(text):
            match = _NAMED_ROLL.match(text, place)
            if not match or re.match(r"[\d+ ]+[,;]", match["name"]):
                raise InvalidInput(
                    f"{quoted(text[place:].lstrip(' ,;'))} does not say whose roll is which. Name every roll, as in "
                    "Ada=14,Bram=9. The same name again gives their next roll."
                )
            yield match["name"].strip(), match["roll"]
            place = match.end()
