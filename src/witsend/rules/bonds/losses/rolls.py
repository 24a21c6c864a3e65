"""The d100 roll, and the SAN roll that is its commonest use (B2, B12)."""

from typing import Annotated, Literal

from witsend.core.dice import Dice
from witsend.core.facts import Checked, Modifier, Target
from witsend.core.fields import About
from witsend.rules.bonds.character.mind import Mind
from witsend.rules.bonds.character.sheet import Turn

D4, D100 = Dice(1, 4), Dice(1, 100)

Result = Literal["fumble", "failure", "success", "critical"]
SUCCESSES = ("success", "critical")
FreeModifier = Annotated[int, About("Added to the number to roll under, such as -20", -100, 100)]


def judge(rolled: int, target: int) -> Result:
    if rolled in (1, 100):
        return "critical" if rolled == 1 else "fumble"
    matching_digits = rolled % 11 == 0
    if rolled <= target:
        return "critical" if matching_digits else "success"
    return "fumble" if matching_digits else "failure"


def percentile_roll(turn: Turn, rule: str, purpose: str, target: Target) -> Result:
    """Roll d100 against the target, and tell the verdict."""
    result = turn.roll_judged(purpose, D100, target, judge)
    turn.tell(Checked(rule, purpose, target, result in SUCCESSES, critical=result in ("critical", "fumble")))
    return result


def san_roll(turn: Turn, mind: Mind, rule: str, purpose: str, *modifiers: Modifier) -> Result:
    if mind.wp <= 0:
        turn.note("B12", f"With no WP left, the {purpose} fails without dice.")
        return "failure"
    return percentile_roll(turn, rule, purpose, Target("SAN", mind.san).plus(*modifiers))
