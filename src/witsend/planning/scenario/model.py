"""An adventure with all that a forecast of it needs: the rules, their options, and who goes in."""

from collections import ChainMap
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from witsend.adventure.events import Vocabulary
from witsend.adventure.model import Adventure, AdventureStep, Reaction, length_of
from witsend.core.errors import InvalidInput
from witsend.core.events import Event
from witsend.core.fields import Declared, fields_of
from witsend.core.names import find_name
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind

if TYPE_CHECKING:
    from witsend.odds.story.program import Program
    from witsend.odds.story.story import Story

MAX_CHARACTER_STEPS = 50_000
"""The steps times the size of the party, since a forecast holds figures for each pair."""

ChoicesByHorror = Mapping[str, Mapping[str, str]]


def one_answer_each(own: Mapping[str, str], by_horror: ChoicesByHorror) -> dict[str, str]:
    """As a forecast needs: for each choice the adventure's own, or else that of the first horror that has one."""
    return dict(ChainMap(*map(dict, (own, *by_horror.values()))))


class Member(Struct, frozen=True):
    name: str
    sheet: Any
    mind: Mind
    values: Mapping[str, object]
    """The sheet fields that were given and, for a new character, the counters to start from."""
    is_new: bool = True
    """Written out in the scenario, and not taken from a campaign as they stand."""
    reached: frozenset[str] = frozenset()
    """Milestones from an earlier part of the adventure."""

    @classmethod
    def new(cls, name: str, values: Mapping[str, object], rules: AnyRuleSet, options: Declared) -> "Member":
        _, sheet, mind = rules.new_character(values, options)
        return cls(name, sheet, mind, values)

    def edited(self, changes: Mapping[str, object], rules: AnyRuleSet, options: Declared) -> "Member":
        """With these sheet fields and counters, under these options. One from a campaign keeps the points lost."""
        if self.is_new:
            return Member.new(self.name, {**self.values, **changes}, rules, options)
        on_sheet = fields_of(rules.sheet_type)
        values = {**self.values, **{name: value for name, value in changes.items() if name in on_sheet}}
        counters: dict[str, Any] = {name: value for name, value in changes.items() if name not in on_sheet}
        sheet = rules.make_sheet(values, options)
        mind = self.mind if sheet == self.sheet else rules.after_edit(self.sheet, sheet, self.mind)
        mind = rules.override(sheet, mind, counters) if counters else mind
        return structs.replace(self, sheet=sheet, mind=mind, values=values)


class ScenarioStep(Struct, frozen=True):
    """One event of the adventure, with repeats written out."""

    key: str
    do: str
    event: Event
    label: str
    """Its own, or else its horror's name or its group's label."""
    title: str
    """The label, or else the event in a few words."""
    who: tuple[str, ...]
    """Those whom it can be for. Empty for anyone."""
    line: int | None


