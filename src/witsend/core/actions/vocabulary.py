"""The names that actions may use, and checking an expression against them as it is read."""

import keyword
import re
from collections import ChainMap
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from witsend.core.actions.expressions import CONSTANTS, FUNCTIONS, expression
from witsend.core.actions.scope import CONDITIONS, is_a_name
from witsend.core.errors import InvalidInput, UnknownName, quoted
from witsend.core.fields import Field
from witsend.core.limits import MAX_NAME_LENGTH, MAX_NAMES
from witsend.core.names import find_name, folded
from witsend.core.values import read_text

Meaning = Literal["number", "dice", "member", "other"] | tuple[str, ...]
"""What a name holds. A tuple is the words that it can be, and a member is one chosen from a group of counters."""


@dataclass
class Vocabulary:
    of_character: dict[str, Meaning]
    """The sheet's fields and the counters."""
    counters: Collection[str] = ()
    groups: Collection[str] = ()
    milestones: Collection[str] = ()
    events: Mapping[str, Mapping[str, Field]] = field(default_factory=dict)
    tables: Collection[str] | None = None
    """None where a table may yet be imported."""
    of_event: dict[str, Meaning] = field(default_factory=dict)
    """The event's fields, and what has been named so far."""

    @property
    def meanings(self) -> Mapping[str, Meaning]:
        return ChainMap(self.of_event, self.of_character, {CONDITIONS: "number"})

    def called(self, *wanted: Meaning) -> list[str]:
        return [name for name, meaning in self.meanings.items() if meaning in wanted]

    def declare(self, typed: object, meaning: Meaning) -> str:
        name = read_name(typed)
        if name in self.of_character:
            raise InvalidInput(f"{quoted(name)} is a counter or a field of the sheet already. Use another name.")
        self.of_event[name] = meaning
        if len(self.of_event) > MAX_NAMES:
            raise InvalidInput(f"The events can have at most {MAX_NAMES} fields and named rolls between them.")
        return name

    def expression(self, written: object) -> str:
        """The text of an expression that uses only these names, each for what it holds."""
        if written is None or isinstance(written, Mapping | list):
            raise InvalidInput("Give a number or an expression here, such as stress + 1.")
        parsed = expression(str(written).lower() if isinstance(written, bool) else read_text(written))
        for name in sorted(parsed.numbers):
            self._check_number(name)
        for name in sorted(parsed.dice):
            if self.meanings.get(name) != "dice":
                raise UnknownName("dice field", name, self.called("dice"), "here")
        for name, other in sorted(parsed.compared):
            if isinstance(words := self.meanings.get(name), tuple):
                if folded(other) not in map(folded, words):
                    raise UnknownName("answer", other, words, f"to {name}")
            elif self.meanings.get(name) == "member":
                raise InvalidInput(f"{name} stands for a score, or 0 if none was chosen. Test it with {name} > 0.")
            else:
                self._check_number(name)
                self._check_number(other)
        return parsed.text

    def table(self, typed: object) -> str:
        return read_text(typed) if self.tables is None else find_name("table", typed, self.tables)

    def _check_number(self, name: str) -> None:
        meaning = self.meanings.get(name)
        if meaning == "dice":
            raise InvalidInput(f"{name} holds dice. Roll it first, or use highest({name}) or lowest({name}).")
        if isinstance(meaning, tuple):
            raise InvalidInput(f"{name} holds a word. Test it like {name} == {meaning[0]}.")
        if meaning not in ("number", "member") and name not in CONSTANTS:
            raise UnknownName("number called", name, self.called("number", "member"), "here")


def read_name(typed: object) -> str:
    """A name that an expression can use. 'Hit Points' and hit-points are hit_points."""
    name = folded(read_text(typed)).replace(" ", "_")
    if not is_a_name(name) or len(name) > MAX_NAME_LENGTH or re.search(r"\W", name):
        raise InvalidInput(f"{quoted(typed)} will not do as a name. Use letters, digits and _, and nothing like d6.")
    if keyword.iskeyword(name) or name in (*CONSTANTS, *FUNCTIONS, CONDITIONS):
        raise InvalidInput(f"{quoted(name)} has a meaning of its own in expressions. Use another name.")
    return name


def meanings_of(fields: Mapping[str, Field]) -> dict[str, Meaning]:
    meanings: dict[str, Meaning] = {}
    for name, one in fields.items():
        if one.kind in ("number", "flag") or (one.choices and all(isinstance(each, int) for each in one.choices)):
            meanings[name] = "number"
        else:
            meanings[name] = tuple(map(str, one.choices)) or ("dice" if one.kind == "dice" else "other")
        if one.kind == "loss":
            meanings[f"{name}_success"] = meanings[f"{name}_failure"] = "dice"
    return meanings
