"""Dice as people write them, and the chance of each total."""

import re
from collections import Counter
from functools import lru_cache

from msgspec import Struct

from witsend.core.errors import InvalidInput, quoted
from witsend.core.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES

_DICE = re.compile(r"(?P<count>\d{0,9})d(?P<sides>\d{0,9})(?P<add>[+-]\d{1,9})?|\+?(?P<flat>\d{1,9})", re.ASCII)
_FACES = re.compile(r"\d{1,9}(\+\d{1,9})*", re.ASCII)


class Dice(Struct, frozen=True, omit_defaults=True):
    """Dice to roll, and what to add. With `highest`, only the best die counts. No dice at all is a plain number."""

    count: int
    sides: int = 6
    add: int = 0
    highest: bool = False

    def __str__(self) -> str:
        if not self.count:
            return str(self.add)
        best = "highest of " if self.highest and self.count > 1 else ""
        return f"{best}{self.count}d{self.sides}{f'{self.add:+}' if self.add else ''}"

    @property
    def totals(self) -> range:
        """What the dice can show, before `add`."""
        counted = 1 if self.highest else self.count
        return range(counted, counted * self.sides + 1)

    def total_of(self, faces: tuple[int, ...]) -> int:
        return max(faces) if self.highest else sum(faces)

    def read(self, typed: str | int) -> tuple[int, tuple[int, ...]]:
        """The total and the faces of a real roll, typed as a total (12) or as faces (4+5+3)."""
        text = _squeezed(str(typed))
        if not _FACES.fullmatch(text):
            raise InvalidInput(f"{quoted(typed)} is not a roll. Give the total, such as 12, or the faces: 4+5+3.")
        numbers = tuple(map(int, text.split("+")))
        if len(numbers) == 1:
            if numbers[0] not in self.totals:
                raise InvalidInput(
                    f"{text} cannot be rolled on {self}. The dice alone show {self.totals[0]} to {self.totals[-1]}."
                )
            return numbers[0], ()
        if len(numbers) != self.count or not all(1 <= face <= self.sides for face in numbers):
            raise InvalidInput(f"{quoted(text)} is not a roll of {self}: give {self.count} of 1 to {self.sides}.")
        return self.total_of(numbers), numbers


D3, D6, D20, THREE_D6 = Dice(1, 3), Dice(1), Dice(1, 20), Dice(3)


@lru_cache(maxsize=1024)
def parse_dice(written: str | int) -> Dice:
    """Read `3d6`, `d20`, the GURPS forms `3d` and `2d+1`, or a plain number."""
    match = _DICE.fullmatch(_squeezed(str(written)))
    if not match or not (match["flat"] or match["count"] or match["sides"]):
        raise InvalidInput(f"{quoted(written)} is not dice or a number from 0 up. Write it like 3d6, 2d+1 or 7.")
    if match["flat"]:
        dice = Dice(0, add=int(match["flat"]))
    else:
        dice = Dice(int(match["count"] or 1), int(match["sides"] or 6), int(match["add"] or 0))
        if not (1 <= dice.count <= MAX_DICE and 2 <= dice.sides <= MAX_SIDES):
            raise InvalidInput(f"{quoted(written)}: a roll is 1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides.")
    if abs(dice.add) > MAX_NUMBER:
        raise InvalidInput(f"{quoted(written)}: a number can be at most {MAX_NUMBER:,}.")
    return dice


@lru_cache(maxsize=256)
def chances(dice: Dice) -> tuple[tuple[int, float], ...]:
    """Each total that the dice can show, before `add`, with its chance."""
    if dice.highest:
        ways = {top: top**dice.count - (top - 1) ** dice.count for top in dice.totals}
    else:
        ways = Counter({0: 1})
        for rolled in range(1, dice.count + 1):
            # A running sum over the last `sides` totals, so 100d100 is quick too.
            fewer, ways, window = ways, Counter(), 0
            for total in range(rolled, rolled * dice.sides + 1):
                window += fewer[total - 1] - fewer[total - 1 - dice.sides]
                ways[total] = window
    every_way = dice.sides**dice.count
    return tuple((total, count / every_way) for total, count in ways.items())


def _squeezed(text: str) -> str:
    # Spaces around a sign mean nothing, and text pasted from a book has typographic minus signs.
    return re.sub(r" ?([+-]) ?", r"\1", re.sub("[\u2212\u2013]", "-", " ".join(text.lower().split())))
