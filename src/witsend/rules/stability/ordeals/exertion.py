"""Hours of unbroken mental work (S21)."""

from typing import Annotated

from witsend.core.facts import Modifier
from witsend.core.fields import About
from witsend.core.game_time import HOUR
from witsend.core.steps import Elapse, Step, Steps
from witsend.rules.stability.mind import Mind, Outcome, lessened_by_grounded
from witsend.rules.stability.points.losing import blow
from witsend.rules.stability.points.resisting import Resist, ResistedSpan, ResistRoll, resist_roll, shrugs_off
from witsend.rules.stability.sheet import Turn

_SP_TO_STUDY_WELL = 12


class Exertion(ResistedSpan, frozen=True, kw_only=True):
    """Unbroken mental focus: 1 SP or more every (Will + 2) hours."""

    rule = "S21"
    group = "ordeal"

    hard: Annotated[bool, About("Using a Hard or Very Hard skill: +1", common=True)] = False
    daunting: Annotated[bool, About("Working at -10 or worse: +1")] = False
    hasty: Annotated[bool, About("Taking -5 or worse for haste: +1")] = False
    intensive: Annotated[bool, About("Intensive Training: +1")] = False
    hazardous: Annotated[bool, About("Using a non-combat skill while in danger: +1")] = False
    resist: Annotated[bool, About("Allow a resist roll to lessen each blow", common=True)] = False
    obsessed: Annotated[bool, About("The task is their Obsession: +3 to resist")] = False

    @property
    def toll(self) -> int:
        return 1 + [self.hard, self.daunting, self.hasty, self.intensive, self.hazardous].count(True)

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if self._spares(turn):
            outcome = Outcome(mind, (Elapse(self.time_taken(turn, mind)),))
        else:
            outcome = self.each_period(turn, mind, (turn.sheet.will + 2) * HOUR, Resist((ExertionToll(self),)))
        return Outcome(outcome.mind, (*outcome.then, StudyPenalty())) if self.intensive else outcome

    def _spares(self, turn: Turn) -> bool:
        if self.resist:
            return shrugs_off(turn)
        stopped = self.toll <= turn.sheet.resilience
        if stopped:
            turn.note("S4", "Mental Resilience stops all of this stress.")
        return stopped


class ExertionToll(ResistRoll, frozen=True):
    event: Exertion

    def resolve(self, turn: Turn) -> Steps:
        event, sheet = self.event, self.sheet(turn)
        if event.resist:
            target = self.target(turn, event).plus(
                Modifier(3 if sheet.trait("Single-Minded") else 0, "Single-Minded"),
                Modifier(1 if sheet.trait("Attentive") else 0, "Attentive"),
                Modifier(3 if event.obsessed else 0, "Obsession"),
            )
            roll = resist_roll(turn, "S21", "exertion roll", target)
            if roll.succeeded:
                spared = 1 + roll.margin // 3
                return blow(turn, max(0, event.toll - spared), f"{event.toll}, less {spared} for the success")
        return blow(turn, event.toll)


class StudyPenalty(Step, frozen=True):
    def run(self, turn: Turn, mind: Mind) -> Outcome:
        penalty = lessened_by_grounded(turn.sheet, mind.sp - _SP_TO_STUDY_WELL)
        turn.note("S21", f"Study penalty for Intensive Training: {penalty or 'none'}.")
        return Outcome(mind)
