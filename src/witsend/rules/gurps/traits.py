"""Traits and skills, as people write them on a character sheet."""

import re
from functools import lru_cache
from typing import Annotated, Literal, Self

from msgspec import Meta, ValidationError, convert

from witsend.core.errors import InvalidInput, quoted
from witsend.core.fields import Listed
from witsend.core.names import folded, tidy_name

SelfControlNumber = Literal[6, 9, 12, 15, "no roll"]
SELF_CONTROL_NUMBERS: tuple[SelfControlNumber, ...] = (6, 9, 12, 15, "no roll")
_Level = Annotated[int, Meta(ge=0, le=1000)]

_DESTABILIZING = re.compile(r"(?<=.) (two.way )?destabili[sz]ing(?: (\d{1,9}))?( two.way)?$", re.IGNORECASE)
_SELF_CONTROL = re.compile(r" ?\((?:(?:CR|SC):? ?)?(\d{1,9}|no roll)\)", re.IGNORECASE)
_LEVEL = re.compile(r"[ :=]+\+?(\d{1,9})(?=(?: \([^()]*\))?$)")
_SKILL = re.compile(r"(.*[^ :=-])[ :=-]+(\d{1,3})")


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for 'Quirk: Broad-Minded' and 'Broadminded', or 'Compulsive Behavior (Lying)' and 'Compulsive Lying'."""
    return re.sub(r"^(quirk|perk) ?:|/tl\d*|(?<=compulsive )behaviou?r|[\W_]", "", folded(name))


def goes_by(written: str, wanted: str) -> bool:
    """Whether a name on a sheet is the one wanted, which may leave out what follows in brackets or after a colon."""
    key = name_key(wanted)
    if key == "compulsive":
        return name_key(written).startswith(key)
    return any(name_key(written[:end]) == key for end, mark in enumerate(f"{written}(") if mark in "(:")


class Trait(Listed, frozen=True, omit_defaults=True):
    """An advantage, disadvantage or quirk: `Daredevil`, `Magery 2`, `Bad Temper (12) destabilizing 2 two-way`."""

    level: _Level = 0
    self_control: SelfControlNumber | None = None
    destabilizing: _Level = 0
    two_way: bool = False
    """The +0% form of Destabilizing, which also helps when the character gives in."""

    @classmethod
    def parse(cls, text: str) -> Self:
        rest = " ".join(text.split())
        parts: dict[str, object] = {}
        if match := _DESTABILIZING.search(rest):
            parts |= {"destabilizing": int(match[2] or 1), "two_way": bool(match[1] or match[3])}
            rest = rest[: match.start()]
        if match := _SELF_CONTROL.search(rest):
            parts["self_control"] = int(match[1]) if match[1].isdigit() else "no roll"
            rest = rest.replace(match[0], "", 1)
        if match := _LEVEL.search(rest):
            parts["level"] = int(match[1])
            rest = rest[: match.start()] + rest[match.end() :]
        try:
            return convert({"name": tidy_name("trait", rest), **parts}, cls)
        except ValidationError:
            raise InvalidInput(
                f"{quoted(text)} is not a trait. A level follows the name and is at most 1000, as in 'Magery 2'. "
                "Self-control is (6), (9), (12), (15) or (no roll)."
            ) from None

    def __str__(self) -> str:
        level = f" {self.level}" if self.level else ""
        control = f" ({self.self_control})" if self.self_control else ""
        form = " two-way" if self.two_way else ""
        destabilizing = f" destabilizing {self.destabilizing}{form}" if self.destabilizing else ""
        return self.name + level + control + destabilizing

    @property
    def control_number(self) -> SelfControlNumber:
        """For a trait known to take one. 'Cowardice 9' means Cowardice (9), and 12 is the usual number."""
        return self.self_control or next((number for number in SELF_CONTROL_NUMBERS if number == self.level), 12)

    def mentions(self, words: str) -> bool:
        """Whether the name holds these words anywhere, as 'Addiction (Opium; highly addictive)' does 'highly'."""
        return name_key(words) in name_key(self.name)


class Skill(Listed, frozen=True, omit_defaults=True):
    """A skill and its level: `Meditation 14` or `Meditation-14`."""

    level: int

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _SKILL.fullmatch(text.strip())
        if not match:
            raise InvalidInput(f"{quoted(text)} is not a skill. Give its name and level, as in 'Meditation 14'.")
        return cls(tidy_name("skill", match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.name} {self.level}"
