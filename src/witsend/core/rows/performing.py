"""Performing actions, as ordinary steps that play, the odds and simulation all run."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from msgspec import Meta, structs

from witsend.core.actions.expressions import expression
from witsend.core.actions.lengths import parse_lasts
from witsend.core.actions.model import (
    Action,
    Actions,
    Amount,
    Change,
    Choose,
    If,
    Names,
    Note,
    Pool,
    Reach,
    Return,
    Roll,
    RollOn,
    RunEvent,
    StartCondition,
)
from witsend.core.actions.scope import MEMBER_POLICIES, NO_MEMBER, CharacterScope, answer_values
from witsend.core.dice import Dice
from witsend.core.errors import InvalidInput, RuleSetError, quoted
from witsend.core.events import Event
from witsend.core.facts import Choice, Condition, PassedOn
from witsend.core.fields import fields_of
from witsend.core.limits import MAX_ACTIONS, MAX_DICE, MAX_NUMBER
from witsend.core.names import find_name, public_name
from witsend.core.roll_tables import Row
from witsend.core.rows.conditions import with_condition
from witsend.core.rows.liveness import SHARED, names_needed, names_shared
from witsend.core.steps import MindT, Outcome, Step, Steps
from witsend.core.turn import Turn
from witsend.core.values.loss import parse_loss

CHARACTERS_PER_STEP = 25
"""Working out expressions of this length takes about as long as a plain step."""
_FEW_TOTALS = 20
"""A roll with more is tested in a step of its own, so that the odds follow its totals once and not for every mind."""


class ScriptedEvent(Event, frozen=True, kw_only=True):
    """An event of a rule file."""

    actions: ClassVar[Actions] = ()

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        return Outcome(mind, self.steps(turn))

    def steps(self, turn: Turn[Any, Any]) -> Steps:
        return _continuing(turn, self.actions, self.rule, self.names(), work=0)

    def names(self) -> dict[str, int | str]:
        names: dict[str, int | str] = {}
        for name, field in fields_of(type(self)).items():
            value = names[name] = getattr(self, name)
            if field.kind == "flag":
                names[name] = int(value)
            elif field.kind == "loss":
                names[f"{name}_success"], names[f"{name}_failure"] = map(str, parse_loss(value))
        return names


class Perform(Step, frozen=True, omit_defaults=True, cache_hash=True):
    """The actions that are left of an event or a row. One run makes one roll or one change, and hands on the rest."""

    actions: Actions
    for_rule: str
    names: Names = ()
    work: Annotated[int, Meta(ge=0)] = 0
    """The actions that rows, thresholds and other events have brought in so far, which stops an endless chain."""
    rolled: str = ""
    """The name of a roll that the step before made and left untested."""

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.for_rule

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        return _Performance(self, turn, mind).outcome()


class AddCondition(Step, frozen=True):
    condition: Condition

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        return Outcome(with_condition(mind, self.condition))


def _start_condition(turn: Turn[Any, Any], rule: str, condition: Condition) -> None:
    turn.afflict(rule, condition)
    if condition.modifier:
        turn.follow_with(AddCondition(condition))


def show_row(turn: Turn[Any, Any], rule: str, row: Row, source: str) -> None:
    """Say what the row does and, if it lasts, put the character under a condition of its name."""
    said = row.text if row.text.startswith(row.name) else ": ".join(filter(None, (row.name, row.text)))
    turn.note(rule, f"{said}." if said[-1:].isalnum() and not row.text else said)
    _start_for(turn, rule, row.lasts, Condition(row.name, row.text, source=source, modifier=row.modifier))


def table_rule(table: str) -> str:
    """The id under which a rule file's rulebook lists a table."""
    return f"{table.replace('_', '-')}-table"


def _start_for(turn: Turn[Any, Any], rule: str, lasts: str, condition: Condition) -> None:
    if (length := parse_lasts(lasts)) is None:
        _start_condition(turn, rule, structs.replace(condition, lasting=True))
    elif seconds := length.roll(turn, f"{condition.name} duration"):
        _start_condition(turn, rule, structs.replace(condition, seconds=seconds))


def _continuing(turn: Turn[Any, Any], actions: Actions, rule: str, names: Mapping[str, int | str], work: int) -> Steps:
    return (Perform(actions, rule, _still_needed(turn, actions, names), work),) if actions else ()


def _still_needed(turn: Turn[Any, Any], actions: Actions, names: Mapping[str, int | str]) -> Names:
    if not names:
        return ()
    needed = names_needed(actions)
    shared = names_shared(tuple(turn.tables.values()), turn.rules.thresholds) if SHARED in needed else ()
    return tuple(sorted([pair for pair in names.items() if pair[0] in needed or pair[0] in shared]))


