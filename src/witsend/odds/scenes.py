"""What one character goes through in a forecast."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from witsend.core.events import Event
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind, Outcome, Step, Steps
from witsend.core.turn import Turn
from witsend.odds.turns import Subject


class Between(Struct, frozen=True):
    """Holds while a counter is within these ends, or with `negated` while it is not."""

    counter: str
    low: float
    high: float
    negated: bool = False

    def holds(self, value: Any) -> Any:
        """For one value of the counter, or for each in an array."""
        return ((self.low <= value) & (value <= self.high)) != self.negated


class SitOut(Step, frozen=True):
    """Whoever skips an event waits for as long as it takes."""

    rules: AnyRuleSet
    event: Event

    def run(self, turn: Turn[Any, Any], mind: Mind) -> Outcome[Mind]:
        return Outcome(mind, waiting(self.rules, self.event.time_taken(turn, mind)))


@lru_cache(maxsize=256)
def waiting(rules: AnyRuleSet, seconds: int) -> Steps:
    return rules.wait(seconds).chain() if seconds else ()


class Scene(Struct, frozen=True):
    steps: Steps
    otherwise: Steps = ()
    """For someone who does not take part."""
    when: tuple[Between, ...] = ()
    chance: float = 1.0


class Journey(Struct, frozen=True):
    subject: Subject
    mind: Mind
    scenes: tuple[Scene, ...]
    gap: Steps = ()
    """Follows every scene."""
    stop_at: str | None = None
    """After the scene in which they reach this milestone, the character is left as they are."""
