"""A roll table as a file has it, before it is checked, and the words that its parts go by."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct

from witsend.core.actions.lengths import parse_lasts
from witsend.core.dice import DIE_LETTERS
from witsend.core.errors import InvalidInput
from witsend.core.names import plain_text

_OTHER_WORDS = {
    "roll": ("range", "rolls", "total", "dice", "die", "dice roll", "die roll"),
    "name": ("result", "title"),
    "text": ("effect", "effects", "description"),
    "topics": ("topic",),
    "lasts": ("duration",),
    "acts_as": ("acts as",),
    "modifier": (),
    "do": (),
}
ROW_KEYS = tuple(_OTHER_WORDS)
_KEYS_BY_WORD = {word: key for key, words in _OTHER_WORDS.items() for word in (key, *words)}
_DICE = rf"(?:\d{{0,3}}[{DIE_LETTERS}](?:\d{{1,3}}|%)|\d{{1,3}}d)"
_DICE_HEADING = re.compile(rf"(?:(?:roll|result) ?\(?)?{_DICE}(?: ?[+ ] ?\d{{1,3}})?\)?(?: (?:roll|result))?")
"""Of a folded heading, in which a minus sign has become a space."""
_DICE_IN_TEXT = re.compile(rf"(?<!\w){_DICE}(?: ?[+-] ?\d{{1,3}})?(?!\w)")
_LASTS_IN_HEADING = re.compile(r"\((?:lasts?|lasting|duration:?) ([^()]*)\)")


class WrittenRow(Struct, frozen=True):
    place: str
    cells: Mapping[str, object]
    """By ROW_KEYS."""
    places: Mapping[str, str] = {}
    """Of single cells, where the file tells them apart."""


class WrittenTable(Struct, frozen=True):
    kind: str
    rows: Sequence[WrittenRow]
    dice: str = ""
    replaces: str = ""
    title: str = ""
    remarks: tuple[str, ...] = ()


def row_key(heading: str) -> str | None:
    """Which part of a row a column holds, by its folded heading. The column of rolls may be headed with its dice."""
    return "roll" if _DICE_HEADING.fullmatch(heading) else _KEYS_BY_WORD.get(heading)


def dice_in(heading: str) -> str:
    """The dice that a heading such as 'Madness (roll 1d6)' names, if any."""
    found = _DICE_IN_TEXT.search(_LASTS_IN_HEADING.sub("", plain_text(heading).lower()))
    return found[0] if found else ""


def lasts_in(heading: str) -> str:
    """How long every row lasts, if a heading says: 'Effect (lasts 1d10 minutes)'."""
    found = _LASTS_IN_HEADING.search(plain_text(heading).lower())
    return found[1] if found and is_a_length(found[1]) else ""


def is_a_length(text: str) -> bool:
    with suppress(InvalidInput):
        parse_lasts(text)
        return True
    return False
