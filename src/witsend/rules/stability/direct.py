"""Points that the GM deals out or a player spends (S28, S29)."""

from typing import Annotated

from witsend.core.errors import InvalidInput
from witsend.core.events import Event
from witsend.core.fields import About
from witsend.core.steps import Chance, Steps
from witsend.rules.stability.force import Maddening, SanityBlasting, Severity
from witsend.rules.stability.harm import Blow, Loss, blow
from witsend.rules.stability.mind import Mind, Outcome
from witsend.rules.stability.sheet import Turn


class Lose(Event, frozen=True, kw_only=True):
    """Deal a blow or LSP directly, for grief or anything else."""

    rule = "S28"
    common = True

    sp: Annotated[int | None, About("The size of the blow, before protection", 0, common=True, label="SP")] = None
    lsp: Annotated[int | None, About("LSP to gain, which nothing protects against", 0, common=True, label="LSP")] = None
    severity: Severity = 1
    maddening: Maddening = False
    sanity_blasting: SanityBlasting = False

    def validate(self) -> None:
        if self.sp is None and self.lsp is None:
            raise InvalidInput("lose needs sp or lsp: how many points.")

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (DirectBlow(self),))


class DirectBlow(Chance, frozen=True):
    event: Lose

    def resolve(self, turn: Turn) -> Steps:
        lose, flat = self.event, self.event.lsp or 0
        if lose.sp and (
            dealt := blow(turn, lose.sp, severity=lose.severity, maddening=lose.maddening, as_lsp=lose.sanity_blasting)
        ):
            return (Blow(dealt[0].sp, dealt[0].lsp + flat),)  # one loss, for the grip and the order of rolls
        return (Loss("S28", lsp=flat),)


class Spend(Event, frozen=True, kw_only=True):
    """Fuel a spell, a power or extra effort with stability. Nothing lessens the cost."""

    rule = "S29"

    sp: Annotated[int | None, About("SP spent in place of FP", 0, common=True, label="SP")] = None
    lsp: Annotated[int | None, About("LSP taken in place of HP", 0, common=True, label="LSP")] = None
    greater_effects: Annotated[int, About("Greater Effects in a Ritual Path spell, at 1 LSP each", 0, 100)] = 0

    def validate(self) -> None:
        if self.sp is None and self.lsp is None and not self.greater_effects:
            raise InvalidInput("spend needs sp, lsp or greater_effects: how many points.")

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Loss(self.rule, self.sp or 0, (self.lsp or 0) + self.greater_effects).run(turn, mind)
