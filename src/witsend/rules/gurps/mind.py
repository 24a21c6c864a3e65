"""What every GURPS character remembers from one fright to the next (G6)."""

from typing import Self

from msgspec import structs

from witsend.core.game_time import DAY
from witsend.core.names import folded
from witsend.core.steps import Mind


class GurpsMind(Mind, frozen=True, kw_only=True, omit_defaults=True):
    remembers = ("exposures",)

    exposures: tuple[tuple[str, int], ...] = ()
    """Each meeting with a named threat, and the seconds for which it still counts. Sorted, so equal minds are equal."""

    def exposures_to(self, threat: str) -> int:
        if not self.exposures:
            return 0
        wanted = folded(threat)
        return sum(name == wanted for name, _ in self.exposures)

    def exposed_to(self, threat: str) -> Self:
        if not threat:
            return self
        return structs.replace(self, exposures=tuple(sorted((*self.exposures, (folded(threat), DAY)))))

    def aged(self, seconds: int) -> Self:
        if not self.exposures:
            return self
        counting = tuple((name, left - seconds) for name, left in self.exposures if left > seconds)
        return structs.replace(self, exposures=counting)
