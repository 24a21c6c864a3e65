"""An adventure as planned: who goes in, and what happens to them in which order."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from witsend.core.events import Event
from witsend.core.fields import Declared, given_values
from witsend.core.game_time import MINUTE
from witsend.core.names import find_name, public_name
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind
from witsend.core.values import show_values
from witsend.odds.scenes import Between, Journey, Scene, SitOut, waiting
from witsend.odds.turns import Subject

DEFAULT_GAP = 10 * MINUTE
MAX_STEPS = 10_000
"""With repeats written out."""
MAX_CHARACTER_STEPS = 50_000
"""The steps times the size of the party, since a forecast holds figures for each pair."""


class Member(Struct, frozen=True):
    name: str
    sheet: Any
    mind: Mind


class PlannedStep(Struct, frozen=True, kw_only=True):
    event: Event
    label: str = ""
    who: tuple[str, ...] | None = None
    """None for everyone."""
    exceptions: Mapping[str, Event] = {}
    """The event as it is for one character, by name."""
    own_fields: Mapping[str, frozenset[str]] = {}
    """The fields that each of those exceptions sets. The others follow the event."""
    when: tuple[Between, ...] = ()
    chance: float = 1.0
    line: int | None = None

    @property
    def title(self) -> str:
        name, values = public_name(type(self.event)), show_values(given_values(self.event))
        return self.label or (f"{name} ({values})" if values else name)

    def scene_for(self, name: str, rules: AnyRuleSet) -> Scene:
        event = self.exceptions.get(name, self.event)
        sit_out = (SitOut(rules, event),)
        if self.who is not None and name not in self.who:
            return Scene(sit_out)
        return Scene(event.chain(), sit_out, self.when, self.chance)


class Scenario(Struct, frozen=True, kw_only=True):
    rules: AnyRuleSet
    options: Declared
    party: tuple[Member, ...]
    steps: tuple[PlannedStep, ...]
    """As written: one that is repeated is here once."""
    order: tuple[int, ...]
    """The places in `steps`, in the order in which they happen."""
    title: str = ""
    choices: Mapping[str, str] = {}
    gap: int = DEFAULT_GAP
    stop_at: str | None = None
    tables: tuple[RollTable, ...] = ()
    ruled_out: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """What the GM should know about where the party came from."""

    @property
    def anyone(self) -> str:
        """The party in a sentence about what may happen to one of them."""
        return self.party[0].name if len(self.party) == 1 else "anyone"

    def milestone(self, typed: object) -> str:
        return find_name("milestone", typed, self.rules.milestones, f"in the {self.rules.name} rules")

    def step(self, number: int) -> PlannedStep:
        """Counted from 1, with repeats written out."""
        return self.steps[self.order[number - 1]]

    def journey(self, member: Member) -> Journey:
        setting = self.rules.setting(member.sheet, self.options, self.tables, self.ruled_out)
        scenes = [step.scene_for(member.name, self.rules) for step in self.steps]
        return Journey(
            Subject(self.rules, setting, self.choices),
            member.mind,
            tuple(scenes[place] for place in self.order),
            waiting(self.rules, self.gap),
            self.stop_at,
        )

    def harm_direction(self, counter: str) -> int:
        """1 if harm raises the counter and -1 if it lowers it: away from the end of its gauge where people start."""
        sheet = self.party[0].sheet
        fresh = self.rules.fresh_mind(sheet)
        gauge = next((gauge for gauge in self.rules.gauges(sheet, fresh) if gauge.counter == counter), None)
        return -1 if gauge and getattr(fresh, counter) == gauge.full else 1
