"""Stress with no let-up (S22)."""

from witsend.core.game_time import DAY
from witsend.core.ordeals import Ordeal, begin_and_end
from witsend.core.steps import Steps
from witsend.rules.stability.mind import Mind
from witsend.rules.stability.points.losing import Loss
from witsend.rules.stability.points.resisting import Resist, ResistedSpan, ResistRoll, resists, shrugs_off
from witsend.rules.stability.sheet import Turn


class Strain(ResistedSpan, Ordeal, frozen=True, kw_only=True):
    """Stress with no let-up, such as a siege: resist every 24 hours, or gain 1 LSP."""

    rule = "S22"

    def period(self, turn: Turn, mind: Mind) -> int:
        return DAY

    def rolls(self) -> Steps:
        return (Resist((StrainRoll(self),)),)

    def spares(self, turn: Turn, mind: Mind) -> bool:
        return shrugs_off(turn)


class StrainRoll(ResistRoll, frozen=True):
    event: Strain

    def resolve(self, turn: Turn) -> Steps:
        resisted = resists(turn, "S22", "strain roll", self.target(turn, self.event))
        return () if resisted else (Loss("S22", lsp=1),)


BeginStrain, EndStrain = begin_and_end(Strain)
