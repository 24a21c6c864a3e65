"""What the story engine is given."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from witsend.adventure.events import Vocabulary
from witsend.adventure.model import Adventure, AdventureStep, Reaction
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind
from witsend.odds.subject import Subject


class Character(Struct, frozen=True):
    name: str
    subject: Subject
    mind: Mind
    reached: frozenset[str]
    """The milestones that they begin with."""


class Story(Struct, frozen=True, kw_only=True):
    rules: AnyRuleSet
    adventure: Adventure
    vocabulary: Vocabulary
    party: tuple[Character, ...]
    gap: int
    harm_directions: Mapping[str, int]
    """For each counter, 1 if a higher value is worse and -1 if a lower one is."""
    due: tuple[tuple[Reaction, str], ...] = ()
    """Reactions that come before the first step, each with the name of whoever set it off."""
    epilogue: tuple[AdventureStep, ...] = ()
    """Steps that follow the adventure however it ends, and that set nothing off."""

    def counters_at(self, seat: int, point: int, steps: int) -> Sequence[str]:
        """Those that are read off after so many of the steps. Members of a group, such as Bonds, are slow to read, and
        are wanted only at the start and the end."""
        return list(self.rules.counters if 0 < point < steps else self.rules.counters_of(self.party[seat].mind))
