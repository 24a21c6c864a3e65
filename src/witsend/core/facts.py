"""What happened, as data. Rules tell facts, the log keeps them, and one presenter turns them into sentences.

The tags are part of the campaign file's format.
"""

from typing import Any, Literal, Self

from msgspec import Struct

from witsend.core.dice import Dice
from witsend.core.names import unaccented


class Modifier(Struct, frozen=True):
    amount: int
    reason: str


class Target(Struct, frozen=True, omit_defaults=True):
    """The number to roll against, and how it came about."""

    name: str
    base: int
    modifiers: tuple[Modifier, ...] = ()
    cap: int | None = None
    fails_on: int | None = None
    """A roll of this or more fails whatever the total."""

    @property
    def uncapped(self) -> int:
        return self.base + sum(modifier.amount for modifier in self.modifiers)

    @property
    def total(self) -> int:
        return self.uncapped if self.cap is None else min(self.uncapped, self.cap)

    def plus(self, *modifiers: Modifier) -> Self:
        """This target with more modifiers. Those of 0 are left out, so that a rule can list all that might apply."""
        counted = tuple(modifier for modifier in modifiers if modifier.amount)
        return type(self)(self.name, self.base, self.modifiers + counted, self.cap, self.fails_on)


class Condition(Struct, frozen=True, omit_defaults=True):
    """Something that a character is under, with its effect in words."""

    name: str
    effect: str = ""
    seconds: int | None = None
    """Time left, or None if it does not run out."""
    source: str = ""
    """The kind of thing that caused it, for rules that end everything of one kind."""
    lasting: bool = False
    """A scar, a quirk or a delusion: part of the character from now on."""
    called: str = ""
    """What the GM has named it."""
    since: int = 0
    """For a lasting one, the entry that brought it, which tells two of a kind apart."""
    modifier: int = 0
    """What it adds to rolls to resist. A condition that has one is held in the mind."""


class Choice(Struct, frozen=True, omit_defaults=True):
    """A decision that the rules leave to a person."""

    name: str
    question: str
    options: tuple[tuple[str, str], ...]
    """Each possible answer, and what it means."""
    assumed: str
    """The answer that odds and forecasts take unless told otherwise."""
    by: Literal["gm", "player"] = "gm"
    figures: str = ""
    """Numbers that bear on it, such as the size of a loss. Players get them only if they see numbers."""
    open: bool = False
    """Its options come from the character, so any answer can be given beforehand. Those declared are its policies."""
    policies: tuple[tuple[str, str], ...] = ()
    """Answers that can be given beforehand, such as 'always', each with the option that it means this time."""

    def answer_for(self, given: str | None) -> str | None:
        """The option that an answer or a policy means, if it is on offer."""
        meanings = dict(self.policies) | {option: option for option, _ in self.options}
        if given is None or given in meanings:
            return given and meanings[given]
        return next((option for answer, option in meanings.items() if unaccented(answer) == unaccented(given)), None)


class _Fact(Struct, frozen=True, omit_defaults=True, tag_field="fact"):
    pass


class Rolled(_Fact, frozen=True, tag="rolled"):
    purpose: str
    dice: Dice
    total: int
    """What the dice showed, before anything is added."""
    faces: tuple[int, ...] = ()

    @property
    def typed(self) -> str:
        """What someone would type to give this roll."""
        return "+".join(map(str, self.faces or (self.total,)))


class Chosen(_Fact, frozen=True, tag="chosen"):
    purpose: str
    answer: str


class Checked(_Fact, frozen=True, tag="checked"):
    """The verdict on the roll just made for the same purpose."""

    rule: str
    purpose: str
    target: Target
    succeeded: bool
    margin: int | None = None
    """Never negative, and None in games where it does not matter."""
    critical: bool = False
    adds: tuple[Modifier, ...] = ()
    """What is added to the roll rather than to the target."""
    remark: str = ""
    """Why the verdict is not what the numbers suggest: '14 or more always fails'."""


class Noted(_Fact, frozen=True, tag="noted"):
    rule: str
    text: str
    gm_only: bool = False
    lists: str = ""
    """A source of shown conditions. Their names are added to the text, and with none the note is left out."""


class Changed(_Fact, frozen=True, tag="changed"):
    """A counter moved. No rule tells this: it is seen by comparing the mind before and after a step."""

    rule: str
    counter: str
    before: int
    after: int


class Reached(_Fact, frozen=True, tag="reached"):
    milestone: str


class Tallied(_Fact, frozen=True, tag="tallied"):
    tally: str
    amount: int


class Afflicted(_Fact, frozen=True, tag="afflicted"):
    """A condition that is only shown. One that changes a later roll belongs in the mind."""

    rule: str
    condition: Condition


class Relieved(_Fact, frozen=True, tag="relieved"):
    """The shown conditions from a source end: all of them, or the oldest `count`."""

    source: str
    count: int | None = None


class Elapsed(_Fact, frozen=True, tag="elapsed"):
    seconds: int


class PassedOn(_Fact, frozen=True, tag="passed-on"):
    """Another character undergoes an event because of this one, as a healer who takes on a loss does."""

    to: str
    """A name, or nothing for everyone else in the scene."""
    event: str
    fields: dict[str, Any]


Answer = Rolled | Chosen
Fact = Answer | Checked | Noted | Changed | Reached | Tallied | Afflicted | Relieved | Elapsed | PassedOn
