"""Actions as data. Tables and paused steps are stored with them, so the tags are part of the campaign file's format.

Every `str` that stands for a number is an expression.
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from witsend.core.facts import Choice
from witsend.core.limits import MAX_SIDES

Names = tuple[tuple[str, int | str], ...]
"""An event's fields and the rolls and choices that it has named. Dice and words are held as text."""


class _Action(Struct, frozen=True, omit_defaults=True, cache_hash=True, tag_field="action"):
    pass


class Roll(_Action, frozen=True, tag="roll"):
    dice: str
    """Dice, or the name of a dice field."""
    name: str


class Pool(_Action, frozen=True, tag="pool"):
    size: str
    sides: Annotated[int, Meta(le=MAX_SIDES)]
    faces: tuple[int, int]
    """The lowest and the highest that are counted."""
    name: str

    def __post_init__(self) -> None:
        """Actions come in other people's campaigns too, where no reader has checked them."""
        if not 1 <= self.faces[0] <= self.faces[1] <= self.sides:
            raise ValueError("A pool counts faces that its dice do not have")


class Amount(Struct, frozen=True, omit_defaults=True):
    counter: str
    text: str
    rolled: bool = False
    """The text is dice or a dice field, after an optional minus."""


class Change(_Action, frozen=True, tag="change"):
    amounts: tuple[Amount, ...]
    sets: bool = False
    """The amounts take the counters' place, and are not added to them."""


class If(_Action, frozen=True, tag="if"):
    test: str
    then: "Actions" = ()
    otherwise: "Actions" = ()


class RollOn(_Action, frozen=True, tag="table"):
    table: str
    plus: str = "0"


class RunEvent(_Action, frozen=True, tag="event"):
    event: str
    values: tuple[tuple[str, bool | int | str], ...] = ()
    computed: tuple[tuple[str, str], ...] = ()
    """The fields that take the value of an expression."""
    copied: tuple[tuple[str, str], ...] = ()
    """The fields that take the dice or the word of another field."""
    others: bool = False
    """It happens to everyone else in the scene instead."""


class Choose(_Action, frozen=True, tag="choose"):
    choice: Choice
    group: str = ""
    """The group of counters whose members are the options."""

    def __post_init__(self) -> None:
        if self.choice.answer_for(self.choice.assumed) is None:
            raise ValueError("A choice assumes an answer that it does not have")


class StartCondition(_Action, frozen=True, tag="start"):
    name: str
    lasts: str = ""
    """Empty if it lasts until the GM ends it."""
    modifier: str = "0"
    text: str = ""


class Reach(_Action, frozen=True, tag="reach"):
    milestone: str


class Note(_Action, frozen=True, tag="note"):
    text: str


class Return(_Action, frozen=True, tag="return"):
    """Nobody writes this. It marks where the actions of a row, a threshold or another event end."""

    rule: str
    names: Names | None = None
    """Those to take up again after another event, which has its own."""


Action = Roll | Pool | Change | If | RollOn | RunEvent | Choose | StartCondition | Reach | Note | Return
Actions = tuple[Action, ...]


class Threshold(Struct, frozen=True, cache_hash=True):
    rule: str
    when: str
    do: Actions


def every_action(actions: Actions) -> Iterator[Action]:
    """These, and those on both sides of each `if`."""
    for action in actions:
        yield action
        if isinstance(action, If):
            yield from every_action(action.then + action.otherwise)
