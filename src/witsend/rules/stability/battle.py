"""The toll of a fight (S19, S40, S41)."""

from typing import Annotated

from witsend.core.facts import Modifier
from witsend.core.fields import About
from witsend.core.steps import Chance, Steps
from witsend.rules.stability.force import Severity
from witsend.rules.stability.harm import blow
from witsend.rules.stability.impulses import GiveInRoll
from witsend.rules.stability.mind import Mind, Outcome
from witsend.rules.stability.resisting import Trial, resist_target, resists
from witsend.rules.stability.sheet import Turn

_LOVES_OF_BATTLE = ("Bad Temper", "Bloodlust", "Berserk", "Sadism")


class Battle(Trial, frozen=True, kw_only=True):
    """After a fight with real danger: 1 SP with no roll, and more for what happened in it."""

    rule = "S19"
    common = True

    modifier: Annotated[int, About("To the roll that the options veterans and battle_lovers allow", -100, 100)] = 0
    injured: Annotated[bool, About("The character was hurt: +1", common=True)] = False
    major_wound: Annotated[bool, About("A major wound, or down to 0 HP: +2 with the injury", common=True)] = False
    intense: Annotated[bool, About("The fight was intense or long: +1", common=True)] = False
    horrific: Annotated[bool, About("Someone was horribly killed or maimed: +1", common=True)] = False
    known_victim: Annotated[bool, About("That happened to someone they know: +2 in all")] = False
    bystander: Annotated[bool, About("The character made no attack or defense roll: -1")] = False
    relished: Annotated[bool, About("With the option battle_lovers: a disadvantage of theirs enjoys this")] = False
    severity: Severity = 1

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (BattleToll(self),))


class BattleToll(Chance, frozen=True):
    event: Battle

    def resolve(self, turn: Turn) -> Steps:
        battle, sheet = self.event, turn.sheet
        love = sheet.trait(*_LOVES_OF_BATTLE)
        if turn.options.battle_lovers and (love or battle.relished):
            turn.note("S41", "For them a battle is a way of giving in.")
            return (GiveInRoll(love.name if love else "", battle.modifier),)
        veteran = turn.options.veterans if sheet.combat_reflexes else "off"
        parts = (
            Modifier(1, "for the fight"),
            Modifier(int(battle.injured or battle.major_wound), "injured"),
            Modifier(int(battle.major_wound), "major wound"),
            Modifier(int(battle.intense), "intense"),
            Modifier(int(battle.horrific or battle.known_victim), "horrific"),
            Modifier(int(battle.known_victim), "knew the victim"),
            Modifier(-battle.bystander, "bystander"),
            Modifier(-(veteran == "reduce"), "veteran"),
        )
        amount = max(0, sum(part.amount for part in parts))
        if amount and veteran == "roll" and resists(turn, "S40", "veteran's roll", resist_target(sheet, battle)):
            turn.note("S40", "A veteran takes it in their stride.")
            return ()
        why = ", ".join(f"{part.amount:+} {part.reason}" for part in parts if part.amount).removeprefix("+")
        return blow(turn, amount, why, severity=battle.severity, in_battle=True)
