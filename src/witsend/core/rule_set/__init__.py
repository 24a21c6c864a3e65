"""What a rule set tells the rest of the program. Nothing outside `witsend.rules` knows one set from another."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct, structs

from witsend.core.actions.model import Action, Choose, RunEvent, Threshold, every_action
from witsend.core.edits import keep_points_lost
from witsend.core.errors import InvalidInput, Refused
from witsend.core.events import Event
from witsend.core.facts import Choice, Condition
from witsend.core.fields import About, Declared, Field, fields_of
from witsend.core.names import find_name, folded, public_name
from witsend.core.prices import Price, Purchase
from witsend.core.roll_tables import RollTable
from witsend.core.rows import RollOnTable
from witsend.core.steps import MindT, Steps
from witsend.core.turn import Setting
from witsend.core.values import build, read_values

SheetT = TypeVar("SheetT", bound=Declared)
OptionsT = TypeVar("OptionsT", bound=Declared)

SINGLE_FILES = "witsend.rules.own"
"""The package that sets in single files are imported into."""


class Band(Struct, frozen=True):
    """A character's state in words, which is all that players see of it in some campaigns."""

    name: str
    severity: int
    """0 for a sound mind, up to 4 for one that is out of play."""
    prompt: str
    """For the player: how to play it. It gives no number away."""


class Gauge(Struct, frozen=True):
    """The ends of a counter's bar. The counter itself may go past them."""

    counter: str
    empty: int
    full: int
    worse: Literal["high", "low"] | None = None
    """Where harm takes it. Unless this is given, that is away from the end at which people start."""


class Demo(Struct, frozen=True):
    party: Mapping[str, Mapping[str, object]]
    horrors: Mapping[str, Event]


