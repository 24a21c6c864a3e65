"""Regaining WP by sleep or by a motivation, and SAN as a reward (B13, B15)."""

from typing import Annotated

from msgspec.structs import replace

from witsend.core.dice import D6, parse_dice
from witsend.core.events import Event, QuietDays
from witsend.core.facts import Modifier
from witsend.core.fields import About
from witsend.core.game_time import HOUR
from witsend.core.steps import Elapse, Step
from witsend.rules.bonds.character.mind import Mind, Outcome, most_san, power
from witsend.rules.bonds.character.sheet import Turn
from witsend.rules.bonds.losses.rolls import SUCCESSES, FreeModifier, san_roll

NIGHT = 8 * HOUR


class Sleep(Event, frozen=True, kw_only=True):
    """Sleep for 8 hours and regain 1d6 WP. After insanity or a new disorder, that takes a SAN roll."""

    rule = "B13"
    common = True
    takes_time = True

    modifier: FreeModifier = 0

    def time_taken(self, turn: Turn, mind: Mind) -> int:
        return NIGHT

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (Elapse(NIGHT), Wake(self.modifier)))


class Wake(Step, frozen=True):
    rule = "B13"

    modifier: int = 0
    only_if_needed: bool = False
    """So that weeks of downtime ask for no dice that could change nothing."""

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if mind.restless:
            slept = san_roll(turn, mind, "B13", "SAN roll to sleep", Modifier(self.modifier, "modifier")) in SUCCESSES
            if not slept:
                turn.note("B13", "They lay awake, and regain nothing.")
            return Outcome(replace(mind, restless=False), (self,) if slept else ())
        if self.only_if_needed and mind.wp >= power(turn.sheet, mind):
            return Outcome(mind)
        return Outcome(_with_more_wp(turn, mind, turn.roll("WP regained", D6)))


class MakeRestless(Step, frozen=True):
    """For a forecast with no sleep to come. If everyone is restless, no loss can make that differ again."""

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(replace(mind, restless=True))


class Motivation(Event, frozen=True, kw_only=True):
    """They act on something that they live for, and regain 1 WP."""

    rule = "B13"

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(_with_more_wp(turn, mind, 1))


def _with_more_wp(turn: Turn, mind: Mind, points: int) -> Mind:
    cap = power(turn.sheet, mind)
    if mind.wp + points <= cap:
        return replace(mind, wp=mind.wp + points)
    turn.note("B1", "WP stop at POW.")
    return replace(mind, wp=cap)


class Downtime(QuietDays, frozen=True, kw_only=True):
    """Quiet days, with a sleep in each until their WP are back. SAN returns only in a home scene."""

    rule = "B13"

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return self.each_morning(turn, mind, NIGHT, Wake(only_if_needed=True))


class Reward(Event, frozen=True, kw_only=True):
    """Regain SAN, as for destroying something unnatural."""

    rule = "B15"

    amount: Annotated[str | int, About("How much: a number, or dice such as 1d4", 0, kind="dice", common=True)]

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        points, cap = max(0, turn.roll("SAN regained", parse_dice(self.amount))), most_san(turn.sheet, mind)
        if mind.san + points <= cap:
            return Outcome(replace(mind, san=mind.san + points))
        turn.note("B1", "SAN stops at 99 less the Unnatural skill.")
        return Outcome(replace(mind, san=cap))
