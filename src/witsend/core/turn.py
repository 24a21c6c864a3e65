"""A rule's only window on the world: the sheet, the dice, people's decisions and somewhere to say what happened."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from witsend.core.dice import Dice
from witsend.core.errors import RuleSetError
from witsend.core.facts import Afflicted, Choice, Condition, Fact, Noted, Reached, Tallied, Target
from witsend.core.game_time import parse_duration
from witsend.core.roll_tables import RollTable, Row

SheetT = TypeVar("SheetT")
OptionsT = TypeVar("OptionsT")
VerdictT = TypeVar("VerdictT")
T = TypeVar("T")


class Setting(Struct, Generic[SheetT, OptionsT], frozen=True):
    """Everything about a character and their campaign that no event changes."""

    sheet: SheetT
    options: OptionsT
    round_length: int
    tables: Mapping[str, RollTable]
    ruled_out: frozenset[str]
    rules: Any
    """The rule set. Its type is built on this module's, and so cannot be named here."""


class Turn(ABC, Generic[SheetT, OptionsT]):
    """Play, odds and simulation each answer these methods in their own way, and so share every rule."""

    rolls_in_a_row = 1
    """How many a step may make of a roll that is repeated until it succeeds. At the table, each can be a pause."""

    def __init__(self, setting: Setting[SheetT, OptionsT]) -> None:
        self.sheet = setting.sheet
        self.options = setting.options
        self.round_length = setting.round_length
        self.tables = setting.tables
        self.ruled_out = setting.ruled_out
        self.rules = setting.rules
        self.scheduled: list[Any] = []
        """The steps that `run_step` has yet to add to the outcome of the step that is running."""

    @abstractmethod
    def throw(self, purpose: str, dice: Dice, target: Target | None, again_on: frozenset[int]) -> int:
        """What the dice show. A total in `again_on` is rolled again. Rules call `roll`."""

    @abstractmethod
    def choose(self, choice: Choice) -> str:
        """One of the choice's options."""

    @abstractmethod
    def tell(self, fact: Fact) -> None:
        """Say what happened. Nothing told can be read back, so it never multiplies the states of a forecast."""

    @abstractmethod
    def refuse(self, reason: str) -> None:
        """Turn down what was asked. A forecast cannot ask again, so there this returns and the rule makes do."""

    def roll(self, purpose: str, dice: Dice, target: Target | None = None) -> int:
        """The value of the dice. `purpose` names the roll to people, and pairs it with its dice in an amendment."""
        return dice.value(self.throw(purpose, dice, target, frozenset())) if dice.count else dice.add

    def roll_judged(self, purpose: str, dice: Dice, target: Target, judge: Callable[[int, int], VerdictT]) -> VerdictT:
        """What a pure function makes of the roll and the target's total. The odds follow verdicts, not rolls."""
        return judge(self.roll(purpose, dice, target), target.total)

    def roll_several(self, rolls: Callable[[], VerdictT], *deciding: Hashable) -> VerdictT:
        """The result of a function that only rolls and explains. `deciding` is all that it depends on but the dice.

        The odds then follow its few results, and not every way of its dice for every step that makes those rolls.
        """
        return rolls()

    def answer_in_advance(self, choice: Choice) -> str | None:
        """What a forecast was told to answer every time. A rule can use it to skip a question that changes nothing."""
        return None

    def roll_on(self, table_name: str, bonus: int = 0) -> Row:
        """A row that touches no topic that the group has ruled out. If none can come up, the GM picks."""
        table, called = self.tables[table_name], table_name.replace("_", "-")
        dice, totals = table.dice, table.dice.totals
        barred = _barred_totals(table, bonus, self.ruled_out)
        if len(barred) < len(totals):
            return table.row_at(dice.value(self.throw(f"{called} table", dice, None, barred)) + bonus)
        allowed = [row for row in table.rows if not row.touches(self.ruled_out)] or table.rows
        likely = dice.value(totals[len(totals) // 2]) + bonus
        nearest = min(allowed, key=lambda row: max(row.low - likely, likely - row.high))
        options = tuple((str(row.low), row.name) for row in allowed)
        question = f"Every row of the {called} table that could come up is ruled out. Which row instead?"
        return table.row_at(int(self.choose(Choice(f"{table.name}_row", question, options, str(nearest.low)))))

    def follow_with(self, *steps: Any) -> None:
        """Have these steps run next, for a helper that cannot return them. They come before the outcome's own."""
        self.scheduled += steps

    def spend(self, work: int) -> None:
        """Own up to a run that took as long as this many plain steps, so that play can refuse one command too long."""

    def seconds(self, duration: str) -> int:
        return parse_duration(duration, self.round_length)

    def in_detail(self, detail: Callable[[], T], enough: Callable[[], T]) -> T:
        """For a value that people are shown in full, though less of it decides what happens. A forecast takes that."""
        return detail()

    def note(self, rule: str, text: str | Callable[[], str]) -> None:
        """Pass a function for text that holds a counter. A forecast never calls it, and so need not know the value."""
        self.tell(Noted(rule, text if isinstance(text, str) else text()))

    def remind_gm(self, rule: str, text: str | Callable[[], str]) -> None:
        self.tell(Noted(rule, text if isinstance(text, str) else text(), gm_only=True))

    def afflict(self, rule: str, condition: Condition) -> None:
        self.tell(Afflicted(rule, condition))

    def reach(self, milestone: str) -> None:
        """For a milestone that cannot be seen in the mind afterwards, such as having failed a check."""
        if milestone not in self.rules.milestones:
            raise RuleSetError(self.rules.name, f"a step reaches '{milestone}'", "Each must be listed in `milestones`")
        self.tell(Reached(milestone))

    def tally(self, name: str, amount: int) -> None:
        if name not in self.rules.tallies:
            raise RuleSetError(self.rules.name, f"a step tallies '{name}'", "Each must be listed in `tallies`")
        self.tell(Tallied(name, amount))


@lru_cache(maxsize=256)  # the odds roll on a table once for each of its totals
def _barred_totals(table: RollTable, bonus: int, ruled_out: frozenset[str]) -> frozenset[int]:
    dice = table.dice
    return frozenset(total for total in dice.totals if table.row_at(dice.value(total) + bonus).touches(ruled_out))
