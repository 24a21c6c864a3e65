"""Numbering the values that simulated runs hold, and the questions and changes that steps put them through."""

from collections.abc import Callable
from typing import Any

from witsend.odds.numbering import Register
from witsend.odds.sealed import ITSELF, Calls, as_function, changes_to

SAME_VALUE = 0
"""The change that changes nothing."""


class Values:
    def __init__(self) -> None:
        self.numbers: Register[Any] = Register()
        self.answers: Register[Any] = Register()
        self._uses: Register[Calls | int] = Register(ITSELF)
        """Calls to make on a value, or the number of another to put in its place."""
        self._functions: list[Callable[[Any], Any]] = [as_function(ITSELF)]

    def question(self, calls: Calls) -> int:
        return self._use(calls)

    def change(self, left_by_step: object) -> int:
        """From a stand-in, or from the real value that a step has put in its place."""
        calls = changes_to(left_by_step)
        return self._use(self.numbers[left_by_step] if calls is None else calls)

    def answer(self, question: int, value: int) -> int:
        return self.answers[self._functions[question](self.numbers.things[value])]

    def changed(self, change: int, value: int) -> int:
        old = self.numbers.things[value]
        return value if (new := self._functions[change](old)) is old else self.numbers[new]

    def _use(self, use: Calls | int) -> int:
        if (number := self._uses[use]) == len(self._functions):
            things = self.numbers.things
            self._functions.append((lambda _: things[use]) if isinstance(use, int) else as_function(use))
        return number
