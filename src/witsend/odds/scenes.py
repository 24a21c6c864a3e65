"""What one character goes through in a forecast."""

from msgspec import Struct

from witsend.core.steps import Mind, Steps
from witsend.odds.turns import Subject


class Between(Struct, frozen=True):
    """Holds while a counter is within these ends, or with `negated` while it is not."""

    counter: str
    low: float
    high: float
    negated: bool = False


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
