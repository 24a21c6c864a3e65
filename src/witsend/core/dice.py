"""Dice: what they can show, how a real roll of them is typed, and the chance of each total."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import comb, prod

from msgspec import Struct, structs

from witsend.core.errors import InvalidInput, quoted
from witsend.core.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES
from witsend.core.names import plain_text

_NUMBERS = re.compile(r"\d{1,9}(?:(?: ?(?:[+,;/&]|and) ?| )\d{1,9})*", re.ASCII)


class Dice(Struct, frozen=True, omit_defaults=True):
    """Dice to roll. Their *total* is what they show, and their *value* is that total multiplied and added to.

    No dice at all is a plain number.
    """

    count: int
    sides: int = 6
    add: int = 0
    highest: bool = False
    """Only the best die counts."""
    times: int = 1
    others: tuple[int, ...] = ()
    """The sides of each die of another size, such as the d4 of 1d6+1d4."""
    digits: bool = False
    """Each die is a digit, as in d66."""
    hits: tuple[int, int] | None = None
    """For a pool: the total is the number of dice that show from this face to that one."""

    def __str__(self) -> str:
        if not self.count:
            return str(self.add)
        if self.hits:
            return f"{self._thrown}, counting {self._faces_counted}"
        thrown = f"highest of {self._thrown}" if self.highest and self.count > 1 else self._thrown
        if abs(self.times) != 1:
            thrown = f"({thrown})x{abs(self.times)}" if self.others else f"{thrown}x{abs(self.times)}"
        elif self.times < 0 and self.others:
            thrown = f"({thrown})"
        return f"{self.add}-{thrown}" if self.times < 0 else f"{thrown}{f'{self.add:+}' if self.add else ''}"

    @property
    def what_to_roll(self) -> str:
        """Words that can follow 'Roll'."""
        if self.hits:
            faces_or_count = f"{self._thrown} and give the faces, or the number of {self._faces_counted}"
            return faces_or_count if self.count > 1 else self._thrown
        if self.digits:
            return f"{self._thrown} (one die for the tens, one for the units)"
        thrown = f"{self._thrown} and take the highest" if self.highest and self.count > 1 else self._thrown
        if self.times != 1:
            return f"{thrown} (the rest of {self} is worked out for you)"
        return f"{thrown} (the {self.add:+} is added for you)" if self.add else thrown

    @property
    def plain(self) -> bool:
        """Whether these are like dice that are summed, with at most something to add."""
        return self == Dice(self.count, self.sides, self.add)

    @property
    def each_die(self) -> tuple[int, ...]:
        """The sides of each."""
        return (self.sides,) * self.count + self.others

    @property
    def totals(self) -> Sequence[int]:
        """What the dice can show, in order."""
        if self.digits:
            return [10 * tens + units for tens in range(1, self.sides + 1) for units in range(1, self.sides + 1)]
        if self.hits:
            return range(self.count + 1)
        return range(1, self.sides + 1) if self.highest else range(len(self.each_die), sum(self.each_die) + 1)

    @property
    def least(self) -> int:
        return self.value(self.totals[0 if self.times > 0 else -1])

    @property
    def most(self) -> int:
        return self.value(self.totals[-1 if self.times > 0 else 0])

    def value(self, total: int) -> int:
        return total * self.times + self.add

    def total_of(self, faces: tuple[int, ...]) -> int:
        if self.digits:
            return 10 * faces[0] + faces[1]
        if self.hits:
            return sum(self.hits[0] <= face <= self.hits[1] for face in faces)
        return max(faces) if self.highest else sum(faces)

    def show(self, total: int, faces: tuple[int, ...]) -> str:
        """A roll, with its faces if they say more: '11 (6+5)'."""
        if not faces or faces == (total,):
            return str(total)
        return f"{total} ({(', ' if self.highest or self.digits or self.hits else '+').join(map(str, faces))})"

    def read(self, typed: str | int) -> tuple[int, tuple[int, ...]]:
        """The total and the faces of one real roll, typed as its total (11) or its faces (6 5, or 6,5, or 6+5)."""
        text = plain_text(str(typed)).strip(" ,;")
        if not _NUMBERS.fullmatch(text):
            raise InvalidInput(f"{quoted(typed)} is not a roll. {self._how_to_type}")
        numbers = re.findall(r"\d+", text)
        if self.each_die == (100,) and not self.hits:
            numbers = _percentile(numbers)
        if len(numbers) == 1 and len(self.each_die) > 1:
            if (total := int(numbers[0])) not in self.totals:
                raise InvalidInput(f"{text} cannot be rolled on {self}. {self._how_to_type}")
            return total, ()
        if not (faces := self._faces(list(map(int, numbers)))):
            fault = "cannot be rolled on" if len(numbers) == 1 else "is not one roll of"
            raise InvalidInput(f"{text if len(numbers) == 1 else quoted(text)} {fault} {self}. {self._how_to_type}")
        return self.total_of(faces), faces if len(faces) > 1 or self.hits else ()

    def _faces(self, numbers: list[int]) -> tuple[int, ...]:
        """The numbers, if these dice can show them in any order. A d10 has 0 printed on it for 10."""
        faces = tuple(10 if number == 0 and 10 in self.each_die else number for number in numbers)
        if len(faces) != len(self.each_die):
            return ()
        pairs = zip(sorted(faces), sorted(self.each_die), strict=True)
        return faces if all(1 <= face <= sides for face, sides in pairs) else ()

    @property
    def _thrown(self) -> str:
        if self.digits:
            return f"d{self.sides}{self.sides}"
        return "+".join(f"{count}d{sides}" for sides, count in Counter(self.each_die).items())

    @property
    def _faces_counted(self) -> str:
        low, high = self.hits or (1, self.sides)
        return f"{low}s" if low == high else f"{low}s {'and' if high == low + 1 else 'to'} {high}s"

    @property
    def _how_to_type(self) -> str:
        count, span = len(self.each_die), f"{self.totals[0]} to {self.totals[-1]}"
        if count == 1:
            return f"The die alone shows 1 to {self.sides}."
        if self.hits:
            return f"Give the {count} faces, or the number of {self._faces_counted}."
        return f"The dice alone show {span}. Give that, or the {count} faces."


D3, D6, D20, D100, THREE_D6 = Dice(1, 3), Dice(1), Dice(1, 20), Dice(1, 100), Dice(3)


def _percentile(numbers: list[str]) -> list[str]:
    """Two ten-sided dice as the one number that they make. They are left as they are if they make none."""
    if len(numbers) == 2:
        tens, units = sorted(numbers, key=len, reverse=True)
        if re.fullmatch(r"\d0?", tens) and len(units) == 1:
            numbers = [tens[0] + units]
    return ["100"] if numbers in (["00"], ["000"]) else numbers


@lru_cache(maxsize=256)
def chances(dice: Dice) -> tuple[tuple[int, float], ...]:
    """Each total that the dice can show, with its chance."""
    if dice.highest:
        ways = {top: top**dice.count - (top - 1) ** dice.count for top in dice.totals}
    elif dice.digits:
        ways = dict.fromkeys(dice.totals, 1)
    elif dice.hits:
        hit = dice.hits[1] - dice.hits[0] + 1
        miss = dice.sides - hit
        ways = {hits: comb(dice.count, hits) * hit**hits * miss ** (dice.count - hits) for hits in dice.totals}
    else:
        ways = _ways_to_sum(dice.each_die)
    every_way = prod(dice.each_die)
    return tuple((total, count / every_way) for total, count in ways.items() if count)


def _ways_to_sum(each_die: tuple[int, ...]) -> dict[int, int]:
    ways, most = Counter({0: 1}), 0
    for rolled, sides in enumerate(each_die, 1):
        # A running sum over the last `sides` totals, so 100d100 is quick too.
        fewer, ways, window, most = ways, Counter(), 0, most + sides
        for total in range(rolled, most + 1):
            window += fewer[total - 1] - fewer[total - 1 - sides]
            ways[total] = window
    return ways


# The letter for a die is d in English, W in German, T in Scandinavia, and K or its Cyrillic twin further east.
DIE_LETTERS = "dwtk\u043a\u0434"
_TERM = re.compile(rf"([+-])(?:(\d{{0,9}})[{DIE_LETTERS}](\d{{0,9}}|%)|(\d{{1,9}}))(?=[+-]|$)", re.ASCII)
_MULTIPLIED = (
    re.compile(r"(?:(?P<add>\d{1,9})(?P<sign>[+-]))?\((?P<sum>[^()]+)\)(?:x(?P<times>\d{1,9}))?", re.ASCII),
    re.compile(r"\((?P<sum>[^()]+)\)x(?P<times>\d{1,9})(?P<add>[+-]\d{1,9})", re.ASCII),
    re.compile(r"(?:(?P<add>\d{1,9})(?P<sign>[+-]))?(?P<sum>[^-+x]+)x(?P<times>\d{1,9})", re.ASCII),
    re.compile(r"(?P<sum>[^-+x]+)x(?P<times>\d{1,9})(?P<add>[+-]\d{1,9})", re.ASCII),
    re.compile(r"(?P<sum>[^-+x]+[+-]\d{1,9})x(?P<times>\d{1,9})", re.ASCII),  # GURPS: 2d+1x2 doubles it all
    re.compile(r"(?P<times>\d{1,9})x(?:\((?=.*\)$))?(?P<sum>(?<=\()[^()]+|[^-+()]+)\)?", re.ASCII),
)


@lru_cache(maxsize=1024)
def parse_dice(written: str | int) -> Dice:
    """Read `3d6`, `d20`, `2d+1`, `1+1d4`, `3dx2`, `1d6+1d4`, `d%`, `d66`, `1W6` or a plain number."""
    text = re.sub(r"(?<!\d) | (?!\d)", "", plain_text(str(written)).lower()).replace("*", "x")
    match = next(filter(None, (form.fullmatch(text) for form in _MULTIPLIED)), None)
    parts = {name: part for name, part in match.groupdict().items() if part} if match else {"sum": text}
    summed = _sum_of(parts["sum"], written)
    times = int(parts.get("times", 1)) * (-1 if parts.get("sign") == "-" else 1)
    dice = structs.replace(summed, times=summed.times * times, add=summed.add * times + int(parts.get("add", 0)))
    if not dice.count or not dice.times:
        dice = Dice(0, add=dice.add)
    if dice.most < 0 and (not dice.count or dice.times < 0):
        raise _not_dice(written)
    if abs(dice.add) > MAX_NUMBER or abs(dice.times) * dice.totals[-1] > MAX_NUMBER:
        raise InvalidInput(f"{quoted(written)}: a number can be at most {MAX_NUMBER:,}.")
    return dice


def _sum_of(text: str, written: str | int) -> Dice:
    signed = text if text.startswith(("+", "-")) else f"+{text}"
    if _TERM.sub("", signed):
        raise _not_dice(written)
    each_die: list[int] = []
    add, signs = 0, set()
    for sign, count, sides, number in _TERM.findall(signed):
        if number:
            add += int(sign + number)
            continue
        if not count and not sides:
            raise _not_dice(written)
        count, sides = int(count or 1), 100 if sides in ("%", "00") else int(sides or 6)
        if not (1 <= count <= MAX_DICE - len(each_die) and 2 <= sides <= MAX_SIDES):
            raise InvalidInput(f"{quoted(written)}: a roll is 1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides.")
        each_die += [sides] * count
        signs.add(sign)
    if len(signs) > 1:
        raise InvalidInput(f"{quoted(written)}: dice can be added to other dice, but not taken from them.")
    if not each_die:
        return Dice(0, add=add)
    times, first = -1 if "-" in signs else 1, each_die[0]
    if each_die == [66]:
        return Dice(2, add=add, times=times, digits=True)
    others = sorted((sides for sides in each_die if sides != first), reverse=True)
    return Dice(each_die.count(first), first, add, times=times, others=tuple(others))


def _not_dice(written: str | int) -> InvalidInput:
    return InvalidInput(f"{quoted(written)} is not dice or a number from 0 up. Write it like 3d6, 2d+1 or 7.")
