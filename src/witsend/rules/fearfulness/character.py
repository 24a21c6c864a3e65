"""A character under the Fearfulness rules: the sheet, and what changes in play (F1, F2)."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from witsend.core import steps
from witsend.core.errors import InvalidInput
from witsend.core.fields import About, Declared
from witsend.core.game_time import MINUTE, parse_duration
from witsend.core.turn import Turn
from witsend.rules.gurps.mind import GurpsMind
from witsend.rules.gurps.sheet import MAX_SCORE, GurpsSheet

UNPLAYABLE_SANITY = 2


class Sheet(GurpsSheet, frozen=True, kw_only=True):
    """A GURPS character who may meet cosmic horror."""

    trait_fields: ClassVar[Mapping[str, str]] = {
        "Cosmic Fearlessness": "cosmic_fearlessness={level}",
        **GurpsSheet.trait_fields,
    }

    cosmic_fearlessness: Annotated[int, About("Levels of Cosmic Fearlessness", 0, MAX_SCORE, common=True)] = 0
    mythos: Annotated[
        int | None, About("Cthulhu Mythos skill, only if points were spent on it", 0, MAX_SCORE, common=True)
    ] = None
    bought_off: Annotated[int, About("Levels of the Fearfulness disadvantage bought off in play", 0, MAX_SCORE)] = 0

    @property
    def disadvantage(self) -> int:
        """The levels of Fearfulness that the character still has."""
        return max(0, self.fearfulness - self.bought_off)

    @property
    def breaking_point(self) -> int:
        """The counter at which the character is unplayable."""
        return self.iq - UNPLAYABLE_SANITY


class Options(Declared, frozen=True, kw_only=True):
    """The numbers of the spiral of fear."""

    free_margin: Annotated[int, About("A check can fail by this much and not raise the counter (F6)", 0, 20)] = 3
    downtime_period: Annotated[str, About("The downtime that lowers the counter by 1 (F9)", kind="duration")] = (
        "6 months"
    )
    cosmic_cap: Annotated[bool, About("The target of a cosmic check stops at 13, as a normal one does (F5)")] = True

    def validate(self) -> None:
        if parse_duration(self.downtime_period, round_length=1) < MINUTE:
            raise InvalidInput(f"The downtime period must be a minute or more, not {self.downtime_period}.")


class Mind(GurpsMind, frozen=True, kw_only=True):
    fearfulness: int = 0
    temporary: int = 0
    """The part of the counter that ends with the adventure (F12)."""

    def moved_to(self, fearfulness: int, floor: int) -> Self:
        """With the counter here, and no more of it temporary than lies above `floor`: no point comes off twice."""
        return replace(self, fearfulness=fearfulness, temporary=min(self.temporary, max(0, fearfulness - floor)))


FearTurn = Turn[Sheet, Options]
Outcome = steps.Outcome[Mind]
