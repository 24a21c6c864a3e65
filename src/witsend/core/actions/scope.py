"""What the names in an expression stand for, at one moment of one character's play."""

from collections.abc import Mapping
from typing import Any

from witsend.core.actions.expressions import CONSTANTS, expression
from witsend.core.dice import Dice, parse_dice
from witsend.core.errors import InvalidInput, RuleSetError, quoted
from witsend.core.facts import Choice
from witsend.core.fields import fields_of
from witsend.core.values import whole_number

CONDITIONS = "conditions"
NO_MEMBER = "none"
MEMBER_POLICIES = ((NO_MEMBER, "none of them"), ("highest", "the highest"), ("lowest", "the lowest"))
NO_NAMES: Mapping[str, int | str] = {}


class CharacterScope:
    """It reads only the parts of the mind that are asked for, since the odds share a step between minds that agree."""

    __slots__ = ("mind", "names", "read", "rules", "sheet")

    def __init__(self, rules: Any, sheet: Any, mind: Any, names: Mapping[str, int | str] = NO_NAMES) -> None:
        self.rules, self.sheet, self.mind, self.names = rules, sheet, mind, names
        self.read = 0
        """The length of all the expressions that it has worked out."""

    def value_of(self, text: str) -> Any:
        self.read += len(text)
        try:
            return expression(text).evaluate(self)
        except InvalidInput as error:
            rule = "An expression must have a value for every character, whatever the dice show"
            raise RuleSetError(self.rules.name, str(error).rstrip("."), rule) from None

    def number(self, name: str) -> Any:
        if name in self.names:
            value = self.names[name]
            # Text here is a chosen member of a group, which stands for its score.
            return self.rules.grouped_counters(self.mind).get(value, 0) if isinstance(value, str) else value
        if name in self.rules.counters:
            return getattr(self.mind, name)
        if name == CONDITIONS:
            return sum(condition.modifier for condition in self.mind.modifying)
        if name in self.rules.counter_groups:
            return sum(self.members(name).values())
        if name in CONSTANTS:
            return CONSTANTS[name]
        if not isinstance(value := self.given(name), int):
            raise InvalidInput(f"{quoted(name)} is not a number here.")
        return value

    def word(self, name: str) -> str | None:
        value = self.names.get(name) if name not in fields_of(self.rules.sheet_type) else getattr(self.sheet, name)
        return value if isinstance(value, str) else None

    def dice(self, text: str) -> Dice:
        """Of a dice field, or as they are written."""
        return parse_dice(self.given(text) if is_a_name(text) else text)

    def given(self, name: str) -> Any:
        """The value of a field of the event or the sheet, or of something named."""
        if name in self.names:
            return self.names[name]
        if name not in fields_of(self.rules.sheet_type):
            fault = f"they use {quoted(name)} when nothing has given it a value"
            raise RuleSetError(self.rules.name, fault, "Roll it on every way that leads there")
        return getattr(self.sheet, name) or 0

    def members(self, group: str) -> dict[str, int]:
        counters = self.rules.grouped_counters(self.mind)
        return {key: value for key, value in counters.items() if key.startswith(f"{group} ")}


def answer_values(choice: Choice) -> dict[str, int | str]:
    """What each answer is in an expression. Numbers, or yes and no, are numbers, and any others are words."""
    numbers = {option: CONSTANTS.get(option, whole_number(option)) for option, _ in choice.options}
    known = {option: number for option, number in numbers.items() if number is not None}
    return dict(known) if len(known) == len(numbers) else {option: option for option in numbers}


def is_a_name(text: str) -> bool:
    """Whether it is a field's name rather than dice. Nothing may be called d6."""
    return text.isidentifier() and not (text[0] == "d" and text[1:].isdigit())
