"""Dread: a monster's Will against its victim's (S26)."""

from typing import Annotated, Literal

from witsend.core.facts import Target
from witsend.core.fields import About
from witsend.core.steps import Chance, Steps
from witsend.rules.gurps.damage import swing, thrust
from witsend.rules.gurps.rolls import success_roll, wins_contest
from witsend.rules.gurps.scene import FrightScene
from witsend.rules.gurps.sheet import MAX_SCORE
from witsend.rules.stability.mind import Mind, Outcome, penalty_to_roll
from witsend.rules.stability.points.fields import Severity
from witsend.rules.stability.points.losing import blow
from witsend.rules.stability.points.resisting import ResistRoll, resist_roll, shrugs_off
from witsend.rules.stability.sheet import Turn
from witsend.rules.stability.shocks.fear import fear_target

CONTEST_ROLL, DAMAGE_ROLL = "monster's roll", "Dread damage"


class Dread(FrightScene, frozen=True, kw_only=True):
    """A being whose mere presence wears down the mind, by dread, awe or confusion: its Will against the victim's."""

    rule = "S26"

    level: Annotated[int, About("The monster's level of Dread, which is read as a strength", 1, 500, common=True)]
    monster_will: Annotated[int, About("The monster's Will", 0, MAX_SCORE, common=True)]
    intimidation: Annotated[int | None, About("The monster's Intimidation skill", 0, MAX_SCORE)] = None
    sense: Annotated[
        Literal["sight", "hearing"] | None, About("How it reaches its victims, which spares the blind or the deaf")
    ] = None
    severity: Severity = 1
    maddening: Annotated[bool, About("Uses swing damage in place of thrust")] = False
    sanity_blasting: Annotated[bool, About("Uses swing damage, and gives LSP")] = False

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if self.sense and (spared := turn.sheet.trait("Blindness" if self.sense == "sight" else "Deafness")):
            turn.note("S26", f"{spared.name} keeps this Dread from reaching them.")
            return Outcome(mind)
        contest = DreadContest(self, penalty_to_roll(turn, mind), mind.exposures_to(self.threat))
        return Outcome(mind.exposed_to(self.threat), (contest.for_mind(turn, mind),))

    @property
    def monster_target(self) -> Target:
        if self.intimidation is not None and self.intimidation > self.monster_will:
            return Target("the monster's Intimidation", self.intimidation)
        return Target("the monster's Will", self.monster_will)

    @property
    def effective_level(self) -> int:
        lead = self.monster_target.base - self.monster_will
        return self.level + (1 + (lead - 1) // 3 if lead >= 2 else 0)  # a level at +2, +4, +7, +10 and each 3 beyond


class DreadContest(ResistRoll, frozen=True):
    event: Dread
    penalty: int
    exposures: int

    def resolve(self, turn: Turn) -> Steps:
        if shrugs_off(turn):
            return ()
        monster = self.event.monster_target
        victim = fear_target(self.sheet(turn), self.event, self.penalty, self.exposures, self.conditions)

        def monster_wins() -> bool:
            its_roll = turn.roll_several(lambda: success_roll(turn, "S26", CONTEST_ROLL, monster), monster.total)
            theirs = turn.roll_several(lambda: resist_roll(turn, "S26", "fear roll", victim), victim.total)
            return wins_contest(its_roll, theirs)

        if turn.roll_several(monster_wins, monster.total, victim.total):
            turn.note("G3", "The monster wins the contest.")
            return (DreadDamage(self.event),)
        turn.note("G3", "The monster does not win the contest, so nothing is lost.")
        return ()


class DreadDamage(Chance, frozen=True):
    event: Dread

    def resolve(self, turn: Turn) -> Steps:
        dread, level = self.event, self.event.effective_level
        column = swing if dread.maddening or dread.sanity_blasting else thrust
        amount = max(1, turn.roll(DAMAGE_ROLL, column(level)))
        why = f"{column.__name__} damage at level {level}"
        return blow(turn, amount, why, severity=dread.severity, as_lsp=dread.sanity_blasting)
