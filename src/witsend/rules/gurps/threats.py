"""Keeping a forecast's minds clear of threats that do not come back (G6)."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from witsend.core.events import Event
from witsend.core.names import folded
from witsend.core.steps import Outcome, Step, Steps
from witsend.core.turn import Turn
from witsend.rules.gurps.mind import GurpsMind
from witsend.rules.gurps.scene import FrightScene


def forgetting_threats(later: Iterable[Event]) -> Steps:
    returning = {folded(event.threat) for event in later if isinstance(event, FrightScene) and event.threat}
    return (ForgetThreats(tuple(sorted(returning))),)


class ForgetThreats(Step, frozen=True):
    apart_from: tuple[str, ...]

    def run(self, turn: Turn[Any, Any], mind: GurpsMind) -> Outcome[GurpsMind]:
        kept = tuple(exposure for exposure in mind.exposures if exposure[0] in self.apart_from)
        return Outcome(structs.replace(mind, exposures=kept))
