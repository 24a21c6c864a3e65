"""What a rule set tells the rest of the program. Nothing outside `witsend.rules` knows one set from another."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from witsend.core.errors import Refused
from witsend.core.events import Event
from witsend.core.facts import Choice, Condition
from witsend.core.fields import About, Declared, Field, fields_of
from witsend.core.names import find_name, folded, public_name
from witsend.core.prices import Price, Purchase
from witsend.core.roll_tables import RollTable
from witsend.core.steps import MindT
from witsend.core.turn import Setting
from witsend.core.values import build, read_values

SheetT = TypeVar("SheetT", bound=Declared)
OptionsT = TypeVar("OptionsT", bound=Declared)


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


class Demo(Struct, frozen=True):
    party: Mapping[str, Mapping[str, object]]
    horrors: Mapping[str, Event]


class RuleSet(ABC, Generic[SheetT, MindT, OptionsT]):
    name: ClassVar[str]
    title: ClassVar[str]
    game: ClassVar[str]
    source: ClassVar[str]
    """Whom to credit."""
    round_length: ClassVar[int]
    rulebooks: ClassVar[tuple[str, ...]]
    """The packages whose `rulebook.toml` restates this set's rules."""

    sheet_type: type[SheetT]
    mind_type: type[MindT]
    options_type: type[OptionsT]
    events: ClassVar[tuple[type[Event], ...]]
    """One of them is called Wait."""
    counters: ClassVar[Mapping[str, About]]
    milestones: ClassVar[Mapping[str, str]]
    """What each means, from the mildest to the worst, in words that can follow 'the chance of'."""
    demo: ClassVar[Demo]
    tallies: ClassVar[Mapping[str, str]] = {}
    accruing: ClassVar[str] = ""
    """A wide-ranging counter that most steps only add to, and that decides no milestone and nobody's being in play.

    It changes no result, but lets a forecast run a step once for many of its values.
    """
    carried: ClassVar[str] = ""
    """A field of the mind that differs from run to run, and that steps use through its methods. Those that give a
    changed copy are annotated with Self.

    It changes no result, but lets a simulation run a step once for all values that give it the same answers.
    """
    choices: ClassVar[tuple[Choice, ...]] = ()
    tables: ClassVar[Mapping[str, RollTable | None]] = {}
    """Every table that a rule may roll on. None stands for one that only the GM can supply."""
    purchases: ClassVar[tuple[type[Purchase], ...]] = ()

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
        raise Refused(f"'{name}' follows from the counters. Set {' or '.join(self.counters)} to end it.")

    def sheet_price(self, sheet: SheetT) -> Price:
        """What the parts of a sheet that belong to this set cost."""
        raise Refused(f"The {self.name} rules have no point costs.")

    def make_sheet(self, values: Mapping[str, object], options: OptionsT) -> SheetT:
        return build(self.sheet_type, values)

    # The rest is derived from the declarations above.

    def event_type(self, name: object) -> type[Event]:
        by_name = {public_name(event): event for event in self.events}
        return by_name[find_name("event", name, by_name, f"in the {self.name} rules")]

    def event(self, name: object, values: Mapping[str, object]) -> Event:
        return build(self.event_type(name), values)

    def wait(self, seconds: int) -> Event:
        return self.event("wait", {"duration": f"{seconds}s"})

    def counter_fields(self) -> dict[str, Field]:
        return {name: Field(name, "number", about, None, required=False) for name, about in self.counters.items()}

    def counters_of(self, mind: MindT) -> dict[str, int]:
        return {name: getattr(mind, name) for name in self.counters}

    def new_character(self, values: Mapping[str, object], options: OptionsT) -> tuple[dict[str, Any], SheetT, MindT]:
        """The sheet values given, the whole sheet and the mind, from sheet fields and counters to start from."""
        sheet_fields = fields_of(self.sheet_type)
        read = read_values(self.counter_fields() | sheet_fields, values, f"on a {self.name} sheet")
        given = {name: value for name, value in read.items() if name in sheet_fields}
        sheet = self.make_sheet(given, options)
        counters = {name: value for name, value in read.items() if name not in sheet_fields}
        return given, sheet, self.override(sheet, self.fresh_mind(sheet), counters)

    def read_choices(self, answers: Mapping[str, object]) -> dict[str, str]:
        """Answers given beforehand, checked now so that a slip is not found only when the choice comes up."""
        options = {choice.name: [option for option, _ in choice.options] for choice in self.choices}
        options |= {f"{table}_row": [] for table in self.tables}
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
        return Setting(sheet, options, self.round_length, in_use, frozenset(map(folded, ruled_out)))


AnyRuleSet = RuleSet[Any, Any, Any]
