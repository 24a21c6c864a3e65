"""What later rolls depend on, and the scores that follow from it (B1, B10, B17)."""

from typing import Literal, Self

from msgspec.structs import replace

from witsend.core import steps
from witsend.rules.bonds.character.bonds import Bonds
from witsend.rules.bonds.character.sheet import MAX_SAN, Sheet

Source = Literal["violence", "helplessness", "unnatural"]
ADAPTABLE: tuple[Source, ...] = ("violence", "helplessness")

DISORDER = "disorder"
"""The source of the conditions that are disorders."""


class Mind(steps.Mind, frozen=True, kw_only=True, omit_defaults=True):
    san: int
    wp: int
    breaking_point: int
    bonds: Bonds = Bonds()
    violence_marks: int = 0
    helplessness_marks: int = 0
    cha_lost: int = 0
    """What was rolled on adapting to violence, and 0 until then. A sheet that says "adapted" has it taken off."""
    pow_lost: int = 0
    """The same for helplessness."""
    unnatural_gained: int = 0
    restless: bool = False
    """The next sleep needs a SAN roll (B13)."""
    in_remission: tuple[str, ...] = ()
    """Of the disorders on the sheet. Those gained in play are in the record, where they can be named."""

    def marks(self, source: Source) -> int:
        return self.violence_marks if source == "violence" else self.helplessness_marks

    def with_marks(self, source: Source, marks: int) -> Self:
        return replace(self, violence_marks=marks) if source == "violence" else replace(self, helplessness_marks=marks)


Outcome = steps.Outcome[Mind]


def power(sheet: Sheet, mind: Mind) -> int:
    """POW as it is now, which is also the cap on WP."""
    return sheet.pow if sheet.adapted_to_helplessness else max(1, sheet.pow - mind.pow_lost)


def charisma(sheet: Sheet, mind: Mind) -> int:
    return sheet.cha if sheet.adapted_to_violence else max(1, sheet.cha - mind.cha_lost)


def unnatural_skill(sheet: Sheet, mind: Mind) -> int:
    return min(sheet.unnatural + mind.unnatural_gained, MAX_SAN)


def most_san(sheet: Sheet, mind: Mind) -> int:
    return MAX_SAN - unnatural_skill(sheet, mind)


def starting_san(sheet: Sheet) -> int:
    return min(5 * sheet.pow, MAX_SAN - sheet.unnatural)


def is_adapted(sheet: Sheet, mind: Mind, source: Source) -> bool:
    if source == "violence":
        return sheet.adapted_to_violence or mind.cha_lost > 0
    return source == "helplessness" and (sheet.adapted_to_helplessness or mind.pow_lost > 0)


def listed_disorders(sheet: Sheet, mind: Mind) -> list[str]:
    """Those on the sheet that are not in remission."""
    return [disorder for disorder in sheet.disorders if disorder not in mind.in_remission]
