"""Sudden shocks: disturbances and fear (S15, S16)."""

from functools import lru_cache

from witsend.core.facts import Modifier, Target
from witsend.core.steps import Steps
from witsend.rules.gurps.scene import FrightScene
from witsend.rules.stability.mind import Mind, Outcome, penalty_to_roll
from witsend.rules.stability.points.fields import Maddening, SanityBlasting, Severity
from witsend.rules.stability.points.losing import blow
from witsend.rules.stability.points.resisting import (
    ResistedEvent,
    ResistRoll,
    resist_roll,
    shrugs_off,
    toll_of,
    trait_bonuses,
    will,
)
from witsend.rules.stability.sheet import Sheet, Turn


class Disturbance(ResistedEvent, frozen=True, kw_only=True):
    """Something upsetting, though not frightening. Even a success costs 1 SP."""

    rule = "S15"
    common = True

    severity: Severity = 1
    maddening: Maddening = False
    sanity_blasting: SanityBlasting = False

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (DisturbanceRoll(self).for_mind(turn, mind),))


class DisturbanceRoll(ResistRoll, frozen=True):
    event: Disturbance

    def resolve(self, turn: Turn) -> Steps:
        return _shock(turn, self.event, "disturbance roll", self.target(turn, self.event))


class Fear(FrightScene, frozen=True, kw_only=True):
    """A Fright Check, or a monster's Terror. Even a success costs 1 SP."""

    rule = "S16"
    common = True

    severity: Severity = 1
    maddening: Maddening = False
    sanity_blasting: SanityBlasting = False

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        roll = FearRoll(self, penalty_to_roll(turn, mind), mind.exposures_to(self.threat))
        return Outcome(mind.exposed_to(self.threat), (roll.for_mind(turn, mind),))


class FearRoll(ResistRoll, frozen=True):
    event: Fear
    penalty: int
    exposures: int

    def resolve(self, turn: Turn) -> Steps:
        target = fear_target(self.sheet(turn), self.event, self.penalty, self.exposures, self.conditions)
        return _shock(turn, self.event, "fear roll", target)


@lru_cache(maxsize=1024)  # the odds run a step again for each total of its dice
def fear_target(
    sheet: Sheet, scene: FrightScene, penalty: int, exposures: int, conditions: tuple[Modifier, ...]
) -> Target:
    return will(sheet).plus(
        *trait_bonuses(sheet, against_fear=True),
        *scene.scene_modifiers(sheet, exposures),
        *conditions,
        Modifier(penalty, "low SP"),
    )


def _shock(turn: Turn, event: Disturbance | Fear, purpose: str, target: Target) -> Steps:
    if shrugs_off(turn):
        return ()

    def toll() -> tuple[int, str, bool]:
        roll = resist_roll(turn, event.rule, purpose, target)
        return *toll_of(turn, roll), roll.critical_failure

    amount, why, fumbled = turn.roll_several(toll, target.total)
    as_lsp = event.sanity_blasting or fumbled
    return blow(turn, amount, why, severity=event.severity, maddening=event.maddening, as_lsp=as_lsp)
