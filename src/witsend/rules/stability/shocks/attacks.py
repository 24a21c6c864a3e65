"""Attacks on stability itself, and the three ready-made ones (S25, S27)."""

from typing import Annotated

from msgspec import structs

from witsend.core.dice import THREE_D6, parse_dice
from witsend.core.errors import quoted
from witsend.core.events import Event
from witsend.core.facts import Condition, Modifier, Target
from witsend.core.fields import About
from witsend.core.game_time import DAY, HOUR
from witsend.core.names import folded
from witsend.core.steps import Chance, Elapse, Repeat, Steps
from witsend.rules.gurps.conditions import condition
from witsend.rules.gurps.rolls import success_roll
from witsend.rules.gurps.sheet import MAX_SCORE
from witsend.rules.stability.mind import Mind, Outcome, in_shock, note_shock_rule
from witsend.rules.stability.points.fields import Maddening, SanityBlasting, Severity
from witsend.rules.stability.points.losing import VERY_GROUNDED, blow, resilience
from witsend.rules.stability.points.resisting import (
    ResistedEvent,
    ResistRoll,
    halved_by_shock,
    resist_roll,
    shrugs_off,
    will,
)
from witsend.rules.stability.sheet import Turn

SOURCE = "attack"

DamageModifier = Annotated[int, About("Added to the damage", -100, 100)]


class Attack(Event, frozen=True, kw_only=True):
    """An attack that harms stability, with no roll to resist."""

    rule = "S25"
    common = True

    damage: Annotated[str | int, About("Dice such as 2d+1, or a number", kind="dice", common=True)]
    modifier: DamageModifier = 0
    mental_only: Annotated[bool, About("Mind Shield protects in place of DR", common=True)] = False
    irresistible: Annotated[bool, About("Nothing protects")] = False
    severity: Severity = 1
    maddening: Maddening = False
    sanity_blasting: SanityBlasting = False
    hazard: Annotated[str, About("A need such as 'missed sleep': the SP return only once it is mended")] = ""
    seconds: Annotated[int | None, About("For an aura: it strikes once a second for this long", 1, HOUR)] = None

    def time_taken(self, turn: Turn, mind: Mind) -> int:
        return self.seconds or 0

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        hit = AttackDamage(self)
        return Outcome(mind, (Repeat((Elapse(1), hit), self.seconds) if self.seconds else hit,))


class AttackDamage(Chance, frozen=True):
    event: Attack

    def resolve(self, turn: Turn) -> Steps:
        attack, sheet = self.event, turn.sheet
        dice = parse_dice(attack.damage)
        amount = max(1 if dice.count else 0, turn.roll("damage", dice) + attack.modifier)
        armor = Modifier(sheet.mind_shield, "Mind Shield") if attack.mental_only else Modifier(sheet.dr, "DR")
        return blow(
            turn,
            amount,
            "irresistible" if attack.irresistible else "",
            severity=attack.severity,
            maddening=attack.maddening,
            as_lsp=attack.sanity_blasting,
            protection=() if attack.irresistible else (resilience(turn), armor),
            hazard=attack.hazard,
        )


class Mend(Event, frozen=True, kw_only=True):
    """A hazard such as missed sleep is made good, so the SP lost to it can return."""

    rule = "S25"
    group = "recovery"

    hazard: Annotated[str, About("Which hazard; all of them if left out", common=True)] = ""

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        after = mended(mind, self.hazard)
        if after == mind:
            turn.note("S25", f"No SP are held back by {quoted(self.hazard) if self.hazard else 'any hazard'}.")
        else:
            turn.note("S25", "The SP that were held back can return now.")
        return Outcome(after)


def mended(mind: Mind, hazard: str) -> Mind:
    return structs.replace(mind, hazards=tuple(held for held in mind.hazards if folded(hazard) not in ("", held[0])))


class AuraOfMadness(Event, frozen=True, kw_only=True):
    """1d a second to everyone within 16 yards. Mind Shield protects, and DR does not."""

    rule = "S27"

    seconds: Annotated[int, About("How long they stay within it", 1, HOUR, common=True)] = 1
    modifier: DamageModifier = 0

    def time_taken(self, turn: Turn, mind: Mind) -> int:
        return self.seconds

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Attack(damage="1d", modifier=self.modifier, mental_only=True, seconds=self.seconds).run(turn, mind)


class BreathOfTheElderOne(Event, frozen=True, kw_only=True):
    """3d that nothing protects against, both sanity-blasting and maddening."""

    rule = "S27"

    modifier: DamageModifier = 0

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        breath = Attack(damage="3d", modifier=self.modifier, irresistible=True, sanity_blasting=True, maddening=True)
        return breath.run(turn, mind)


class AbyssStaresBack(ResistedEvent, frozen=True, kw_only=True):
    """On eye contact: resist at -5, or take 3d, both sanity-blasting and maddening."""

    rule = "S27"

    vision: Annotated[int | None, About("Their Vision bonus, if it is not their Acute Vision", 0, MAX_SCORE)] = None

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        note_shock_rule(turn, mind)
        return Outcome(mind, (GazeRoll(self, in_shock(turn.sheet, mind)).for_mind(turn, mind),))


class GazeRoll(ResistRoll, frozen=True):
    event: AbyssStaresBack
    will_halved: bool = False

    def resolve(self, turn: Turn) -> Steps:
        if shrugs_off(turn):
            return ()
        sheet, vision = turn.sheet, self.event.vision
        if vision is None:
            vision = max(1, acute.level) if (acute := sheet.trait("Acute Vision")) else 0
        sight = Target("Per", sheet.per).plus(Modifier(-vision, "Vision bonus"))
        will_now = halved_by_shock(will(sheet)) if self.will_halved else will(sheet)
        lower = min(will_now, sight, key=lambda target: target.total)
        target = self.target(turn, self.event, lower).plus(Modifier(-5, "the gaze"))
        roll = resist_roll(turn, "S27", "gaze roll", target)
        return () if roll.succeeded else (GazeDamage(haunts=roll.critical or roll.margin >= 5),)


class GazeDamage(Chance, frozen=True):
    haunts: bool

    def resolve(self, turn: Turn) -> Steps:
        blows = blow(turn, turn.roll("damage", THREE_D6), maddening=True, as_lsp=True)
        if not self.haunts:
            return blows
        divisor = 2 if turn.sheet.grounded == VERY_GROUNDED else 1
        return (*blows, HauntingRoll(sum(dealt.lsp + dealt.sp // divisor for dealt in blows)))


class HauntingRoll(Chance, frozen=True):
    sp_lost: int

    def resolve(self, turn: Turn) -> Steps:
        target = will(turn.sheet).plus(Modifier(-(self.sp_lost // 2), f"for {self.sp_lost} SP lost"))
        roll = success_roll(turn, "S27", "nightmares roll", target)
        if not roll.succeeded:
            effect = "every night, with no self-control roll"
            if turn.sheet.trait("Nightmares"):
                effect += ", and twice as bad: -2 FP, and on a 17 or 18 -2 to skills and Perception"
            turn.afflict("S27", condition("terrible pain", roll.margin * DAY, SOURCE))
            turn.afflict("S27", Condition("nightmares", effect, roll.margin * DAY, SOURCE))
        return ()
