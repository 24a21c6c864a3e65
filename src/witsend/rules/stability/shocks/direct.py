"""Points that the GM deals out or a player spends (S28, S29)."""

from typing import Annotated

from witsend.core.dice import parse_dice
from witsend.core.errors import InvalidInput
from witsend.core.events import Event
from witsend.core.fields import About
from witsend.core.steps import Chance, Steps
from witsend.rules.stability.mind import Mind, Outcome
from witsend.rules.stability.points.fields import Maddening, SanityBlasting, Severity
from witsend.rules.stability.points.losing import Blow, Loss, blow
from witsend.rules.stability.sheet import Turn

Amount = str | int | None


class Lose(Event, frozen=True, kw_only=True):
    """Deal a blow or LSP directly, for grief or anything else."""

    rule = "S28"
    common = True

    sp: Annotated[Amount, About("The size of the blow, before protection", 0, kind="dice", common=True, label="SP")] = (
        None
    )
    lsp: Annotated[
        Amount, About("LSP to gain, which nothing protects against", 0, kind="dice", common=True, label="LSP")
    ] = None
    severity: Severity = 1
    maddening: Maddening = False
    sanity_blasting: SanityBlasting = False

    def validate(self) -> None:
        if self.sp is None and self.lsp is None:
            raise InvalidInput("Say how many SP or LSP: a number, or dice such as 1d6.")

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        return Outcome(mind, (DirectBlow(self),))


class DirectBlow(Chance, frozen=True):
    event: Lose

    def resolve(self, turn: Turn) -> Steps:
        lose = self.event
        sp, flat = _points(turn, lose)
        if sp and (
            dealt := blow(turn, sp, severity=lose.severity, maddening=lose.maddening, as_lsp=lose.sanity_blasting)
        ):
            return (Blow(dealt[0].sp, dealt[0].lsp + flat),)  # one loss, for the grip and the order of rolls
        return (Loss("S28", lsp=flat),)


class Spend(Event, frozen=True, kw_only=True):
    """Fuel a spell, a power or extra effort with stability. Nothing lessens the cost."""

    rule = "S29"

    sp: Annotated[Amount, About("SP spent in place of FP", 0, kind="dice", common=True, label="SP")] = None
    lsp: Annotated[Amount, About("LSP taken in place of HP", 0, kind="dice", common=True, label="LSP")] = None
    greater_effects: Annotated[int, About("Greater Effects in a Ritual Path spell, at 1 LSP each", 0, 100)] = 0

    def validate(self) -> None:
        if self.sp is None and self.lsp is None and not self.greater_effects:
            raise InvalidInput("Say how many SP, LSP or Greater Effects are spent.")

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        sp, lsp = _points(turn, self)
        return Loss(self.rule, sp, lsp + self.greater_effects).run(turn, mind)


def _points(turn: Turn, event: Lose | Spend) -> tuple[int, int]:
    """The SP and the LSP, each rolled if it was given as dice."""
    sp = turn.roll("SP lost", parse_dice(event.sp or 0))
    return max(0, sp), max(0, turn.roll("LSP gained", parse_dice(event.lsp or 0)))
