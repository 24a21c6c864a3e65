"""How far a character has come towards the next period of each periodic rule (T4, T5)."""

from collections.abc import Iterable
from typing import Any, Self

from msgspec import Struct, json, structs

from witsend.core.game_time import HOUR, format_duration
from witsend.core.turn import Turn


class Progress(Struct, frozen=True, omit_defaults=True, gc=False):
    """Part of a period. Any event that does not say that it keeps it drops it."""

    name: str
    """Words that can follow '8h of'."""
    seconds: int
    period: int = 0
    """The whole period, where that was fixed as it began."""
    outlasts_waits: bool = False
    """A wait of up to an hour keeps it."""


class StandingOrdeal(Struct, frozen=True, gc=False):
    period: int
    settings: str
    """The fields that it was begun with, as JSON."""


class OrdealProgress(Struct, frozen=True, omit_defaults=True, gc=False):
    """Part of an ordeal's period. Only a whole period without the ordeal drops it."""

    name: str
    seconds: int = 0
    lapses_in: int = 0
    standing: StandingOrdeal | None = None

    def event(self, turn: Turn[Any, Any]) -> Any:
        """The `Ordeal` that stands."""
        assert self.standing
        return turn.rules.event(self.name, json.decode(self.standing.settings) | {"duration": "0"})

    def after(self, seconds: int) -> Self | None:
        """None once it has lapsed."""
        if self.standing:
            return structs.replace(self, seconds=self.seconds + seconds)
        return structs.replace(self, lapses_in=self.lapses_in - seconds) if self.lapses_in > seconds else None


def tell_of_lost(turn: Turn[Any, Any], lost: Iterable[Progress | OrdealProgress]) -> None:
    """Less than an hour is not worth a line (T4)."""
    if parts := [f"{format_duration(part.seconds)} of {part.name}" for part in lost if part.seconds >= HOUR]:
        turn.note("T4", f"No longer counted towards a whole period: {', '.join(parts)}.")
