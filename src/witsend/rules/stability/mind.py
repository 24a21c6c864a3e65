"""A character's stability, and what follows from it directly (S1, S6, S10, S11)."""

from typing import Self

from msgspec import structs

from witsend.core import steps
from witsend.core.house_numbers import note_house_rule
from witsend.rules.gurps.mind import GurpsMind
from witsend.rules.stability.sheet import Options, Sheet, Turn

LOST_AT_MULTIPLE = 20
DAYS_OF_WITHDRAWAL = 14


class Mind(GurpsMind, frozen=True, kw_only=True, omit_defaults=True):
    sp: int
    lsp: int
    half_point: bool = False
    """Owed from the last odd blow to someone Very Grounded (S5)."""
    grip_lost: bool = False
    """It counts only at 0 SP or less, where a grip that is not lost is fragile (S12). See `without_grip`."""
    hazards: tuple[tuple[str, int], ...] = ()
    """The SP that wait for each hazard to be mended (S25), sorted."""
    battle_sp: int = 0
    """How many of the missing SP were lost in battle. Counted only with the option that needs it (S39)."""
    clean_days: int = 0
    """Successful withdrawal rolls (S24)."""
    healings: tuple[int, ...] = ()
    """For each recent Psychiatric Healing, the seconds for which it still makes the next one harder (S35)."""
    suppressed: tuple[tuple[str, int | None], ...] = ()
    """Each disadvantage that a healer has suppressed, and the seconds left or None for good (S35), sorted."""

    @property
    def without_grip(self) -> bool:
        """An edit to the sheet can lift SP above 0, and leaves `grip_lost` for the edit that reverses it."""
        return self.grip_lost and self.sp <= 0

    @property
    def suppressed_traits(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.suppressed)

    def aged(self, seconds: int) -> Self:
        mind = super().aged(seconds)
        if self.healings:
            mind = structs.replace(mind, healings=tuple(left - seconds for left in self.healings if left > seconds))
        if self.suppressed:
            lasting = ((name, left) for name, left in self.suppressed if left is None or left > seconds)
            mind = structs.replace(mind, suppressed=tuple((name, left and left - seconds) for name, left in lasting))
        return mind


Outcome = steps.Outcome[Mind]


def lost_at(sheet: Sheet) -> int:
    return -LOST_AT_MULTIPLE * sheet.base_sp


def sp_within_reach(sheet: Sheet, mind: Mind) -> int:
    """The most that SP can recover to: the cap of S1, less what hazards hold back. So other SP return first (S25)."""
    cap = sheet.base_sp - mind.lsp
    return cap - sum(held for _, held in mind.hazards) if mind.hazards else cap


def lsp_to_shed(sheet: Sheet, mind: Mind) -> int:
    return mind.lsp + sheet.grit


def in_shock(sheet: Sheet, mind: Mind) -> bool:
    return 3 * mind.sp < sheet.base_sp if sheet.shock_below is None else mind.sp < sheet.shock_below


def note_shock_rule(turn: Turn, mind: Mind) -> None:
    """Say so if a house rule decides whether this mind is in shock."""
    if turn.sheet.shock_below is not None and (in_shock(turn.sheet, mind) or 3 * mind.sp < turn.sheet.base_sp):
        note_house_rule(turn, "S10", "shock_at")


def penalty_to_roll(turn: Turn, mind: Mind) -> int:
    """The low-SP penalty, for a roll that takes it (S11)."""
    note_shock_rule(turn, mind)
    return low_sp_penalty(turn.sheet, turn.options, mind)


def low_sp_penalty(sheet: Sheet, options: Options, mind: Mind) -> int:
    """S10, or S36. It is 0 or negative."""
    if options.harsh_penalties:
        penalty = mind.sp - sheet.base_sp
    elif mind.sp <= 0:
        penalty = -8 - 2 * (-mind.sp // sheet.base_sp)
    else:
        penalty = -3 if in_shock(sheet, mind) else 0
    return lessened_by_grounded(sheet, penalty)


def lessened_by_grounded(sheet: Sheet, penalty: int) -> int:
    return min(0, penalty + sheet.grounded)


def divided_up(number: int, divisor: int) -> int:
    """Division that rounds up, as most of these rules do."""
    return -(-number // divisor)
