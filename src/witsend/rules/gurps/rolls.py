"""Success rolls, Quick Contests and Time Spent (G1-G3, G5)."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from msgspec import Struct, structs

from witsend.core.dice import THREE_D6
from witsend.core.facts import Checked, Modifier, Target
from witsend.core.turn import Turn

ANY_ROLL_FAILS_ON = 17
_LONGER_TIMES = (2, 4, 8, 15, 30)


class Verdict(Struct, frozen=True):
    succeeded: bool
    margin: int
    """Of success or of failure, and never negative."""
    critical: bool
    remark: str = ""

    @property
    def critical_failure(self) -> bool:
        return self.critical and not self.succeeded


@lru_cache(maxsize=4096)
def judge(rolled: int, target: int, fails_on: int = ANY_ROLL_FAILS_ON) -> Verdict:
    """G1 and G2. A roll of `fails_on` or more fails whatever the target."""
    if rolled <= 4 or (rolled <= target and rolled < fails_on):
        critical = rolled <= 4 or (rolled <= 6 and target >= rolled + 10)
        return Verdict(True, max(0, target - rolled), critical, "3 and 4 always succeed" if rolled > target else "")
    critical = rolled == 18 or (rolled == 17 and target <= 15) or rolled >= target + 10
    remark = f"{fails_on} or more always fails" if rolled <= target else ""
    return Verdict(False, max(1, rolled - target), critical, remark)


@cache  # the odds know a judge by its identity
def _judge_failing_on(fails_on: int) -> Callable[[int, int], Verdict]:
    return partial(judge, fails_on=fails_on)


def success_roll(
    turn: Turn[Any, Any], rule: str, purpose: str, target: Target, fails_on: int = ANY_ROLL_FAILS_ON
) -> Verdict:
    """Roll 3d6 against the target, and tell the verdict."""
    if fails_on <= target.total:
        target = structs.replace(target, fails_on=fails_on)
    verdict = turn.roll_judged(purpose, THREE_D6, target, _judge_failing_on(fails_on))
    turn.tell(Checked(rule, purpose, target, verdict.succeeded, verdict.margin, verdict.critical, (), verdict.remark))
    return verdict


def wins_contest(one: Verdict, other: Verdict) -> bool:
    """Whether the first beats the second in a Quick Contest (G3). In a tie neither does."""
    if one.succeeded != other.succeeded:
        return one.succeeded
    return one.margin > other.margin if one.succeeded else one.margin < other.margin


def time_spent(taken: int, usual: int) -> Modifier:
    """For a task that usually takes `usual` seconds (G5)."""
    if taken >= usual:
        return Modifier(bisect_right(_LONGER_TIMES, taken // usual), "extra time")
    return Modifier(-(10 * (usual - taken) // usual), "haste")
