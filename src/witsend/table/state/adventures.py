"""The moment of an adventure that a command answers."""

from msgspec import Struct


class Cue(Struct, frozen=True, omit_defaults=True):
    adventure: str
    step: str
    """Its key. Empty for the question of whether the party leaves."""
    played: int
    """How many moves the adventure had seen, so that a stale page or button cannot make the same one twice."""
    set_off_by: str = ""
    """For a reaction, the character whom it is a reaction to."""