class _Performance:
    """One run of a `Perform`."""

    def __init__(self, step: Perform, turn: Turn[Any, Any], mind: Any) -> None:
        self.turn, self.rules, self.mind = turn, turn.rules, mind
        self.left, self.rule, self.names, self.work = step.actions, step.for_rule, dict(step.names), step.work
        self.scope = CharacterScope(turn.rules, turn.sheet, mind, self.names)
        self.first: Steps = ()
        self.rolled, self.leaves_untested = step.rolled, False
        """The name of the roll that has just been made, and whether its test is for the next step."""
        self.said = 0
        """The length of the text that it has added to the result, which the log will have to keep."""

    def outcome(self) -> Outcome[Any]:
        """The first action is performed, and then those that only settle what comes next."""
        mind, performed = self.mind, 0
        while self.left and (not performed or isinstance(self.left[0], _SETTLING)):
            action, self.left = self.left[0], self.left[1:]
            self._perform(action)
            performed += 1
            if self.mind is not mind or self.first or self.turn.scheduled or self.leaves_untested:
                break  # what follows must see the change, and does not happen if that has put them out of play
        handled = self.scope.read + self.said + len(self.left)
        self.turn.spend(self.rules.action_cost + performed + handled // CHARACTERS_PER_STEP)
        rest = _continuing(self.turn, self.left, self.rule, self.names, self.work)
        if self.leaves_untested:
            rest = (structs.replace(rest[0], rolled=self.rolled),)
        return Outcome(self.mind, self.first + rest)

    def _perform(self, action: Action) -> None:
        _PERFORMERS[type(action)](self, action)

    def _roll(self, roll: Roll) -> None:
        dice = self.scope.dice(roll.dice)
        self.names[roll.name] = self.turn.roll(roll.name.replace("_", " "), dice)
        self.rolled = roll.name if dice.count else ""
        self.leaves_untested = len(dice.totals) > _FEW_TOTALS and bool(self.left) and isinstance(self.left[0], If)

    def _pool(self, pool: Pool) -> None:
        size = max(0, int(self.scope.value_of(pool.size)))
        if size > MAX_DICE:
            raise InvalidInput(f"{quoted(pool.size)} makes a pool of {size:,} dice. The limit is {MAX_DICE}.")
        self.names[pool.name] = self.turn.roll(pool.name.replace("_", " "), Dice(size, pool.sides, hits=pool.faces))
        self.rolled = pool.name if size else ""

    def _if(self, branch: If) -> None:
        holds = self.scope.value_of(branch.test)
        self.left = (branch.then if holds else branch.otherwise) + self.left
        if self.rolled and self.rolled in expression(branch.test).names:
            self.turn.note(self.rule, lambda: self._verdict(branch.test, holds))

    def _verdict(self, test: str, holds: bool) -> str:
        """What a roll was measured against, and how that came out."""
        sides = " against ".join(str(int(self.scope.value_of(side))) for side in expression(test).sides)
        self.said += len(test)
        return f"Is {test}? {'Yes' if holds else 'No'}{f': {sides}' if sides else ''}."

    def _change(self, change: Change) -> None:
        if rolled := next((amount for amount in change.amounts if amount.rolled), None):
            known = Amount(rolled.counter, str(self._roll_amount(rolled, change.sets)))
            amounts = tuple(known if amount is rolled else amount for amount in change.amounts)
            self.left = (Change(amounts, change.sets), *self.left)
            return
        counters = {}
        for amount in change.amounts:
            value = self.scope.value_of(amount.text)
            for key, now in self._counters_called(amount.counter).items():
                counters[key] = value + (0 if change.sets else now)
        before = CharacterScope(self.rules, self.turn.sheet, self.mind)
        self.mind = self.scope.mind = self.rules.moved(self.turn.sheet, self.mind, counters)
        for threshold in reversed(self.rules.thresholds):
            if self.scope.value_of(threshold.when) and not before.value_of(threshold.when):
                self._enter(threshold.do, threshold.rule)

    def _roll_amount(self, amount: Amount, sets: bool) -> int:
        dice, lowers = self.scope.dice(amount.text.removeprefix("-")), amount.text.startswith("-")
        label = self.rules.counter_field(amount.counter).label if amount.counter in self.rules.counters else "Points"
        value = min(
            self.turn.roll(f"New {label}" if sets else f"{label} {'lost' if lowers else 'gained'}", dice), MAX_NUMBER
        )
        # 1d-3 can come to less than nothing, and a loss must not heal.
        return -max(0, value) if lowers else max(0, value)

    def _counters_called(self, name: str) -> Mapping[str, int]:
        """A counter, every member of a group, or the member that was chosen under this name."""
        if name in self.rules.counters:
            return {name: getattr(self.mind, name)}
        if name in self.rules.counter_groups:
            return self.scope.members(name)
        chosen = self.scope.given(name)
        return {key: value for key, value in self.rules.grouped_counters(self.mind).items() if key == chosen}

    def _roll_on(self, roll: RollOn) -> None:
        table = find_name("table", roll.table, self.turn.tables, "for the rules to roll on")
        rule = table_rule(table) if self.rules.rule_file and table in self.rules.tables else self.rule
        if plus := int(self.scope.value_of(roll.plus)):
            self.turn.note(rule, f"The roll on the {table.replace('_', ' ')} table has {plus:+}.")
        row = self.turn.roll_on(table, plus)
        self.said += len(row.name + row.text)
        show_row(self.turn, rule, row, source=table)
        if not self.rules.rule_file and self.rules.tables.get(table):
            self.turn.remind_gm(rule, "Rolled by itself, this row brings none of its built-in rules with it.")
        self._enter(row.do, rule)

    def _run_event(self, call: RunEvent) -> None:
        values: dict[str, Any] = dict(call.values)
        values |= {field: int(self.scope.value_of(text)) for field, text in call.computed}
        values |= {field: self.scope.given(name) for field, name in call.copied}
        event = self.rules.event(call.event, values)
        if call.others:
            self.turn.tell(PassedOn("", public_name(type(event)), values))
        elif isinstance(event, ScriptedEvent) and not event.takes_time:
            self._enter(event.actions, event.rule, _still_needed(self.turn, self.left, self.names))
            self.names.clear()
            self.names |= event.names()
        else:
            self.first = event.chain()

    def _choose(self, choose: Choose) -> None:
        choice = self._among_members(choose) if choose.group else choose.choice
        answer = self.turn.choose(choice) if len(choice.options) > 1 else choice.options[0][0]
        if choose.group:
            self.names[choice.name] = f"{choose.group} {answer}"
        else:
            self.names[choice.name] = answer_values(choice)[answer]

    def _among_members(self, choose: Choose) -> Choice:
        scores = {key.partition(" ")[2]: score for key, score in self.scope.members(choose.group).items() if score > 0}
        highest, lowest = (pick(scores, key=scores.__getitem__, default=NO_MEMBER) for pick in (max, min))
        options = (MEMBER_POLICIES[0], *((name, "") for name in scores))
        policies = (("highest", highest), ("lowest", lowest))
        return structs.replace(choose.choice, options=options, policies=policies, open=False)

    def _start(self, start: StartCondition) -> None:
        modifier = max(-MAX_NUMBER, min(int(self.scope.value_of(start.modifier)), MAX_NUMBER))
        self.said += len(start.name + start.text)
        condition = Condition(start.name, start.text, modifier=modifier)
        if start.lasts:
            _start_for(self.turn, self.rule, start.lasts, condition)
        else:
            _start_condition(self.turn, self.rule, condition)

    def _reach(self, reach: Reach) -> None:
        self.turn.reach(reach.milestone)

    def _note(self, note: Note) -> None:
        self.said += len(note.text)
        self.turn.note(self.rule, note.text)

    def _return(self, back: Return) -> None:
        self.rule = back.rule
        if back.names is not None:
            self.names.clear()
            self.names.update(back.names)

    def _enter(self, actions: Actions, rule: str, names_after: Names | None = None) -> None:
        """Put the actions of a row, a threshold or another event before those that are left."""
        if not actions and names_after is None:
            return
        self.work += 1 + len(actions)
        if self.work > MAX_ACTIONS:
            limit = f"One event can lead to at most {MAX_ACTIONS:,} actions"
            raise RuleSetError(self.rules.name, f"{quoted(rule)} is part of an endless chain", limit)
        # A needless Return would tell apart steps that do the same, and a row that rolls again has very many.
        back, left = Return(self.rule, names_after), self.left
        if left and isinstance(outer := left[0], Return):
            back, left = Return(outer.rule, names_after if outer.names is None else outer.names), left[1:]
        if left and back != Return(rule):
            left = (back, *left)
        self.left, self.rule = (*actions, *left), rule


_SETTLING = (If, Reach, Note, Return)
_PERFORMERS: dict[type, Any] = {
    Roll: _Performance._roll,
    Pool: _Performance._pool,
    Change: _Performance._change,
    If: _Performance._if,
    RollOn: _Performance._roll_on,
    RunEvent: _Performance._run_event,
    Choose: _Performance._choose,
    StartCondition: _Performance._start,
    Reach: _Performance._reach,
    Note: _Performance._note,
    Return: _Performance._return,
}
