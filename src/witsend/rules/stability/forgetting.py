"""Keeping a forecast's minds clear of what no later event can read."""

from collections.abc import Collection

from msgspec import structs

from witsend.core.events import Event
from witsend.core.steps import Step, Steps
from witsend.rules.gurps.threats import forgetting_threats
from witsend.rules.stability.mind import Mind, Outcome
from witsend.rules.stability.ordeals.withdrawal import WITHDRAWAL, BeginWithdrawal, Withdrawal
from witsend.rules.stability.recovery.healing import Heal
from witsend.rules.stability.sheet import Turn
from witsend.rules.stability.shocks.attacks import Mend

_ANY_HAZARD = "any"


def forgetting(later: Collection[Event]) -> Steps:
    forget = Forget(
        which_hazards=not any(isinstance(event, Mend) and event.hazard for event in later),
        clean_days=not any(isinstance(event, Withdrawal | BeginWithdrawal) for event in later),
        healings=not any(isinstance(event, Heal) for event in later),
    )
    return (*forgetting_threats(later), forget)


class Forget(Step, frozen=True):
    which_hazards: bool
    """If they are only ever mended all at once, nothing but their total counts."""
    clean_days: bool
    healings: bool

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if self.which_hazards and mind.hazards:
            mind = structs.replace(mind, hazards=((_ANY_HAZARD, sum(held for _, held in mind.hazards)),))
        if self.clean_days and not mind.ordeal(WITHDRAWAL).standing:
            mind = structs.replace(mind, clean_days=0)
        return Outcome(structs.replace(mind, healings=()) if self.healings else mind)