def group_members(group: str, members: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The counters of a group under their keys: 'bond Sister', and 'bond Sister 2' for a second of that name."""
    counters: dict[str, int] = {}
    for name, value in members:
        key, number = f"{group} {name}", 1
        while folded(key) in map(folded, counters):
            number += 1
            key = f"{group} {name} {number}"
        counters[key] = value
    return counters


class RuleSet(ABC, Generic[SheetT, MindT, OptionsT]):
    name: ClassVar[str]
    title: ClassVar[str]
    game: ClassVar[str]
    source: ClassVar[str]
    """Whom to credit."""
    round_length: ClassVar[int]
    rulebooks: ClassVar[tuple[str, ...]] = ()
    """The packages whose `rulebook.toml` restates this set's rules."""
    rulebook: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """More rules, as such a file would give them. A set in a single file has all of its own here."""
    rule_file: ClassVar[str] = ""
    """The text of the rule file that the set was made from, if it was."""

    sheet_type: type[SheetT]
    mind_type: type[MindT]
    options_type: type[OptionsT]
    events: ClassVar[tuple[type[Event], ...]]
    """One of them is called Wait."""
    counters: ClassVar[Mapping[str, About]]
    counter_groups: ClassVar[Mapping[str, About]] = {}
    """Counters that a character has several of, each with a name, such as Bonds. See `grouped_counters`."""
    milestones: ClassVar[Mapping[str, str]]
    """What each means, from the mildest to the worst, in words that can follow 'the chance of'."""
    demo: ClassVar[Demo]
    side_milestone: ClassVar[str] = ""
    """One that rolls reach with no sign of it in the mind. Exact odds keep it out of their states where they can."""
    tallies: ClassVar[Mapping[str, str]] = {}
    choices: ClassVar[tuple[Choice, ...]] = ()
    tables: ClassVar[Mapping[str, RollTable | None]] = {}
    """Every table that a rule may roll on. None stands for one that only the GM can supply."""
    purchases: ClassVar[tuple[type[Purchase], ...]] = ()
    monster_rolls: ClassVar[frozenset[str]] = frozenset()
    """The purposes of the rolls that a monster makes, which never take a character's dice or Luck."""
    thresholds: ClassVar[tuple[Threshold, ...]] = ()
    """What a rule file has happen when an action's change makes a test true."""
    action_cost: ClassVar[int] = 4
    """The plain steps that one action of a row or a rule file counts as, towards the most that a command can do."""

    def __init_subclass__(cls) -> None:
        """Any campaign can hold tables of its own, so every set has the event that rolls on one."""
        super().__init_subclass__()
        if "events" in vars(cls) and RollOnTable not in cls.events:
            cls.events = (*cls.events, RollOnTable)

    def __reduce__(self) -> str | tuple[Any, ...]:
        """Another process gets its own RULES and not a copy, since sets are told apart by identity."""
        home = type(self).__module__
        while home and getattr(sys.modules.get(home), "RULES", None) is not self:
            home = home.rpartition(".")[0]
        return (resolve_name, (f"{home}:RULES",)) if home else super().__reduce__()

    @property
    def example(self) -> Path | Mapping[str, Any] | None:
        """An adventure to start from: a scenario file, or what one would hold."""
        return self._package_file("example.yaml")

    @property
    def comparison(self) -> Path | Mapping[str, Any] | None:
        """How the set plays neutral scenes when it is compared: a mapping file, or what one would hold."""
        return self._package_file("comparison.yaml")

    @abstractmethod
    def fresh_mind(self, sheet: SheetT) -> MindT:
        """A character to whom nothing has happened yet."""

    @abstractmethod
    def override(self, sheet: SheetT, mind: MindT, counters: Mapping[str, int]) -> MindT:
        """Set counters without firing a rule, and bring the rest of the mind within what the sheet allows.

        Also called with no counters after the sheet changes. Raises Refused for a value that the rules rule out.
        """

    @abstractmethod
    def band(self, sheet: SheetT, mind: MindT) -> Band: ...

    @abstractmethod
    def gauges(self, sheet: SheetT, mind: MindT) -> tuple[Gauge, ...]: ...

    @abstractmethod
    def milestones_at(self, sheet: SheetT, mind: MindT) -> Iterable[str]:
        """The milestones that can be seen in the mind. Rules tell the others as they happen."""

    @abstractmethod
    def conditions(self, sheet: SheetT, options: OptionsT, mind: MindT) -> Iterable[Condition]:
        """The conditions and penalties that the mind holds or implies."""

    def out_of_play(self, sheet: SheetT, mind: MindT) -> str | None:
        """Why no event can change this character any more ('lost', 'dead'), if that is so."""
        return None

    def end_condition(self, sheet: SheetT, mind: MindT, name: str) -> MindT:
        """The GM ends one of `conditions`."""
        counters = " or ".join(field.label for field in self.counter_fields().values())
        raise Refused(f"'{name}' follows from the counters. It ends when {counters} changes.")

    def after_edit(self, old: SheetT, new: SheetT, mind: MindT) -> MindT:
        """The mind under an edited sheet. The points lost stay lost, so an edit and its reverse change nothing."""
        starts = self.fresh_mind(old), self.fresh_mind(new)
        return keep_points_lost(mind, self.counters, *starts, lambda moved: self.override(new, moved, {}))

    def moved(self, sheet: SheetT, mind: MindT, counters: Mapping[str, int]) -> MindT:
        """The mind with these counters, or as near to them as their bounds allow. No rule fires."""
        bounds = {key: self.counter_field(key).about for key in counters}
        within = {key: max(about.low, min(counters[key], about.high)) for key, about in bounds.items()}
        fixed = {key: within.pop(key) for key in counters if key in self.counters}
        return self.override(sheet, structs.replace(mind, **fixed), within)

    def grouped_counters(self, mind: MindT) -> Mapping[str, int]:
        """The members of `counter_groups` that this mind has, as `group_members` gives them."""
        return {}

    def skill_of(self, sheet: SheetT, skills: tuple[str, ...]) -> int | None:
        """The best level that a helper has in any of these skills."""
        return None

    def sheet_price(self, sheet: SheetT) -> Price:
        """What the parts of a sheet that belong to this set cost."""
        raise Refused(f"The {self.name} rules have no point costs.")

    def make_sheet(self, values: Mapping[str, object], options: OptionsT) -> SheetT:
        return build(self.sheet_type, values)

    # The rest is derived from the declarations above.

    def event_type(self, name: object) -> type[Event]:
        return self._events_by_name[find_name("event", name, self._events_by_name, f"in the {self.name} rules")]

    def event(self, name: object, values: Mapping[str, object]) -> Event:
        return build(self.event_type(name), values)

    def wait(self, seconds: int) -> Event:
        return self.event("wait", {"duration": f"{seconds}s"})

    def counter_field(self, key: str) -> Field:
        """The field of a fixed counter, or of any member of a group."""
        group, _, member = key.partition(" ")
        about = self.counters.get(key) or self.counter_groups.get(group) or About("A counter of earlier rules")
        if member:
            about = structs.replace(about, label=f"{about.label or group.capitalize()}: {member}")
        return Field(key, "number", about, None, required=False)

    def counter_fields(self, mind: MindT | None = None) -> dict[str, Field]:
        """The fixed counters, and with a mind, its members of the groups too."""
        return {key: self.counter_field(key) for key in (self.counters if mind is None else self.counters_of(mind))}

    def counters_of(self, mind: MindT) -> dict[str, int]:
        counters = {name: getattr(mind, name) for name in self.counters}
        return counters | dict(self.grouped_counters(mind)) if self.counter_groups else counters

    def conditions_of(self, sheet: SheetT, options: OptionsT, mind: MindT) -> tuple[Condition, ...]:
        """The set's own `conditions`, and those with a modifier that a row or the GM has started."""
        return (*self.conditions(sheet, options, mind), *mind.modifying)

    def without_condition(self, sheet: SheetT, mind: MindT, name: str) -> MindT:
        """The GM ends one of `conditions_of`."""
        left = tuple(condition for condition in mind.modifying if condition.name != name)
        return (
            self.end_condition(sheet, mind, name) if left == mind.modifying else structs.replace(mind, modifying=left)
        )

    def can_end(self, sheet: SheetT, mind: MindT, name: str) -> bool:
        try:
            self.without_condition(sheet, mind, name)
        except Refused:
            return False
        return True

    def with_helpers(
        self, event: object, values: Mapping[str, object], sheets: Mapping[str, SheetT]
    ) -> dict[str, object]:
        """The values for an event, with a skill level in place of each helper who is named."""
        skills = {folded(name): field.about.skills for name, field in fields_of(self.event_type(event)).items()}
        read = dict(values)
        for key, value in values.items():
            if (wanted := skills.get(folded(key))) and isinstance(value, str) and value.strip()[:1].isalpha():
                helper = find_name("character", value, sheets, "to give aid", prefix=True)
                if (level := self.skill_of(sheets[helper], wanted)) is None:
                    raise InvalidInput(f"{helper}'s sheet has no {' or '.join(wanted)}. Add it, or give a number.")
                read[key] = level
        return read

    def suggestions(self, field: Field, sheets: Iterable[SheetT] = (), tables: Iterable[str] = ()) -> list[str]:
        """Values to offer for a field, given the sheets of those whom it is for and the names of the tables in use."""
        if field.about.picks_from == "tables":
            return list(tables)
        lists = (getattr(sheet, field.about.picks_from) for sheet in sheets if field.about.picks_from)
        held = sorted({getattr(item, "name", item) for items in lists for item in items}, key=folded)
        return list(dict.fromkeys((*held, *field.about.suggestions)))

    def choices_with(self, tables: Iterable[RollTable]) -> tuple[Choice, ...]:
        """The set's own choices, and those that the rows of a campaign's own tables put."""
        in_rows = {action.choice.name: action.choice for action in _actions_in(tables) if isinstance(action, Choose)}
        return tuple((in_rows | {choice.name: choice for choice in self.choices}).values())

    def is_players_choice(self, name: str, own_tables: Iterable[RollTable] = ()) -> bool:
        return any(choice.name == name and choice.by == "player" for choice in self.choices_with(own_tables))

    def may_pass_on(self, event: Event, tables: Iterable[RollTable]) -> bool:
        """Whether the event might touch another character, with these tables in use. It errs towards yes."""
        return event.may_pass_on() or any(
            call.others or self.event_type(call.event).may_pass_on is not Event.may_pass_on
            for call in _events_run_by(tables)
        )

    def forgetting(self, later: Collection[Event]) -> Steps:
        """Steps that clear a mind of what can make no difference to these events. Only forecasts run them."""
        return ()

    def may_run_events(self, tables: Iterable[RollTable]) -> bool:
        """Whether a row of these tables can."""
        return any(_events_run_by(tables))

    def new_character(self, values: Mapping[str, object], options: OptionsT) -> tuple[dict[str, Any], SheetT, MindT]:
        """The sheet values given, the whole sheet and the mind, from sheet fields and counters to start from."""
        sheet_fields = fields_of(self.sheet_type)
        where = f"on a {self.name} sheet"
        # Which members a group has is known only once the sheet is.
        members = {key: value for key, value in values.items() if self._names_a_member(key)}
        others = {key: value for key, value in values.items() if key not in members}
        read = read_values(self.counter_fields() | sheet_fields, others, where)
        given = {name: value for name, value in read.items() if name in sheet_fields}
        sheet = self.make_sheet(given, options)
        mind = self.fresh_mind(sheet)
        counters = {name: value for name, value in read.items() if name not in sheet_fields}
        return (
            given,
            sheet,
            self.override(sheet, mind, counters | read_values(self.counter_fields(mind), members, where)),
        )

    def read_choices(self, answers: Mapping[str, object], own_tables: Collection[RollTable] = ()) -> dict[str, str]:
        """Answers given beforehand, checked now so that a slip is not found only when the choice comes up."""
        choices = self.choices_with(own_tables)
        options = {choice.name: [] if choice.open else list(dict(choice.options)) for choice in choices}
        options |= {f"{table}_row": [] for table in (*self.tables, *(own.name for own in own_tables))}
        read = {}
        for typed, answer in answers.items():
            name = find_name("choice", typed, options, f"in the {self.name} rules")
            text = ("yes" if answer else "no") if isinstance(answer, bool) else str(answer)
            read[name] = find_name("answer", text, options[name], f"to {name}") if options[name] else text
        return read

    def insist_on_tables(self, choices: Mapping[str, str], in_use: Container[str]) -> None:
        """The answer 'table' rolls on the table of the choice's own name, which the GM may have yet to supply."""
        for name, answer in choices.items():
            if answer == "table" and name in self.tables and name not in in_use:
                raise Refused(f"There is no {name} table to roll on. Import your own, or choose something else.")

    def setting(
        self, sheet: SheetT, options: OptionsT, tables: Iterable[RollTable] = (), ruled_out: Iterable[str] = ()
    ) -> Setting[SheetT, OptionsT]:
        """`tables` are the GM's own, which take the place of the built-in ones."""
        in_use = {name: table for name, table in self.tables.items() if table} | {own.name: own for own in tables}
        return Setting(sheet, options, self.round_length, in_use, frozenset(map(folded, ruled_out)), self)

    @cached_property
    def _events_by_name(self) -> dict[str, type[Event]]:
        return {public_name(event): event for event in self.events}

    def _names_a_member(self, key: str) -> bool:
        known = map(folded, (*self.counters, *fields_of(self.sheet_type)))
        return folded(key) not in known and any(
            folded(key).startswith(f"{folded(one)} ") for one in self.counter_groups
        )

    def _package_file(self, name: str) -> Path | None:
        module = sys.modules[type(self).__module__]
        # A set in a single file shares its folder with others.
        if not module.__package__ or module.__package__ == SINGLE_FILES:
            return None
        path = Path(str(module.__file__)).with_name(name)
        return path if path.is_file() else None


def _actions_in(tables: Iterable[RollTable]) -> Iterator[Action]:
    return (action for table in tables for row in table.rows for action in every_action(row.do))


def _events_run_by(tables: Iterable[RollTable]) -> Iterator[RunEvent]:
    return (action for action in _actions_in(tables) if isinstance(action, RunEvent))


AnyRuleSet = RuleSet[Any, Any, Any]
