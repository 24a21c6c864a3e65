"""What a command did, as the log keeps it."""

from typing import ClassVar, NamedTuple, Protocol

from msgspec import Struct

from witsend.core.facts import Answer, Condition, Fact
from witsend.core.play import Answerer, Question
from witsend.core.rule_set import Band
from witsend.table.state.current import Audience, Character, Standing, State, Underway


class Account(Struct, frozen=True, omit_defaults=True):
    """What happened to a character, and how it left them."""

    facts: tuple[Fact, ...]
    counters: dict[str, int]
    band_before: str
    band: str
    in_force: tuple[Condition, ...] = ()
    waiting: Question | None = None
    time: int | None = None
    """The character's own time afterwards. Entries from format 1 lack it."""
    gave_away: bool = False
    """In what an audience is told: the event showed them numbers that a secret had changed."""


class Result(Struct, frozen=True, omit_defaults=True):
    character: str
    audience: Audience
    account: Account | None = None
    """None if the character was left out."""
    remarks: tuple[str, ...] = ()
    """For the GM: why they were left out, or what was edited."""
    origin: int = 0
    """The entry that began the event, which for an answer is an earlier one."""
    title: str = ""
    answers: tuple[Answer, ...] = ()
    believed: dict[Audience, Account] = {}
    """How it looked to an audience that has missed a secret event."""


class Done(Struct, frozen=True):
    results: tuple[Result, ...] = ()
    remarks: tuple[str, ...] = ()


class Outcome(NamedTuple):
    """Of playing steps on a character."""

    standing: Standing
    account: Account
    answers: tuple[Answer, ...]


class DiceSource(Protocol):
    """Whoever supplies the dice and decisions: the people at the table, or the log when entries are replayed."""

    replaying: ClassVar[bool]

    def includes(self, character: str) -> bool:
        """False for someone whom a replay leaves as the log has them."""

    def known_outcome(self, character: str, underway: Underway) -> Outcome | None:
        """In a replay, what the log says of a character whose true part in the entry is no different now."""

    def answerer(self, character: str, underway: Underway) -> Answerer: ...


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="command"):
    """What was asked. It holds all that is needed to do it again, because an amendment replays what came after it."""

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def acts_on(self) -> tuple[str, ...]:
        """Whom it is for, if it plays on each by themselves. Any other command can depend on the whole campaign."""
        return ()

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        """Change `state`, which is thrown away if this raises."""
        raise NotImplementedError


def conditions_of(state: State, character: Character, standing: Standing) -> tuple[Condition, ...]:
    return (*state.rules.conditions_of(character.sheet, state.options, standing.mind), *standing.record.conditions)


def band_of(state: State, character: Character, standing: Standing) -> Band:
    return state.rules.band(character.sheet, standing.mind)


def account_of(
    state: State, character: Character, band_before: Band, after: Standing, facts: tuple[Fact, ...]
) -> Account:
    return Account(
        facts,
        state.rules.counters_of(after.mind),
        band_before.name,
        band_of(state, character, after).name,
        tuple(condition for condition in conditions_of(state, character, after) if not condition.lasting),
        after.pause.question if after.pause else None,
        after.record.time,
    )
