"""A rest and the rolls at its end (D7, D15)."""

from typing import Annotated

from msgspec.structs import replace

from witsend.core.dice import D3
from witsend.core.events import QuietDays
from witsend.core.facts import Choice, Modifier
from witsend.core.fields import About
from witsend.core.game_time import DAY, HOUR
from witsend.core.steps import Outcome, Step
from witsend.rules.demonlord.character.mind import Mind
from witsend.rules.demonlord.character.sheet import Turn
from witsend.rules.demonlord.insanity.challenges import (
    ChallengeEvent,
    Circumstances,
    WillRoll,
    challenge,
    could_only_fail,
)
from witsend.rules.demonlord.insanity.gaining import ONE, gain
from witsend.rules.demonlord.insanity.long_term import LAST_STAGE, Ease, RollMood
from witsend.rules.demonlord.insanity.relief import RemoveInsanity
from witsend.rules.demonlord.insanity.short_term import PassTime

REST = 8 * HOUR

SHAKE_OFF = Choice(
    "shake_off",
    "Try to shake off a point of Insanity?",
    (("yes", "A Will challenge with 1 bane: success removes 1 Insanity, failure gains 1"), ("no", "Leave it")),
    assumed="no",
    by="player",
)
RECOVER = Choice(
    "recover",
    "Try to recover from a long-term madness?",
    (("yes", "A Will challenge: 20 or more eases it by a stage, failure worsens it"), ("no", "Leave it")),
    assumed="no",
    by="player",
)


class Rest(ChallengeEvent, frozen=True, kw_only=True):
    """Rest for 8 hours. At the end a player may try to shake off Insanity, or to recover from long-term madness."""

    rule = "D7"
    common = True
    takes_time = True

    shake_off: Annotated[bool, About("Roll with 1 bane: success removes 1 Insanity, failure gains 1", common=True)] = (
        False
    )
    recover: Annotated[
        bool, About("Roll for each long-term madness: 20 or more eases it, failure worsens it", common=True)
    ] = False
    ask_players: Annotated[bool, About("Let each player decide on these rolls for themselves", common=True)] = False

    def time_taken(self, turn: Turn, mind: Mind) -> int:
        return REST

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        return Outcome(mind, (PassTime(REST), Wake(self.shake_off, self.recover, self.ask_players, self.circumstances)))


class Downtime(QuietDays, frozen=True, kw_only=True):
    """Quiet days, each beginning with a rest in which they try no optional roll."""

    rule = "D7"

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        wake = Wake(shake_off=False, recover=False, ask=False, circumstances=Circumstances())
        return self.each_morning(turn, mind, REST, wake, passing=PassTime)


class Wake(Step, frozen=True):
    """Every rest lifts the limits that hold between rests, but only one in 24 hours gives rolls."""

    shake_off: bool
    recover: bool
    ask: bool
    circumstances: Circumstances

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        madnesses = mind.madnesses
        mind = replace(mind, took_quirk=False, threats=(), madnesses=madnesses.unbarred())
        if mind.rested:
            turn.note("D7", "Only one rest in 24 hours gives rolls, and they have had it.")
            return Outcome(mind)
        rolls: list[Step] = []
        if self.shake_off or self.ask:
            rolls.append(ShakeOff(self.circumstances, ask=not self.shake_off))
        if self.recover or self.ask:
            rolls += [Recover(name, self.circumstances, ask=not self.recover) for name in madnesses.names()]
        return Outcome(replace(mind, rested=DAY), (*rolls, RollMood()))


class ShakeOff(Step, frozen=True):
    circumstances: Circumstances
    ask: bool

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if not mind.insanity:
            turn.note("D7", "There is no Insanity to shake off.")
            return Outcome(mind)
        if could_only_fail(turn, mind, self.circumstances, "to shake off Insanity"):
            return Outcome(mind)
        if self.ask and turn.choose(SHAKE_OFF) == "no":
            return Outcome(mind)
        roll = WillRoll(
            "D7", "to shake off Insanity", (RemoveInsanity("D7", 1),), (gain("D7", ONE, self.circumstances),)
        )
        return challenge(turn, mind, self.circumstances, roll, Modifier(-1, "shaking it off"))


class Recover(Step, frozen=True):
    """20 or more moves a madness down a stage, a failure moves it up, and 0 or less gains Insanity first (D15)."""

    madness: str
    circumstances: Circumstances
    ask: bool

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if could_only_fail(turn, mind, self.circumstances, f"to recover from {self.madness}", healing=True):
            return Outcome(mind)
        if self.ask and turn.choose(replace(RECOVER, question=f"Try to recover from {self.madness}?")) == "no":
            return Outcome(mind)
        turn.note("D15", f"A total of 20 or more would ease {self.madness}, and a failure would worsen it.")
        roll = WillRoll(
            "D15",
            f"to recover from {self.madness}",
            on_twenty=(Ease("D15", self.madness, 1),),
            failure=(Worsen(self.madness, self.circumstances),),
            on_zero=(gain("D15", ONE, self.circumstances),),
        )
        return challenge(turn, mind, self.circumstances, roll, healing=True)


class Worsen(Step, frozen=True):
    """Past the last stage, the cost is 1d3 Insanity (D15)."""

    madness: str
    circumstances: Circumstances

    def run(self, turn: Turn, mind: Mind) -> Outcome[Mind]:
        if not (held := mind.madnesses.named(self.madness)):
            return Outcome(mind)
        if held.stage == LAST_STAGE:
            turn.note("D15", f"{held.name} can get no worse than stage {LAST_STAGE}, so they gain Insanity.")
            return Outcome(mind, (gain("D15", D3, self.circumstances),))
        turn.note("D15", f"{held.name} worsens to stage {held.stage + 1}.")
        return Outcome(mind.changing(held, stage=held.stage + 1))
