"""Removing Insanity by magic (D9), and the Restore Mind spell (D10)."""

from typing import Annotated

from witsend.core.dice import D6, parse_dice
from witsend.core.facts import Choice
from witsend.core.fields import About
from witsend.core.game_time import HOUR
from witsend.core.steps import Outcome, Step
from witsend.rules.demonlord.character.mind import Mind
from witsend.rules.demonlord.character.sheet import Turn
from witsend.rules.demonlord.character.tables import PARANOIA
from witsend.rules.demonlord.insanity.challenges import ChallengeEvent, Circumstances, WillRoll, challenge
from witsend.rules.demonlord.insanity.long_term import Ease, held_madness
from witsend.rules.demonlord.insanity.relief import RollRelief
from witsend.rules.demonlord.insanity.short_term import PassTime

MAGIC_WORKS = Choice(
    "magic_works",
    "With Paranoia they are no willing target of the group's spells. Does this magic work all the same?",
    (("yes", "It is not the group's, or needs no willing target"), ("no", "It has no effect")),
    assumed="no",
)


class Cure(ChallengeEvent, frozen=True, kw_only=True):
    """Remove Insanity by magic."""

    rule = "D9"

    amount: Annotated[str | int, About("How much: a number, or dice such as 1d3", kind="dice", common=True)] = 1

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if _refuses_magic(turn, mind):
            return Outcome(mind)
        return _magic_relief(turn, mind, self.circumstances, RollRelief("D9", parse_dice(self.amount)))


class RestoreMind(ChallengeEvent, frozen=True, kw_only=True):
    """Be the target of Restore Mind for an hour: remove 1d6 Insanity, or ease a long-term madness by two stages."""

    rule = "D10"
    takes_time = True

    madness: Annotated[str, About("The madness to ease, in place of removing Insanity", common=True)] = ""
    broken: Annotated[bool, About("The caster's concentration was broken, so the spell does nothing")] = False

    def time_taken(self, turn: Turn, mind: Mind) -> int:
        return HOUR

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        held = held_madness(turn, mind, self.madness) if self.madness else None
        if self.broken:
            turn.note("D10", "The caster's concentration is broken, and the spell does nothing.")
        if self.broken or (self.madness and not held):
            return Outcome(mind, (PassTime(HOUR),))
        return Outcome(mind, (PassTime(HOUR), Restore(held.name if held else "", self.circumstances)))


class Restore(Step, frozen=True):
    madness: str
    circumstances: Circumstances

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if _refuses_magic(turn, mind):
            return Outcome(mind)
        if not self.madness:
            return _magic_relief(turn, mind, self.circumstances, RollRelief("D10", D6), healing=True)
        roll = WillRoll("D10", f"to ease {self.madness}", (Ease("D10", self.madness, 2),))
        return challenge(turn, mind, self.circumstances, roll, healing=True)


def _magic_relief(
    turn: Turn, mind: Mind, circumstances: Circumstances, relief: RollRelief, healing: bool = False
) -> Outcome[Mind]:
    if not turn.options.magic_needs_will:
        return Outcome(mind, (relief,))
    return challenge(turn, mind, circumstances, WillRoll("D9", "to let the magic work", (relief,)), healing=healing)


def _refuses_magic(turn: Turn, mind: Mind) -> bool:
    paranoia = mind.suffers(PARANOIA)
    if not paranoia or turn.choose(MAGIC_WORKS) == "yes":
        return False
    turn.note("D13", f"{paranoia.name}: they will not accept the magic, and it has no effect.")
    return True
