"""The periods in which rest returns SP (S30, S39), worked out for any length of time in a few steps."""

from msgspec import Struct

from witsend.core.game_time import DAY, HOUR, MONTH, WEEK
from witsend.rules.stability.mind import divided_up
from witsend.rules.stability.sheet import Sheet

_LONGER_PERIODS = (HOUR, DAY, WEEK, MONTH)


class RestPace(Struct, frozen=True, gc=False):
    """How fast and how far rest returns a character's SP, while their LSP stays as it is."""

    sheet: Sheet
    shortest_period: int
    """Ten minutes by the book. Where a house rule makes it longer, no other period is shorter."""
    ceiling: int
    slow_from: int
    """From here up, what is missing was lost in battle and returns no faster than at 0 SP: an hour a point for most."""

    def needs_roll(self, sp: int) -> bool:
        return sp <= -self.sheet.base_sp

    def period_from(self, sp: int) -> tuple[int, int]:
        """The length of a period that begins at `sp`, and the SP at which that stops being so."""
        if sp > 0:
            depth, until = 0, self.ceiling
        else:
            depth, until = (2, sp + 1) if self.needs_roll(sp) else (1, 1)
        if self.slow_from <= sp < self.ceiling:
            return self._period(max(depth, 1)), min(until, self.ceiling)
        return self._period(depth), min(until, self.slow_from)

    def _period(self, depth: int) -> int:
        period = max((self.shortest_period, *_LONGER_PERIODS[: depth + self.sheet.unhinged]))
        return period // 2 if self.sheet.grounded else period

    def through(self, last: int, sp: int, period: int, left: int, by_roll: bool) -> tuple[int, int, int, bool]:
        """Finish the periods that end by the second `last`, stopping short of one that needs a roll.

        `period`, `left` and `by_roll` describe one already under way. Gives the SP, and for the period then under
        way its length, when it ends and whether it needs a roll.
        """
        if not left:
            period = left = self.period_from(sp)[0]
            by_roll = self.needs_roll(sp)
        ends = left
        while ends <= last:
            if sp >= self.ceiling:
                period = self.period_from(sp)[0]
                ends += period * divided_up(last + 1 - ends, period)  # all of these are wasted
            elif by_roll:
                break
            else:
                sp += 1
                period, until = self.period_from(sp)
                more = max(0, min(until - 1 - sp, (last - ends) // period))
                sp, ends = sp + more, ends + (more + 1) * period
            by_roll = self.needs_roll(sp)
        return sp, period, ends, by_roll
