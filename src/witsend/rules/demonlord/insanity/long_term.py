"""Long-term madness (D13): how one begins, moves between stages, and the two that keep rolling dice."""

from typing import Annotated

from msgspec.structs import replace

from witsend.core.actions.model import Actions
from witsend.core.dice import D3, D6, Dice
from witsend.core.events import Event
from witsend.core.fields import About
from witsend.core.game_time import MINUTE
from witsend.core.names import find_name
from witsend.core.roll_tables import Row
from witsend.core.rows.performing import Perform
from witsend.core.steps import Chance, Outcome, Step, Steps
from witsend.rules.demonlord.character.madnesses import Madness
from witsend.rules.demonlord.character.mind import Mind
from witsend.rules.demonlord.character.sheet import Turn
from witsend.rules.demonlord.character.tables import (
    FRACTURED_PERSONALITY,
    HOPE_AND_DESPAIR,
    LONG_TERM,
    LONG_TERM_TABLE,
    built_in_model,
)

LAST_STAGE = 4


class LongTermMadness(Step, frozen=True):
    rule = "D13"

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        return Outcome(replace(mind, insanity=0), (RollLongTerm(),))


class RollLongTerm(Chance, frozen=True):
    def resolve(self, turn: Turn) -> Steps:
        row = turn.roll_on(LONG_TERM_TABLE.name)
        return (TakeHold(_madness_of(row), row.do),)


class TakeHold(Step, frozen=True):
    """A repeated or contradictory madness does not take hold, and only stuns."""

    madness: Madness
    actions: Actions = ()

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if held := mind.madnesses.in_the_way_of(self.madness):
            clash = "which they have already" if held.name == self.madness.name else f"which cannot go with {held.name}"
            turn.note("D13", f"{self.madness.name}, {clash}: stunned for a minute instead.")
            return Outcome(mind.put_under("stunned", MINUTE))
        turn.reach("mad")
        turn.reach("long_term")
        actions = (Perform(self.actions, "D13"),) if self.actions else ()
        return Outcome(mind, (RollStage(self.madness), *actions))


class RollStage(Chance, frozen=True):
    madness: Madness

    def resolve(self, turn: Turn) -> Steps:
        return (BeginMadness(replace(self.madness, stage=turn.roll("Stage of the madness", D3))),)


class BeginMadness(Step, frozen=True):
    madness: Madness

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        madness = self.madness
        turn.note("D13", f"Long-term madness: {madness.name}, at stage {madness.stage}. {madness.effect}".strip())
        if madness.acts_as == FRACTURED_PERSONALITY:
            madness = replace(madness, personalities=turn.roll("Number of personalities", Dice(1, 3, add=1)))
            turn.note(
                "D13",
                f"There are {madness.personalities}, counting the true self. For each new one, the player rolls a "
                "gender, a profession and every ancestry table that is not about appearance.",
            )
        mood = (RollMood(),) if madness.acts_as == HOPE_AND_DESPAIR else ()
        return Outcome(replace(mind, madnesses=mind.madnesses.with_new(madness)), mood)


class RollMood(Step, frozen=True):
    """Hope and Despair: even is hope, odd is despair."""

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if not (moods := mind.suffers(HOPE_AND_DESPAIR)):
            return Outcome(mind)
        hopeful = turn.roll("Hope or despair", D6) % 2 == 0
        turn.note("D13", f"{moods.name}: {'hope, for 1 boon' if hopeful else 'despair, for 1 bane'}.")
        return Outcome(mind.changing(moods, hopeful=hopeful))


class SwitchPersonality(Step, frozen=True):
    """Fractured Personality: one of the others takes over, at random."""

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if not (fractured := mind.suffers(FRACTURED_PERSONALITY)):
            return Outcome(mind)
        others = [number for number in range(1, fractured.personalities + 1) if number != fractured.in_control]
        pick = turn.roll("Which other personality", Dice(1, len(others))) if len(others) > 1 else 1
        return _hand_over(turn, mind, fractured, others[pick - 1])


class Ease(Step, frozen=True):
    """A madness moves down, and is gone at stage 0."""

    for_rule: str
    madness: str
    stages: int

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if not (held := mind.madnesses.named(self.madness)):
            return Outcome(mind)
        stage = held.stage - self.stages
        turn.note(self.for_rule, f"{held.name} eases to stage {stage}." if stage > 0 else f"{held.name} is gone.")
        return Outcome(mind.changing(held, stage=stage))


class AddMadness(Event, frozen=True, kw_only=True):
    """Give a character a long-term madness that they bring with them, or set the stage of one they have."""

    rule = "D13"

    madness: Annotated[
        str, About("Its name, or its number on the long-term table", common=True, suggestions=tuple(LONG_TERM))
    ]
    stage: Annotated[int, About("Its stage", 1, LAST_STAGE, common=True)] = 1

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        meant = _madness_named(turn, mind, self.madness)
        if mind.madnesses.named(meant.name):
            turn.note("D13", f"{meant.name} is now at stage {self.stage}.")
            return Outcome(mind.changing(meant, stage=self.stage))
        if held := mind.madnesses.in_the_way_of(meant):
            turn.refuse(f"{meant.name} cannot go with {held.name}, which they have. End that one first.")
            return Outcome(mind)
        return Outcome(mind, (BeginMadness(replace(meant, stage=self.stage)),))


class Personality(Event, frozen=True, kw_only=True):
    """Pick which self of a Fractured Personality is in control, in place of the one that came up at random."""

    rule = "D13"

    number: Annotated[int, About("Which personality; 1 is the true self", 1, 4, common=True)]

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if not (fractured := mind.suffers(FRACTURED_PERSONALITY)):
            turn.refuse(f"Only a character with a {FRACTURED_PERSONALITY} that is not suppressed can switch.")
        elif self.number > fractured.personalities:
            turn.refuse(f"They have {fractured.personalities} personalities. Give 1 to {fractured.personalities}.")
        else:
            return _hand_over(turn, mind, fractured, self.number)
        return Outcome(mind)


def held_madness(turn: Turn, mind: Mind, typed: str) -> Madness | None:
    """The one of their madnesses that the GM means, or else a refusal. An only one need not be named."""
    if not typed and len(mind.madnesses.held) == 1:
        return mind.madnesses.held[0]
    if typed and (held := mind.madnesses.named(_madness_named(turn, mind, typed).name)):
        return held
    theirs = "; ".join(mind.madnesses.names())
    turn.refuse(f"Give a madness that they have: {theirs}." if theirs else "They have no long-term madness.")
    return None


def _madness_named(turn: Turn, mind: Mind, typed: str) -> Madness:
    rows = turn.tables[LONG_TERM_TABLE.name].rows
    if typed.isdecimal() and (numbered := [row for row in rows if row.low <= int(typed) <= row.high]):
        return _madness_of(numbered[0])
    # Nobody types the comma in 'Liar, Liar'. Their own may come from a table that has been replaced since.
    known = {madness.name.replace(",", ""): madness for madness in (*map(_madness_of, rows), *mind.madnesses.held)}
    return known[find_name("long-term madness", typed.replace(",", ""), known, prefix=True)]


def _madness_of(row: Row) -> Madness:
    return Madness(row.name, *built_in_model(row, LONG_TERM_TABLE), modifier=row.modifier)


def _hand_over(turn: Turn, mind: Mind, fractured: Madness, number: int) -> Outcome[Mind]:
    turn.note("D13", f"{fractured.name}: {'the true self' if number == 1 else f'personality {number}'} takes over.")
    return Outcome(mind.changing(fractured, in_control=number))
