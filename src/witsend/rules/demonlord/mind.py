"""What later rolls depend on: Insanity, timed conditions, madnesses, and what a rest makes possible again."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from witsend.core import steps
from witsend.rules.demonlord.tables import CONTRADICTIONS, LONG_TERM, SHORT_TERM, ShortTerm

TIMED_CONDITIONS = ("frightened", "stunned", "dazed", "fatigued")
_TIMERS = (*TIMED_CONDITIONS, "rested")


class Episode(Struct, frozen=True, omit_defaults=True):
    """A short-term madness under way."""

    name: str
    due: int
    """The seconds until its next end roll or, if it has none, until it is over."""
    ends_by_roll: bool = False
    acts_as: str = ""
    own_text: str = ""

    @property
    def kind(self) -> ShortTerm:
        return SHORT_TERM.get(self.acts_as) or ShortTerm(effect="")

    @property
    def effect(self) -> str:
        # Text that a GM edited from the built-in row can still close with that row's ending.
        text = (self.own_text or self.kind.effect).removesuffix(self.kind.ending).strip()
        return f"{text} {self.kind.ending if self.ends_by_roll else ''}".strip()


class Madness(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A long-term madness."""

    name: str
    acts_as: str = ""
    own_text: str = ""
    stage: int = 1
    suppressed: int = 0
    """The seconds left in which it has no effect."""
    barred: bool = False
    """A try at suppressing it has failed since the last rest."""
    hopeful: bool = False
    """For Hope and Despair: which of the two it is."""
    personalities: int = 1
    in_control: int = 1
    """For Fractured Personality: 1 is the true self."""

    @property
    def effect(self) -> str:
        return self.own_text or LONG_TERM.get(self.acts_as, "")

    def rules_out(self, other: "Madness") -> bool:
        """Whether it is the same madness, or one that contradicts it (D13)."""
        same = (self.acts_as or self.name) == (other.acts_as or other.name) or self.name == other.name
        return same or {self.acts_as, other.acts_as} in CONTRADICTIONS


class Mind(steps.Mind, frozen=True, kw_only=True):
    insanity: int = 0
    dead: bool = False
    revelation: bool = False
    episode: Episode | None = None
    madnesses: tuple[Madness, ...] = ()
    """Oldest first."""

    # Seconds left.
    frightened: int = 0
    stunned: int = 0
    dazed: int = 0
    fatigued: int = 0
    rested: int = 0
    """Until the end of a rest gives its rolls again (D7)."""

    # Since the last rest.
    took_quirk: bool = False
    threats: tuple[str, ...] = ()
    """Sorted, so that the order in which they were met makes no new state."""

    def aged(self, seconds: int) -> Self:
        mind = self
        for timer in _TIMERS:
            if left := getattr(self, timer):
                mind = replace(mind, **{timer: max(0, left - seconds)})
        if self.episode:
            mind = replace(mind, episode=replace(self.episode, due=max(0, self.episode.due - seconds)))
        for held in self.madnesses:
            if held.suppressed:
                mind = mind.changing(held, suppressed=max(0, held.suppressed - seconds))
        return mind

    def is_under(self, condition: str) -> bool:
        """Whether they are under a condition of D2, on a timer or through a short-term madness."""
        timed = condition in TIMED_CONDITIONS and getattr(self, condition) > 0
        return timed or (self.episode is not None and self.episode.kind.leaves == condition)

    def put_under(self, condition: str, seconds: int) -> Self:
        """If they are under it already, the longer time holds."""
        return replace(self, **{condition: max(seconds, getattr(self, condition))})

    def madness_named(self, name: str) -> Madness | None:
        return next((held for held in self.madnesses if held.name == name), None)

    def suffers(self, built_in: str) -> Madness | None:
        """Their madness that acts as this built-in one, unless it is suppressed."""
        for held in self.madnesses:  # every roll asks this several times, and a generator is slow to start
            if held.acts_as == built_in and not held.suppressed:
                return held
        return None

    def changing(self, madness: Madness, **changes: int) -> Self:
        """This mind with one of its madnesses changed. At stage 0 it is gone."""
        changed = (replace(held, **changes) if held.name == madness.name else held for held in self.madnesses)
        return replace(self, madnesses=tuple(held for held in changed if held.stage > 0))
