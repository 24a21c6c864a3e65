"""Sudden shocks: disturbances, fear and Dread (S15, S16, S26)."""

from typing import Annotated, Literal

from witsend.core.facts import Modifier, Target
from witsend.core.fields import About
from witsend.core.steps import Chance, Steps
from witsend.rules.gurps.damage import swing, thrust
from witsend.rules.gurps.rolls import Verdict, success_roll, wins_contest
from witsend.rules.gurps.scene import Scene
from witsend.rules.gurps.sheet import MAX_SCORE
from witsend.rules.stability.force import Maddening, SanityBlasting, Severity
from witsend.rules.stability.harm import blow
from witsend.rules.stability.mind import Mind, Outcome, divided_up, low_sp_penalty
from witsend.rules.stability.resisting import Trial, nerve, resist_roll, resist_target, shrugs_off, will
from witsend.rules.stability.sheet import Sheet, Turn


def toll_of(roll: Verdict) -> tuple[int, str]:
    """The size of the blow after a roll to resist a shock, and why (S15)."""
    if roll.succeeded:
        return 1, "even a success takes its toll"
    return divided_up(roll.margin, 3), "a third of the margin"


class Disturbance(Trial, frozen=True, kw_only=True):
    """Something upsetting, though not frightening. Even a success costs 1 SP."""

    rule = "S15"
    common = True

    severity: Severity = 1
    maddening: Maddening = False
    sanity_blasting: SanityBlasting = False

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (DisturbanceRoll(self),))


class DisturbanceRoll(Chance, frozen=True):
    event: Disturbance

    def resolve(self, turn: Turn) -> Steps:
        return _shock(turn, self.event, "disturbance roll", resist_target(turn.sheet, self.event))


class Fear(Scene, frozen=True, kw_only=True):
    """A Fright Check, or a monster's Terror. Even a success costs 1 SP."""

    rule = "S16"
    common = True

    severity: Severity = 1
    maddening: Maddening = False
    sanity_blasting: SanityBlasting = False

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        roll = FearRoll(self, low_sp_penalty(turn.sheet, turn.options, mind), mind.exposures_to(self.threat))
        return Outcome(mind.exposed_to(self.threat), (roll,))


class FearRoll(Chance, frozen=True):
    event: Fear
    penalty: int
    exposures: int

    def resolve(self, turn: Turn) -> Steps:
        return _shock(turn, self.event, "fear roll", _fear_target(turn.sheet, self.event, self.penalty, self.exposures))


def _fear_target(sheet: Sheet, scene: Scene, penalty: int, exposures: int) -> Target:
    return will(sheet).plus(
        *nerve(sheet, against_fear=True), *scene.scene_modifiers(sheet, exposures), Modifier(penalty, "low SP")
    )


def _shock(turn: Turn, event: Disturbance | Fear, purpose: str, target: Target) -> Steps:
    if shrugs_off(turn):
        return ()
    roll = resist_roll(turn, event.rule, purpose, target)
    as_lsp = event.sanity_blasting or roll.critical_failure
    return blow(turn, *toll_of(roll), severity=event.severity, maddening=event.maddening, as_lsp=as_lsp)


class Dread(Scene, frozen=True, kw_only=True):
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
        contest = DreadContest(self, low_sp_penalty(turn.sheet, turn.options, mind), mind.exposures_to(self.threat))
        return Outcome(mind.exposed_to(self.threat), (contest,))

    @property
    def menace(self) -> Target:
        if self.intimidation is not None and self.intimidation > self.monster_will:
            return Target("the monster's Intimidation", self.intimidation)
        return Target("the monster's Will", self.monster_will)

    @property
    def effective_level(self) -> int:
        lead = self.menace.base - self.monster_will
        return self.level + (lead >= 2) + max(0, (lead - 1) // 3)  # a level at +2, +4, +7, +10 and each 3 beyond


class DreadContest(Chance, frozen=True):
    event: Dread
    penalty: int
    exposures: int

    def resolve(self, turn: Turn) -> Steps:
        if shrugs_off(turn):
            return ()
        monster = success_roll(turn, "S26", "monster's roll", self.event.menace)
        target = _fear_target(turn.sheet, self.event, self.penalty, self.exposures)
        if wins_contest(monster, resist_roll(turn, "S26", "fear roll", target)):
            turn.note("G3", "The monster wins the contest.")
            return (DreadDamage(self.event),)
        turn.note("G3", "The monster does not win the contest, so nothing is lost.")
        return ()


class DreadDamage(Chance, frozen=True):
    event: Dread

    def resolve(self, turn: Turn) -> Steps:
        dread, level = self.event, self.event.effective_level
        column = swing if dread.maddening or dread.sanity_blasting else thrust
        amount = max(1, turn.roll("Dread damage", column(level)))
        why = f"{column.__name__} damage at level {level}"
        return blow(turn, amount, why, severity=dread.severity, as_lsp=dread.sanity_blasting)
