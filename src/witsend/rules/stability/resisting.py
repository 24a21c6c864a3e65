"""Resist rolls (S8, S9), and the fields that every event with one takes."""

from witsend.core.events import Event, Span
from witsend.core.facts import Modifier, Target
from witsend.rules.gurps.rolls import Verdict, success_roll
from witsend.rules.gurps.scene import Charging, Danger, FreeModifier, Monster, SwornFoe, trait_modifiers
from witsend.rules.stability.mind import divided_up
from witsend.rules.stability.sheet import Sheet, Turn

ALWAYS_FAILS = 14
UNFAZEABLE_BONUS = 8


class Trial(Event, frozen=True, kw_only=True):
    """A moment that can call for a resist roll."""

    modifier: FreeModifier = 0
    danger: Danger = False
    charging: Charging = False
    sworn_foe: SwornFoe = False
    monster: Monster = False


class LongTrial(Span, frozen=True, kw_only=True):
    """A stretch of time that can call for resist rolls. A struct has one line of descent, hence the same fields."""

    modifier: FreeModifier = 0
    danger: Danger = False
    charging: Charging = False
    sworn_foe: SwornFoe = False
    monster: Monster = False


def will(sheet: Sheet) -> Target:
    """What a character resists and recovers with (S37)."""
    return Target("Will", sheet.will) if sheet.sanity is None else Target("Sanity", sheet.sanity)


def resistance(sheet: Sheet) -> Modifier:
    resistant = UNFAZEABLE_BONUS if sheet.resistant == "immune" else sheet.resistant
    if sheet.unfazeable and resistant < UNFAZEABLE_BONUS:
        return Modifier(UNFAZEABLE_BONUS, "Unfazeable")
    return Modifier(resistant, "Resistant to Mental Stress")


def nerve(sheet: Sheet, *, against_fear: bool = False) -> tuple[Modifier, ...]:
    """The traits that count in every resist roll (S9), two of them for more against fear (S16)."""
    fearlessness = (
        Modifier(sheet.fearlessness, "Fearlessness")
        if against_fear
        else Modifier(divided_up(sheet.fearlessness, 2), "half of Fearlessness")
    )
    return (
        fearlessness,
        Modifier(-(sheet.fearfulness // 2), "half of Fearfulness"),
        Modifier(sheet.combat_reflexes * (2 if against_fear else 1), "Combat Reflexes"),
        Modifier(-sheet.combat_paralysis, "Combat Paralysis"),
        resistance(sheet),
    )


def resist_target(sheet: Sheet, event: Trial | LongTrial, base: Target | None = None) -> Target:
    """Will, or what stands in for it, with S9 and the event's own modifier."""
    return (base or will(sheet)).plus(
        *nerve(sheet), *trait_modifiers(sheet, event), Modifier(event.modifier, "modifier")
    )


def resist_roll(turn: Turn, rule: str, purpose: str, target: Target) -> Verdict:
    return success_roll(turn, rule, purpose, target, fails_on=ALWAYS_FAILS)


def shrugs_off(turn: Turn) -> bool:
    """Whether the character is immune to whatever allows a resist roll (S9). If so, that is told."""
    if turn.sheet.immune:
        turn.note("S9", "Immune to mental stress: no roll and no loss.")
    return turn.sheet.immune


def resists(turn: Turn, rule: str, purpose: str, target: Target) -> bool:
    """For a resist roll whose margin does not matter."""
    return turn.sheet.immune or resist_roll(turn, rule, purpose, target).succeeded
