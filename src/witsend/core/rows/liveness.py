"""Which names are still needed. A step that forgets the others is equal to more steps, so the odds merge them."""

from collections.abc import Iterable
from functools import lru_cache

from witsend.core.actions.expressions import expression
from witsend.core.actions.model import (
    Action,
    Actions,
    Change,
    Choose,
    If,
    Pool,
    Return,
    Roll,
    RollOn,
    RunEvent,
    StartCondition,
    Threshold,
)
from witsend.core.roll_tables import RollTable

SHARED = "*"
"""Among the names needed, stands for those that rows and thresholds take from the event that leads to them."""


@lru_cache(maxsize=8192)
def names_needed(actions: Actions, afterwards: frozenset[str] = frozenset()) -> frozenset[str]:
    needed = afterwards
    for action in reversed(actions):
        match action:
            case If(_, then, otherwise):
                needed = names_needed(then, needed) | names_needed(otherwise, needed)
            case Roll(name=name) | Pool(name=name):
                needed -= {name}
            case Choose(choice):
                needed -= {choice.name}
            case Return(names=names) if names is not None:
                needed = frozenset()
        needed |= _names_read(action)
    return needed


@lru_cache(maxsize=64)
def names_shared(tables: tuple[RollTable, ...], thresholds: tuple[Threshold, ...]) -> frozenset[str]:
    lists = [row.do for table in tables for row in table.rows] + [threshold.do for threshold in thresholds]
    return frozenset(name for actions in lists for name in names_needed(actions))


@lru_cache(maxsize=8192)
def _names_read(action: Action) -> frozenset[str]:
    match action:
        case Roll(dice):
            return frozenset({dice})
        case Pool(text) | If(text) | StartCondition(modifier=text):
            return _names_in([text])
        case Change(amounts):
            fields = {amount.text.removeprefix("-") for amount in amounts if amount.rolled}
            counters = {amount.counter for amount in amounts}
            return _names_in(amount.text for amount in amounts if not amount.rolled) | fields | counters | {SHARED}
        case RollOn(_, plus):
            return _names_in([plus]) | {SHARED}
        case RunEvent(computed=computed, copied=copied):
            return _names_in(dict(computed).values()) | {name for _, name in copied}
    return frozenset()


def _names_in(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(name for text in texts for name in expression(text).names)
