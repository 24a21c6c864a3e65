"""The three ways for the counter to come down (F9, F10, F12)."""

from typing import Annotated

from msgspec.structs import replace

from witsend.core.events import Event, Span
from witsend.core.fields import About
from witsend.core.game_time import MONTH
from witsend.core.house_numbers import note_house_rule
from witsend.core.limits import MAX_YEARS
from witsend.core.steps import Elapse, Step
from witsend.rules.fearfulness.character import FearTurn, Mind, Outcome


class Downtime(Span, frozen=True, kw_only=True):
    """Quiet life, with no adventure or hardship. Every 6 months of it lowers the counter by 1."""

    rule = "F9"
    common = True
    outlasts_waits = True
    restful = True

    def run(self, turn: FearTurn, mind: Mind) -> Outcome:
        floor, period = turn.sheet.disadvantage, turn.options.downtime_period
        if mind.fearfulness <= floor:
            turn.note("F9", f"Downtime takes the counter no lower than {floor}.")
        else:
            turn.note("F9", f"Each full {period} of downtime lowers the counter by 1, as far as {floor}.")
            note_house_rule(turn, "F9", "downtime_period")
        return self.each_period(turn, mind, turn.seconds(period), Settle())


class Settle(Step, frozen=True):
    rule = "F9"

    def run(self, turn: FearTurn, mind: Mind) -> Outcome:
        floor = turn.sheet.disadvantage
        return Outcome(mind.moved_to(mind.fearfulness - 1, floor) if mind.fearfulness > floor else mind)


class Treatment(Event, frozen=True, kw_only=True):
    """Time in therapy, in meditation or on holiday: 1 off the counter each month, for a character point."""

    rule = "F10"
    common = True
    takes_time = True
    keeps_progress = ("downtime",)

    months: Annotated[int, About("How many months it goes on", 1, 12 * MAX_YEARS, common=True)] = 1

    def time_taken(self, turn: FearTurn, mind: Mind) -> int:
        return self.months * MONTH

    def run(self, turn: FearTurn, mind: Mind) -> Outcome:
        months_pass = (Elapse(self.time_taken(turn, mind)),)
        points = min(self.months, mind.fearfulness)
        if points <= 0:
            turn.note("F10", "There is nothing to treat, so no character points are spent.")
            return Outcome(mind, months_pass)
        turn.note("F10", f"Each month that helps costs a character point: {points} in all.")
        turn.tally("points_spent", points)
        return Outcome(mind.moved_to(mind.fearfulness - points, floor=0), months_pass)


class EndAdventure(Event, frozen=True, kw_only=True):
    """The adventure is over: take back every rise that came from a temporary fright."""

    rule = "F12"

    def run(self, turn: FearTurn, mind: Mind) -> Outcome:
        turn.note("F12", "The temporary fear lifts." if mind.temporary else "None of the counter was temporary.")
        return Outcome(without_temporary(mind))


def without_temporary(mind: Mind) -> Mind:
    return replace(mind, fearfulness=mind.fearfulness - mind.temporary, temporary=0)
