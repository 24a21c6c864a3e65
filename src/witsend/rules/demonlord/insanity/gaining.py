"""Gaining Insanity (D5, D6), the fright that comes with it (D2), and going mad (D11)."""

from typing import Annotated

from msgspec.structs import replace

from witsend.core.dice import D6, Dice, parse_dice
from witsend.core.facts import Modifier
from witsend.core.fields import About
from witsend.core.house_numbers import note_house_rule
from witsend.core.steps import Chance, Outcome, Step, Steps
from witsend.rules.demonlord.character.mind import Mind
from witsend.rules.demonlord.character.sheet import Turn
from witsend.rules.demonlord.character.tables import CRAVEN, FRACTURED_PERSONALITY, ROUND
from witsend.rules.demonlord.insanity.challenges import ChallengeEvent, Circumstances, WillRoll, challenge
from witsend.rules.demonlord.insanity.long_term import LongTermMadness, SwitchPersonality
from witsend.rules.demonlord.insanity.relief import relief_by_will
from witsend.rules.demonlord.insanity.short_term import ShortTermMadness

ONE = Dice(0, add=1)


class Gain(ChallengeEvent, frozen=True, kw_only=True):
    """Gain Insanity with no roll against it, as from a spell, a relic or a curse."""

    rule = "D5"
    common = True

    amount: Annotated[str | int, About("How much: a number, or dice such as 1d3", kind="dice", common=True)] = 1

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        return Outcome(mind, (gain("D5", parse_dice(self.amount), self.circumstances),))


def gain(rule: str, dice: Dice, circumstances: Circumstances) -> Step:
    return RollInsanity(rule, dice, circumstances) if dice.count else AddInsanity(rule, dice.add, circumstances)


class RollInsanity(Chance, frozen=True):
    for_rule: str
    dice: Dice
    circumstances: Circumstances

    def resolve(self, turn: Turn) -> Steps:
        return (AddInsanity(self.for_rule, turn.roll("Insanity gained", self.dice), self.circumstances),)


class AddInsanity(Step, frozen=True):
    """Each point of the new total is a round of fright, and Will is the limit (D6)."""

    rule: str  # type: ignore[misc]  # several rules add Insanity, and the log names the one that did
    amount: int
    circumstances: Circumstances

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if self.amount <= 0:
            return Outcome(mind)
        total = min(mind.insanity + self.amount, turn.sheet.will)
        if total < mind.insanity + self.amount:
            turn.note("D6", "Insanity stops at Will, and the rest is lost.")
        again = turn.options.already_frightened if self.circumstances.is_under(mind, "frightened") else "none"
        mind = replace(mind, insanity=total)
        if again == "stun":
            turn.note("D2", lambda: f"Frightened already, so stunned instead for {_rounds(total)}.")
            mind = mind.put_under("stunned", total * ROUND)
        else:
            mind = _frightened(turn, "D6", mind, total)

        then: Steps = (ResistStun(self.circumstances),) if again == "roll" else ()
        if total == turn.sheet.will and mind.episode:
            turn.note("D11", f"No new madness starts while {mind.episode.name} lasts.")
        elif total == turn.sheet.will:
            then += (GoMad(),)
        # Which personality is in control changes no roll.
        switches = turn.in_detail(lambda: mind.madnesses.name_of(FRACTURED_PERSONALITY), lambda: "")
        return Outcome(mind, (*then, SwitchPersonality()) if switches else then)


class ResistStun(Step, frozen=True):
    circumstances: Circumstances

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        roll = WillRoll("D2", "against being stunned", failure=(Stun(),))
        return challenge(turn, mind, self.circumstances, roll, *mind.boons_to_resist())


class Stun(Step, frozen=True):
    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        turn.note("D2", "A shock on top of a fright stuns them for a round.")
        return Outcome(mind.put_under("stunned", ROUND))


class GoMad(Chance, frozen=True):
    """By the book, a fate roll of 1 is long-term madness, 2 to 5 short-term, and 6 none (D11)."""

    def resolve(self, turn: Turn) -> Steps:
        turn.note("D11", "Insanity has reached Will.")
        if not turn.options.fate_roll:
            return (ShortTermMadness(),)
        fate = turn.roll("Fate roll", D6)
        note_house_rule(turn, "D11", "long_term_on")
        note_house_rule(turn, "D11", "no_madness_on")
        if fate >= turn.options.no_madness_on:
            turn.note("D11", "Fate spares them: no madness, and Insanity drops.")
            return (relief_by_will(turn, "D11"),)
        return (LongTermMadness() if fate <= turn.options.long_term_on else ShortTermMadness(),)


class Challenge(ChallengeEvent, frozen=True, kw_only=True):
    """Any other Will challenge, with all their conditions and madnesses counted. It can start or end a fright."""

    rule = "D1"

    frightens: Annotated[str | int, About("A failure frightens for this many rounds, such as 1d3", kind="dice")] = 0
    ends_fright: Annotated[bool, About("A success ends their fright")] = False

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        success = (EndFright(),) if self.ends_fright else ()
        failure = (Frighten(parse_dice(self.frightens)),) if self.frightens else ()
        roll = WillRoll("D1", "against fright" if success or failure else "roll", success, failure)
        craven = mind.madnesses.name_of(CRAVEN)
        banes = [Modifier(-3, craven)] if craven and (success or failure) else []
        return challenge(turn, mind, self.circumstances, roll, *banes, *mind.boons_to_resist())


class Frighten(Step, frozen=True):
    rounds: Dice

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        rounds = turn.roll("Rounds frightened", self.rounds)
        return Outcome(_frightened(turn, "D2", mind, max(0, rounds)))


class EndFright(Step, frozen=True):
    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        turn.note("D2", "They master their fright.")
        return Outcome(replace(mind, frightened=0))


def _frightened(turn: Turn, rule: str, mind: Mind, rounds: int) -> Mind:
    craven = mind.madnesses.name_of(CRAVEN)
    rounds *= 2 if craven else 1
    turn.note(rule, lambda: f"Frightened for {_rounds(rounds)}{f' (doubled by {craven})' if craven else ''}.")
    return mind.put_under("frightened", rounds * ROUND)


def _rounds(count: int) -> str:
    return f"{count} round{'' if count == 1 else 's'}"
