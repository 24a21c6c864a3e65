"""Holding back from a disadvantage, and giving in to it (S17, S18, S38, S42)."""

from typing import Annotated

from witsend.core.errors import InvalidInput, quoted
from witsend.core.events import Event
from witsend.core.facts import Modifier, Target
from witsend.core.fields import About
from witsend.core.steps import Chance, Steps
from witsend.rules.gurps.rolls import Verdict, success_roll
from witsend.rules.gurps.scene import FreeModifier
from witsend.rules.gurps.traits import SelfControlNumber, Trait, goes_by
from witsend.rules.stability.mind import Mind, Outcome, penalty_to_roll
from witsend.rules.stability.points.losing import blow, points_in_words
from witsend.rules.stability.points.regaining import Recovery
from witsend.rules.stability.points.resisting import ResistedEvent, ResistRoll, resist_roll, toll_of, will
from witsend.rules.stability.sheet import Turn

COMPULSION = "Compulsive Behavior"
WILL_MODIFIERS: dict[SelfControlNumber, int] = {15: 5, 12: 0, 9: -5, 6: -10, "no roll": -15}


class SelfControl(ResistedEvent, frozen=True, kw_only=True):
    """Try to hold back from a disadvantage. That is a strain even when it works."""

    rule = "S17"
    common = True

    trait: Annotated[str, About("The disadvantage, as named on the sheet", common=True, picks_from="traits")] = ""
    number: Annotated[
        SelfControlNumber | None, About("The self-control number, if it is not on the sheet", common=True)
    ] = None
    frequency: Annotated[bool, About("It comes by itself, as Nightmares do, so a success costs nothing")] = False

    def validate(self) -> None:
        if not (self.trait or self.number):
            raise InvalidInput("Pick a trait from the sheet, or give a self-control number: 6, 9, 12 or 15.")

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (SelfControlRoll(self, penalty_to_roll(turn, mind)).for_mind(turn, mind),))


class SelfControlRoll(ResistRoll, frozen=True):
    event: SelfControl
    penalty: int

    def resolve(self, turn: Turn) -> Steps:
        if not (trait := self._trait(turn)):
            return ()
        event, low_sp = self.event, Modifier(self.penalty, "low SP")
        number = event.number or trait.control_number
        comes_by_itself = event.frequency or goes_by(trait.name, "Nightmares")
        by_will = turn.options.will_self_control and not comes_by_itself
        if by_will:
            target = self.target(turn, event).plus(Modifier(WILL_MODIFIERS[number], trait.name), low_sp)
            roll = resist_roll(turn, "S38", "self-control roll", target)
        elif number == "no roll":
            turn.refuse(f"{trait.name} allows no self-control roll. They can only give in to it.")
            return ()
        else:
            target = Target(trait.name, number).plus(Modifier(event.modifier, "modifier"), low_sp)
            roll = success_roll(turn, "S17", "self-control roll", target)
        if comes_by_itself:
            turn.note("S17", "It does not come this time." if roll.succeeded else "It comes over them.")
        else:
            turn.note("S17", "They hold back." if roll.succeeded else "They cannot hold back.")
        if (by_will and turn.sheet.immune) or (roll.succeeded and (comes_by_itself or turn.options.free_restraint)):
            return ()
        return _strain_of(turn, trait, roll)

    def _trait(self, turn: Turn) -> Trait | None:
        """What to roll against, or None if there is to be no roll."""
        event = self.event
        trait = turn.sheet.trait(event.trait) if event.trait else None
        if trait and trait.name in self.suppressed:
            turn.note("S35", f"{trait.name} is suppressed, so there is nothing to hold back.")
            return None
        if trait or event.number:
            return trait or Trait(event.trait or "self-control")
        held = ", ".join(trait.name for trait in turn.sheet.traits[:20]) or "none"
        turn.refuse(f"{quoted(event.trait)} is not among the sheet's traits ({held}). Add it, or give a number.")
        return None


def _strain_of(turn: Turn, trait: Trait, roll: Verdict) -> Steps:
    amount, why = toll_of(turn, roll)
    if trait.destabilizing and not roll.succeeded:
        amount, why = amount + trait.destabilizing, f"{why}, and {trait.destabilizing} for Destabilizing"
    doubled = turn.options.compulsions and goes_by(trait.name, COMPULSION)
    if doubled:
        turn.note("S42", "Fighting a compulsion is twice as severe.")
    return blow(turn, amount, why, severity=2 if doubled else 1, as_lsp=roll.critical_failure)


class GiveIn(Event, frozen=True, kw_only=True):
    """Indulge a disadvantage without trying to resist, for the relief that it brings."""

    rule = "S18"

    trait: Annotated[str, About("The disadvantage, as named on the sheet", common=True, picks_from="traits")] = ""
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
            return blow(turn, *toll_of(turn, roll))
        if not roll.succeeded:
            turn.note("S18", "Giving in brings no relief.")
            return ()
        relief = max(1, roll.margin // 3)
        sp = relief + (trait.destabilizing if trait and trait.two_way else 0)
        lsp = relief if roll.critical else 0
        turn.note("S18", f"Giving in is a relief, worth up to {points_in_words(sp, lsp)}.")
        return (Recovery("S18", sp, lsp),)