class Scenario(Struct, frozen=True, kw_only=True, dict=True):
    rules: AnyRuleSet
    options: Declared
    party: tuple[Member, ...]
    adventure: Adventure
    horrors: Mapping[str, AdventureStep] = {}
    horror_choices: ChoicesByHorror = {}
    """The answers that are saved with the horrors that steps use, by horror."""
    bystanders: Mapping[str, Any] = {}
    """The sheets of those whom steps may name, but who are not in the party and take no part."""
    tables: tuple[RollTable, ...] = ()
    ruled_out: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    """What the GM should know about where the party came from."""
    lines: Mapping[str, int] = {}
    """Where each step is in the file, by its key."""
    due: tuple[tuple[Reaction, str], ...] = ()
    """Reactions that have yet to be played, each with whoever set it off."""
    epilogue: tuple[AdventureStep, ...] = ()
    """Steps that follow the adventure however it ends."""

    def __post_init__(self) -> None:
        length = length_of(self.adventure.steps) + len(self.epilogue)
        if length * len(self.party) > MAX_CHARACTER_STEPS:
            raise InvalidInput(
                f"{length:,} steps for {len(self.party)} characters are too many: multiplied, they can come to at "
                f"most {MAX_CHARACTER_STEPS:,}. Forecast a part of the party at a time."
            )

    @property
    def title(self) -> str:
        return self.adventure.title

    @property
    def stop_at(self) -> str:
        return self.adventure.stop_at

    @property
    def gap(self) -> int:
        return self.adventure.gap_in_seconds(self.rules.round_length)

    @property
    def choices(self) -> dict[str, str]:
        return one_answer_each(self.adventure.choices, self.horror_choices)

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.party]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.rules, {one.name: one.sheet for one in self.party} | dict(self.bystanders), self.horrors)

    @cached_property
    def story(self) -> "Story":
        """As the odds engine takes it."""
        from witsend.odds.story.story import Character, Story  # reading a scenario needs no NumPy
        from witsend.odds.subject import Subject

        def character(member: Member) -> Character:
            setting = self.rules.setting(member.sheet, self.options, self.tables, self.ruled_out)
            subject = Subject(self.rules, setting, self.choices)
            return Character(member.name, subject, member.mind, self._begins_with(member))

        return Story(
            rules=self.rules,
            adventure=self.adventure,
            vocabulary=self.vocabulary,
            party=tuple(map(character, self.party)),
            gap=self.gap,
            harm_directions={counter: self.harm_direction(counter) for counter in self.rules.counters},
            due=self.due,
            epilogue=self.epilogue,
        )

    @cached_property
    def program(self) -> "Program":
        from witsend.odds.story.compiler import compile_story

        return compile_story(self.story)

    @cached_property
    def steps(self) -> list[ScenarioStep]:
        """Every event in the order written, on all ways, with repeats written out and dice at their most."""
        known: dict[object, ScenarioStep] = {}
        written = {step.key: step for step in self.adventure.every_step()}
        branches = {step.label for step in self.program.optional_steps if step.label and not step.is_event}
        for step in self.program.steps:
            if (step.key, step.who) not in known:
                event, title = self.vocabulary.event(step), self.vocabulary.title(step)
                if step.label in branches and not (written[step.key].label or written[step.key].use):
                    title = f"{title}: {step.do}"  # or it would read as the whole branch
                who = step.who if isinstance(step.who, tuple) and "all" not in step.who else ()
                line = self.lines.get(step.key)
                known[step.key, step.who] = ScenarioStep(step.key, step.do, event, step.label, title, who, line)
        return [known[step.key, step.who] for step in self.program.steps]

    def step(self, number: int) -> ScenarioStep:
        """Counted from 1."""
        return self.steps[number - 1]

    def milestone(self, typed: object) -> str:
        return find_name("milestone", typed, self.rules.milestones, f"in the {self.rules.name} rules")

    def already(self, milestone: str) -> list[str]:
        """Those who have reached it before the first step."""
        return [member.name for member in self.party if milestone in self._begins_with(member)]

    def harm_direction(self, counter: str) -> int:
        """1 if harm raises the counter and -1 if it lowers it.

        Unless its gauge says, that is away from where people start. One with no gauge goes the way of the first.
        """
        sheet = self.party[0].sheet
        fresh = self.rules.fresh_mind(sheet)
        gauges = self.rules.gauges(sheet, fresh)
        gauge = next((gauge for gauge in gauges if gauge.counter == counter), gauges[0] if gauges else None)
        if gauge and gauge.worse:
            return 1 if gauge.worse == "high" else -1
        return -1 if gauge and getattr(fresh, gauge.counter) == gauge.full else 1

    def with_options(self, options: Declared) -> "Scenario":
        """Options can change what follows from a sheet, so the party is made anew."""
        party = tuple(member.edited({}, self.rules, options) for member in self.party)
        return structs.replace(self, options=options, party=party)

    def _begins_with(self, member: Member) -> frozenset[str]:
        return member.reached | frozenset(self.rules.milestones_at(member.sheet, member.mind))
