"""Breaking a psychological addiction (S24)."""

from typing import Annotated, Literal

from msgspec import structs

from witsend.core.facts import Modifier
from witsend.core.fields import About
from witsend.core.game_time import DAY
from witsend.core.ordeals import Ordeal, begin_and_end
from witsend.core.progress import OrdealProgress
from witsend.core.steps import Step, Steps
from witsend.rules.stability.mind import DAYS_OF_WITHDRAWAL, Mind, Outcome, in_shock, penalty_to_roll
from witsend.rules.stability.points.losing import blow
from witsend.rules.stability.points.resisting import ResistedSpan, ResistRoll, halved_by_shock, resists, will
from witsend.rules.stability.sheet import Sheet, Turn

WITHDRAWAL = "withdrawal"

_PENALTIES = {"totally": -10, "highly": -5}


class Withdrawal(ResistedSpan, Ordeal, frozen=True, kw_only=True):
    """Going without a psychological addiction: resist every day, until 14 rolls have succeeded."""

    rule = "S24"

    addictive: Annotated[
        Literal["ordinarily", "highly", "totally"] | None,
        About("Highly -5 or totally -10; if left out, what the sheet's Addiction says", common=True),
    ] = None
    available: Annotated[bool, About("The drug is at hand, so a failure is a relapse", common=True)] = False
    afresh: Annotated[bool, About("Start the count from 0, for a new addiction")] = False

    def period(self, turn: Turn, mind: Mind) -> int:
        return DAY

    def rolls(self) -> Steps:
        return (Craving(self),)

    def on_start(self, mind: Mind) -> Mind:
        return structs.replace(mind, clean_days=0) if self.afresh else mind

    def spares(self, turn: Turn, mind: Mind) -> bool:
        over = mind.clean_days == DAYS_OF_WITHDRAWAL
        if over:
            turn.note("S24", "They have already come through withdrawal. For a new addiction, start it afresh.")
        return over

    def penalty(self, sheet: Sheet) -> Modifier:
        addiction = sheet.trait("Addiction")
        on_sheet = (degree for degree in _PENALTIES if addiction and addiction.mentions(f"{degree} addictive"))
        degree: str = self.addictive or next(on_sheet, None) or "ordinarily"
        return Modifier(_PENALTIES.get(degree, 0), f"{degree} addictive")


class Craving(Step, frozen=True):
    event: Withdrawal

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if mind.clean_days == DAYS_OF_WITHDRAWAL:
            return Outcome(mind)
        roll = WithdrawalRoll(self.event, penalty_to_roll(turn, mind), in_shock(turn.sheet, mind))
        return Outcome(mind, (roll.for_mind(turn, mind),))


class WithdrawalRoll(ResistRoll, frozen=True):
    event: Withdrawal
    penalty: int
    will_halved: bool

    def resolve(self, turn: Turn) -> Steps:
        target = self.target(turn, self.event, halved_by_shock(will(turn.sheet)) if self.will_halved else None)
        target = target.plus(self.event.penalty(turn.sheet), Modifier(self.penalty, "low SP"))
        if resists(turn, "S24", "withdrawal roll", target):
            return (CleanDay(),)
        return (Relapse(),) if self.event.available else blow(turn, 1, "the day does not count")


class CleanDay(Step, frozen=True):
    def run(self, turn: Turn, mind: Mind) -> Outcome:
        mind = structs.replace(mind, clean_days=mind.clean_days + 1)
        if mind.clean_days == DAYS_OF_WITHDRAWAL:
            turn.note("S24", f"That makes {DAYS_OF_WITHDRAWAL} successes: the withdrawal is over.")
            mind = mind.with_ordeal(OrdealProgress(WITHDRAWAL))
        return Outcome(mind)


class Relapse(Step, frozen=True):
    def run(self, turn: Turn, mind: Mind) -> Outcome:
        turn.note("S24", "They relapse, and the count starts again.")
        return Outcome(structs.replace(mind, clean_days=0))


BeginWithdrawal, EndWithdrawal = begin_and_end(Withdrawal)
