"""What later rolls depend on: Insanity, timed conditions, madnesses, and what a rest makes possible again."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from witsend.core import steps
from witsend.core.facts import Modifier
from witsend.core.rows.conditions import condition_modifiers
from witsend.rules.demonlord.character.madnesses import Madness, Madnesses
from witsend.rules.demonlord.character.tables import SHORT_TERM, ShortTerm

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
    modifier: int = 0
    """From a GM's row: boons, or below 0 banes, on rolls to resist."""

    @property
    def kind(self) -> ShortTerm:
        return SHORT_TERM.get(self.acts_as) or ShortTerm(effect="")

    @property
    def effect(self) -> str:
        # Text that a GM edited from the built-in row can still close with that row's ending.
        text = (self.own_text or self.kind.effect).removesuffix(self.kind.ending).strip()
        return f"{text} {self.kind.ending if self.ends_by_roll else ''}".strip()


class Mind(steps.Mind, frozen=True, kw_only=True):
    remembers = ("threats",)

    insanity: int = 0
    dead: bool = False
    revelation: bool = False
    episode: Episode | None = None
    madnesses: Madnesses = Madnesses()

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
        return replace(mind, madnesses=self.madnesses.aged(seconds)) if self.madnesses.any_suppressed() else mind

    def is_under(self, condition: str) -> bool:
        """Whether they are under a condition of D2, on a timer or through a short-term madness."""
        timed = condition in TIMED_CONDITIONS and getattr(self, condition) > 0
        return timed or (self.episode is not None and self.episode.kind.leaves == condition)

    def put_under(self, condition: str, seconds: int) -> Self:
        """If they are under it already, the longer time holds."""
        return replace(self, **{condition: max(seconds, getattr(self, condition))})

    def suffers(self, built_in: str) -> Madness | None:
        """Their madness that acts as this built-in one, unless it is suppressed."""
        return self.madnesses.suffered(built_in)

    def boons_to_resist(self) -> tuple[Modifier, ...]:
        """The modifiers of conditions and of the GM's own rows. In this game each point is a boon or a bane."""
        episode = (Modifier(self.episode.modifier, self.episode.name),) if self.episode else ()
        return (*condition_modifiers(self), *episode, *self.madnesses.modifiers())

    def changing(self, madness: Madness, **changes: int) -> Self:
        """This mind with one of its madnesses changed. At stage 0 it is gone."""
        return replace(self, madnesses=self.madnesses.changing(madness.name, **changes))
