"""The toll of a fight (S19, S40, S41)."""

from typing import Annotated

from witsend.core.facts import Modifier
from witsend.core.fields import About
from witsend.core.steps import Steps
from witsend.rules.stability.mind import Mind, Outcome
from witsend.rules.stability.points.fields import Severity
from witsend.rules.stability.points.losing import blow
from witsend.rules.stability.points.resisting import ResistedEvent, ResistRoll, resists
from witsend.rules.stability.sheet import Turn
from witsend.rules.stability.shocks.impulses import GiveInRoll

_LOVES_OF_BATTLE = ("Bad Temper", "Bloodlust", "Berserk", "Sadism")


class Battle(ResistedEvent, frozen=True, kw_only=True):
    """After a fight with real danger: 1 SP with no roll, and more for what happened in it."""

    rule = "S19"
    common = True

    modifier: Annotated[int, About("To the roll that the options Veterans and Battle lovers allow", -100, 100)] = 0
    injured: Annotated[bool, About("The character was hurt: +1", common=True)] = False
    major_wound: Annotated[bool, About("A major wound, or down to 0 HP: +2 with the injury", common=True)] = False
    intense: Annotated[bool, About("The fight was intense or long: +1", common=True)] = False
    horrific: Annotated[bool, About("Someone was horribly killed or maimed: +1", common=True)] = False
    known_victim: Annotated[bool, About("That happened to someone they know: +2 in all")] = False
    bystander: Annotated[bool, About("The character made no attack or defense roll: -1")] = False
    relished: Annotated[bool, About("With the option Battle lovers: a disadvantage of theirs enjoys this")] = False
    severity: Severity = 1

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (BattleToll(self).for_mind(turn, mind),))


class BattleToll(ResistRoll, frozen=True):
    event: Battle

    def resolve(self, turn: Turn) -> Steps:
        battle, sheet = self.event, self.sheet(turn)
        love = sheet.trait(*_LOVES_OF_BATTLE)
        if turn.options.battle_lovers and (love or battle.relished):
            turn.note("S41", "For them a battle is a way of giving in.")
            return (GiveInRoll(love.name if love else "", battle.modifier),)
        veteran = turn.options.veterans if sheet.combat_reflexes else "off"
        parts = (
            Modifier(1, "for the fight"),
            Modifier(1 if battle.injured or battle.major_wound else 0, "injured"),
            Modifier(1 if battle.major_wound else 0, "major wound"),
            Modifier(1 if battle.intense else 0, "intense"),
            Modifier(1 if battle.horrific or battle.known_victim else 0, "horrific"),
            Modifier(1 if battle.known_victim else 0, "knew the victim"),
            Modifier(-1 if battle.bystander else 0, "bystander"),
            Modifier(-1 if veteran == "reduce" else 0, "veteran"),
        )
        amount = max(0, sum(part.amount for part in parts))
        if amount and veteran == "roll" and resists(turn, "S40", "veteran's roll", self.target(turn, battle)):
            turn.note("S40", "A veteran takes it in their stride.")
            return ()
        why = ", ".join(f"{part.amount:+} {part.reason}" for part in parts if part.amount).removeprefix("+")
        return blow(turn, amount, why, severity=battle.severity, in_battle=True)
