"""Holding back from a disadvantage, and giving in to it (S17, S18, S38, S42)."""

from typing import Annotated

from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.facts import Modifier, Target
from witsend.core.fields import About
from witsend.core.steps import Chance, Steps
from witsend.rules.gurps.rolls import success_roll
from witsend.rules.gurps.scene import FreeModifier
from witsend.rules.gurps.traits import SelfControlNumber, Trait, goes_by
from witsend.rules.stability.harm import blow, points_in_words
from witsend.rules.stability.mind import Mind, Outcome, low_sp_penalty
from witsend.rules.stability.recovery import Recovery
from witsend.rules.stability.resisting import Trial, resist_roll, resist_target, will
from witsend.rules.stability.sheet import Turn
from witsend.rules.stability.shocks import toll_of

COMPULSION = "Compulsive Behavior"
WILL_MODIFIERS: dict[SelfControlNumber, int] = {15: 5, 12: 0, 9: -5, 6: -10, "no roll": -15}


class SelfControl(Trial, frozen=True, kw_only=True):
    """Try to hold back from a disadvantage. That is a strain even when it works."""

    rule = "S17"
    common = True

    trait: Annotated[str, About("The disadvantage, as named on the sheet", common=True)] = ""
    number: Annotated[
        SelfControlNumber | None, About("The self-control number, if it is not on the sheet", common=True)
    ] = None
    frequency: Annotated[bool, About("It strikes by chance, as Nightmares do, so it never becomes a Will roll")] = False

    def validate(self) -> None:
        if not (self.trait or self.number):
            raise InvalidInput("self-control needs a trait from the sheet, or a number: 6, 9, 12 or 15.")

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (SelfControlRoll(self, low_sp_penalty(turn.sheet, turn.options, mind)),))


class SelfControlRoll(Chance, frozen=True):
    event: SelfControl
    penalty: int

    def resolve(self, turn: Turn) -> Steps:
        event, low_sp = self.event, Modifier(self.penalty, "low SP")
        trait = turn.sheet.trait(event.trait) if event.trait else None
        if not (trait or event.number):
            held = ", ".join(trait.name for trait in turn.sheet.traits[:20]) or "none"
            turn.refuse(f"{quoted(event.trait)} is not among the sheet's traits ({held}). Add it, or give a number.")
            return ()
        trait = trait or Trait(event.trait or "self-control")
        number = event.number or trait.control_number
        by_will = turn.options.will_self_control and not (event.frequency or goes_by(trait.name, "Nightmares"))
        if by_will:
            target = resist_target(turn.sheet, event).plus(Modifier(WILL_MODIFIERS[number], trait.name), low_sp)
            roll = resist_roll(turn, "S38", "self-control roll", target)
        elif number == "no roll":
            turn.refuse(f"{trait.name} allows no self-control roll. Use give-in.")
            return ()
        else:
            target = Target(trait.name, number).plus(Modifier(event.modifier, "modifier"), low_sp)
            roll = success_roll(turn, "S17", "self-control roll", target)
        turn.note("S17", "They hold back." if roll.succeeded else "They cannot hold back.")
        if (by_will and turn.sheet.immune) or (roll.succeeded and turn.options.free_restraint):
            return ()
        amount, why = toll_of(roll)
        if trait.destabilizing and not roll.succeeded:
            amount, why = amount + trait.destabilizing, f"{why}, and {trait.destabilizing} for Destabilizing"
        doubled = turn.options.compulsions and goes_by(trait.name, COMPULSION)
        if doubled:
            turn.note("S42", "Fighting a compulsion is twice as severe.")
        return blow(turn, amount, why, severity=2 if doubled else 1, as_lsp=roll.critical_failure)


class GiveIn(Event, frozen=True, kw_only=True):
    """Indulge a disadvantage without trying to resist, for the relief that it brings."""

    rule = "S18"

    trait: Annotated[str, About("The disadvantage, as named on the sheet", common=True)] = ""
    modifier: FreeModifier = 0

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (GiveInRoll(self.trait, self.modifier),))


class GiveInRoll(Chance, frozen=True):
    trait: str
    modifier: int

    def resolve(self, turn: Turn) -> Steps:
        trait = turn.sheet.trait(self.trait) if self.trait else None
        if self.trait and not trait:
            turn.remind_gm("S18", f"{quoted(self.trait)} is not on the sheet, so no Destabilizing applies.")
        roll = success_roll(turn, "S18", "give-in roll", will(turn.sheet).plus(Modifier(self.modifier, "modifier")))
        if roll.critical_failure:
            return blow(turn, *toll_of(roll))
        if not roll.succeeded:
            turn.note("S18", "Giving in brings no relief.")
            return ()
        relief = max(1, roll.margin // 3)
        sp = relief + (trait.destabilizing if trait and trait.two_way else 0)
        lsp = relief if roll.critical else 0
        turn.note("S18", f"Giving in is a relief, worth up to {points_in_words(sp, lsp)}.")
        return (Recovery("S18", sp, lsp),)
