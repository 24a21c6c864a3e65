"""Fright checks, normal and cosmic, and the counter that they raise (F3-F8)."""

from typing import Annotated, Literal

from msgspec.structs import replace

from witsend.core.facts import Modifier, Target
from witsend.core.fields import About
from witsend.core.house_numbers import note_house_rule
from witsend.core.rows.conditions import condition_modifiers
from witsend.core.steps import Chance, Step, Steps
from witsend.rules.fearfulness.character import FearTurn, Mind, Outcome
from witsend.rules.fearfulness.fright_table import TableRoll
from witsend.rules.gurps.rolls import success_roll
from witsend.rules.gurps.scene import FrightScene

HIGHEST_TARGET = 13


class Fright(FrightScene, frozen=True, kw_only=True):
    """A fright check. Failing it badly makes every later one harder."""

    rule = "F3"
    common = True

    kind: Annotated[
        Literal["normal", "cosmic", "both"],
        About("Normal (gore, danger, a ghost), cosmic (reality gives way; ignores the scene) or both", common=True),
    ] = "normal"
    temporary: Annotated[bool, About("Any rise in the counter lasts only until the adventure ends")] = False

    def run(self, turn: FearTurn, mind: Mind) -> Outcome:
        cosmic = () if self.kind == "normal" else (CosmicFright(self.modifier, self.temporary),)
        if self.kind == "cosmic":
            return Outcome(mind, cosmic)
        sheet = turn.sheet
        if sheet.unfazeable:
            turn.note("F3", "Unfazeable, so makes no normal fright check.")
            return Outcome(mind, cosmic)
        target = Target("Will", sheet.will, cap=HIGHEST_TARGET).plus(
            Modifier(sheet.fearlessness, "Fearlessness"),
            Modifier(2 if sheet.combat_reflexes else 0, "Combat Reflexes"),
            Modifier(-2 if sheet.combat_paralysis else 0, "Combat Paralysis"),
            *self.scene_modifiers(sheet, mind.exposures_to(self.threat)),
            *condition_modifiers(mind),
            Modifier(-mind.fearfulness, "fearfulness"),
        )
        return Outcome(mind.exposed_to(self.threat), (_check(turn, "normal", target, self.temporary), *cosmic))


class CosmicFright(Step, frozen=True):
    """A step of its own, so that after a normal check it meets the updated counter (F8)."""

    modifier: int
    temporary: bool

    def run(self, turn: FearTurn, mind: Mind) -> Outcome:
        target = Target("IQ", turn.sheet.iq, cap=HIGHEST_TARGET if turn.options.cosmic_cap else None).plus(
            Modifier(turn.sheet.cosmic_fearlessness, "Cosmic Fearlessness"),
            Modifier(self.modifier, "modifier"),
            *condition_modifiers(mind),
            Modifier(-mind.fearfulness, "fearfulness"),
        )
        if target.total > HIGHEST_TARGET:
            note_house_rule(turn, "F5", "cosmic_cap")
        return Outcome(mind, (_check(turn, "cosmic", target, self.temporary),))


def _check(turn: FearTurn, kind: Literal["normal", "cosmic"], target: Target, temporary: bool) -> Step:
    """Only the total decides it, so in a forecast all checks against the same number are one step."""
    return FrightCheck(kind, turn.in_detail(lambda: target, lambda: Target("", target.total)), temporary)


class FrightCheck(Chance, frozen=True):
    kind: Literal["normal", "cosmic"]
    target: Target
    temporary: bool

    def resolve(self, turn: FearTurn) -> Steps:
        cosmic = self.kind == "cosmic"
        rule, purpose = ("F4", "Cosmic fright check") if cosmic else ("F3", "Fright check")
        verdict = success_roll(turn, rule, purpose, self.target)
        if verdict.succeeded:
            return (MythosRoll(self.temporary),) if cosmic else ()
        turn.reach("shaken")
        table_roll = TableRoll(self.kind, verdict.margin)
        if points := _rise_for(turn, verdict.margin):
            return (BadFailure(Rise(points, self.temporary), table_roll),)
        return (table_roll,)


def _rise_for(turn: FearTurn, margin: int) -> int:
    """How far a failure by this margin raises the counter (F6)."""
    note_house_rule(turn, "F6", "free_margin")
    return max(0, margin - turn.options.free_margin)


class MythosRoll(Chance, frozen=True):
    temporary: bool

    def resolve(self, turn: FearTurn) -> Steps:
        if turn.sheet.mythos is None:
            return ()
        verdict = success_roll(turn, "F7", "Cthulhu Mythos", Target("Cthulhu Mythos", turn.sheet.mythos))
        points = _rise_for(turn, verdict.margin) if verdict.succeeded else 0
        if not points:
            turn.note("F7", "Does not grasp enough of it to be harmed.")
            return ()
        turn.note("F7", f"Understands it too well, which counts as failing the check by {verdict.margin}.")
        return (Rise(points, self.temporary),)


class Rise(Step, frozen=True):
    rule = "F6"

    points: int
    temporary: bool

    def run(self, turn: FearTurn, mind: Mind) -> Outcome:
        until = ", until the adventure ends" if self.temporary else ""
        turn.note("F6", f"Each point of margin past {turn.options.free_margin} raises the counter{until}.")
        turn.reach("marked")
        fearfulness = mind.fearfulness + self.points
        if fearfulness >= turn.sheet.breaking_point:
            turn.note("F2", f"Sanity (IQ less the counter) is down to {turn.sheet.iq - fearfulness}: unplayable.")
        if self.temporary:
            mind = replace(mind, temporary=mind.temporary + self.points)
        return Outcome(replace(mind, fearfulness=fearfulness))


class BadFailure(Step, frozen=True):
    """The counter rises and the table is rolled. No step runs for the unplayable, so a final rise comes last."""

    rise: Rise
    table_roll: TableRoll

    def run(self, turn: FearTurn, mind: Mind) -> Outcome:
        final = mind.fearfulness + self.rise.points >= turn.sheet.breaking_point
        return Outcome(mind, (self.table_roll, self.rise) if final else (self.rise, self.table_roll))
