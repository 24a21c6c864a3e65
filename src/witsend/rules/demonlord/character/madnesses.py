"""The long-term madnesses that a character has (D13)."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from witsend.core.facts import Modifier
from witsend.rules.demonlord.character.tables import (
    CONFIDENCE,
    CONTRADICTIONS,
    GLOOMS,
    HOPE_AND_DESPAIR,
    LONG_TERM,
    SHATTERED_INTELLECT,
)


class Madness(Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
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
    modifier: int = 0
    """From a GM's row: boons, or below 0 banes, on rolls to resist."""

    @property
    def effect(self) -> str:
        return self.own_text or LONG_TERM.get(self.acts_as, "")

    def rules_out(self, other: "Madness") -> bool:
        """Whether it is the same madness, or one that contradicts it (D13)."""
        same = (self.acts_as or self.name) == (other.acts_as or other.name) or self.name == other.name
        return same or {self.acts_as, other.acts_as} in CONTRADICTIONS


class ChallengeEffects(Struct, frozen=True, gc=False):
    """What a character's long-term madnesses do to a Will challenge."""

    boons: tuple[Modifier, ...] = ()
    falters: bool = False
    """A failure dazes them, or flips hope and despair."""
    shattered: bool = False


class Madnesses(Struct, frozen=True, cache_hash=True, gc=False):
    """A character's long-term madnesses."""

    held: tuple[Madness, ...] = ()
    """Oldest first."""

    def names(self) -> tuple[str, ...]:
        return tuple([held.name for held in self.held])

    def named(self, name: str) -> Madness | None:
        return next((held for held in self.held if held.name == name), None)

    def in_the_way_of(self, new: Madness) -> Madness | None:
        return next((held for held in self.held if held.rules_out(new)), None)

    def suffered(self, built_in: str) -> Madness | None:
        for held in self.held:
            if held.acts_as == built_in and not held.suppressed:
                return held
        return None

    def name_of(self, built_in: str) -> str:
        """That of the one `suffered`, or ''. The odds need not tell its stages apart for this."""
        held = self.suffered(built_in)
        return held.name if held else ""

    def any_suppressed(self) -> bool:
        return any(held.suppressed for held in self.held)

    def modifiers(self) -> tuple[Modifier, ...]:
        return tuple(Modifier(held.modifier, held.name) for held in self.held if held.modifier and not held.suppressed)

    def challenge_effects(self) -> ChallengeEffects:
        boons = []
        if glooms := self.suffered(GLOOMS):
            boons.append(Modifier(-1, glooms.name))
        if confidence := self.suffered(CONFIDENCE):
            boons.append(Modifier(1, confidence.name))
        if moods := self.suffered(HOPE_AND_DESPAIR):
            boons.append(Modifier(1, "hope") if moods.hopeful else Modifier(-1, "despair"))
        return ChallengeEffects(
            tuple(boons), falters=bool(confidence or moods), shattered=bool(self.suffered(SHATTERED_INTELLECT))
        )

    def with_new(self, new: Madness) -> Self:
        return replace(self, held=(*self.held, new))

    def changing(self, name: str, **changes: int) -> Self:
        changed = [replace(held, **changes) if held.name == name else held for held in self.held]
        return replace(self, held=tuple([held for held in changed if held.stage > 0]))

    def aged(self, seconds: int) -> Self:
        aged = self
        for held in self.held:
            if held.suppressed:
                aged = aged.changing(held.name, suppressed=max(0, held.suppressed - seconds))
        return aged

    def unbarred(self) -> Self:
        unbarred = self
        for held in self.held:
            if held.barred:
                unbarred = unbarred.changing(held.name, barred=False)
        return unbarred
