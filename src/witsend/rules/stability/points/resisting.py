"""Resist rolls (S8, S9), and the fields that every event with one takes."""

from functools import lru_cache
from typing import Self, cast

from msgspec import structs

from witsend.core.events import Event, Span
from witsend.core.facts import Modifier, Target
from witsend.core.house_numbers import note_house_rule
from witsend.core.rows.conditions import condition_modifiers
from witsend.core.steps import Chance, Step, Steps
from witsend.rules.gurps.rolls import ANY_ROLL_FAILS_ON, Verdict, success_roll
from witsend.rules.gurps.scene import Charging, Danger, FreeModifier, Monster, SwornFoe, trait_modifiers
from witsend.rules.stability.mind import Mind, Outcome, divided_up
from witsend.rules.stability.sheet import Options, Sheet, Turn

UNFAZEABLE_BONUS = 8
_BOOK = Options()


class ResistedEvent(Event, frozen=True, kw_only=True):
    """An instant event that can call for a resist roll."""

    modifier: FreeModifier = 0
    danger: Danger = False
    charging: Charging = False
    sworn_foe: SwornFoe = False
    monster: Monster = False


class ResistedSpan(Span, frozen=True, kw_only=True):
    """The same for an event that lasts. The fields are repeated, as a struct inherits fields from one class only."""

    modifier: FreeModifier = 0
    danger: Danger = False
    charging: Charging = False
    sworn_foe: SwornFoe = False
    monster: Monster = False


def will(sheet: Sheet) -> Target:
    """Will, or the Sanity attribute that replaces it (S37)."""
    return Target("Will", sheet.will) if sheet.sanity is None else Target("Sanity", sheet.sanity)


def resistance(sheet: Sheet) -> Modifier:
    resistant = UNFAZEABLE_BONUS if sheet.resistant == "immune" else sheet.resistant
    if sheet.unfazeable and resistant < UNFAZEABLE_BONUS:
        return Modifier(UNFAZEABLE_BONUS, "Unfazeable")
    return Modifier(resistant, "Resistant to Mental Stress")


def halved_by_shock(target: Target) -> Target:
    """Will against intrusion and in withdrawal (S11)."""
    return target.plus(Modifier(divided_up(target.base, 2) - target.base, "halved by low SP"))


def trait_bonuses(sheet: Sheet, *, against_fear: bool = False) -> tuple[Modifier, ...]:
    """The traits that count in every resist roll (S9), two of them for more against fear (S16)."""
    if against_fear:
        fearlessness, reflexes = Modifier(sheet.fearlessness, "Fearlessness"), 2
    else:
        fearlessness, reflexes = Modifier(divided_up(sheet.fearlessness, 2), "half of Fearlessness"), 1
    return (
        fearlessness,
        Modifier(-(sheet.fearfulness // 2), "half of Fearfulness"),
        Modifier(reflexes if sheet.combat_reflexes else 0, "Combat Reflexes"),
        Modifier(-1 if sheet.combat_paralysis else 0, "Combat Paralysis"),
        resistance(sheet),
    )


class ResistRoll(Chance, frozen=True, kw_only=True):
    """A step that can make a resist roll. It never sees the mind, so `for_mind` first gives it what it needs."""

    conditions: tuple[Modifier, ...] = ()
    suppressed: tuple[str, ...] = ()

    def for_mind(self, turn: Turn, mind: Mind) -> Self:
        if not (mind.modifying or mind.suppressed):
            return self
        return structs.replace(self, conditions=condition_modifiers(mind), suppressed=mind.suppressed_traits)

    def sheet(self, turn: Turn) -> Sheet:
        return turn.sheet.without(self.suppressed)

    def target(self, turn: Turn, event: ResistedEvent | ResistedSpan, base: Target | None = None) -> Target:
        """Will, or what stands in for it, with S9, the character's conditions and the event's own modifier."""
        return _resist_target(self.sheet(turn), event, base, self.conditions)


@lru_cache(maxsize=1024)  # the odds run a step again for each total of its dice
def _resist_target(
    sheet: Sheet, event: ResistedEvent | ResistedSpan, base: Target | None, conditions: tuple[Modifier, ...]
) -> Target:
    return (base or will(sheet)).plus(
        *trait_bonuses(sheet), *trait_modifiers(sheet, event), *conditions, Modifier(event.modifier, "modifier")
    )


class Resist(Step, frozen=True):
    """Resist rolls that are made later, with the mind as it is then."""

    rolls: Steps

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, tuple(cast(ResistRoll, roll).for_mind(turn, mind) for roll in self.rolls))


def resist_roll(turn: Turn, rule: str, purpose: str, target: Target) -> Verdict:
    fails_on = min(turn.options.fails_on, ANY_ROLL_FAILS_ON)
    verdict = success_roll(turn, rule, purpose, target, fails_on)
    if fails_on != _BOOK.fails_on and target.total >= min(fails_on, _BOOK.fails_on):
        note_house_rule(turn, "S8", "fails_on")
    return verdict


def shrugs_off(turn: Turn) -> bool:
    """Whether the character is immune to whatever allows a resist roll (S9). If so, that is told."""
    if turn.sheet.immune:
        turn.note("S9", "Immune to mental stress: no roll and no loss.")
    return turn.sheet.immune


def resists(turn: Turn, rule: str, purpose: str, target: Target) -> bool:
    """For a resist roll whose margin does not matter."""
    return turn.sheet.immune or resist_roll(turn, rule, purpose, target).succeeded


def toll_of(turn: Turn, roll: Verdict) -> tuple[int, str]:
    """The size of the blow after a roll to resist a shock, and why (S15)."""
    if roll.succeeded:
        return 1, "even a success takes its toll"
    per_point = turn.options.margin_per_point
    if per_point == _BOOK.margin_per_point:
        return divided_up(roll.margin, per_point), "a third of the margin"
    note_house_rule(turn, "S15", "margin_per_point")
    return divided_up(roll.margin, per_point), f"1 for each {per_point} of the margin"
