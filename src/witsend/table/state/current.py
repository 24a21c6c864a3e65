"""A campaign as it stands."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from msgspec import Struct

from witsend.adventure.model import Adventure
from witsend.adventure.progress import Progress
from witsend.core.errors import InvalidInput, Refused
from witsend.core.events import Event
from witsend.core.facts import Chosen
from witsend.core.fields import About, Declared
from witsend.core.game_time import HOUR
from witsend.core.names import find_name, folded
from witsend.core.play import ChoiceWanted, Pause, Question
from witsend.core.record import Record
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import AnyRuleSet
from witsend.core.turn import Setting
from witsend.core.values import show_values

Audience = Literal["table", "player", "gm"]
"""Who may know of an event: everyone, the GM and that character's player, or the GM alone."""

EVERYONE = "all"


class TableOptions(Declared, frozen=True, kw_only=True):
    """What every campaign can choose, whatever its rules."""

    players_see: Annotated[
        Literal["numbers", "bands", "nothing"], About("How much players learn of a character's state")
    ] = "bands"
    ruled_out: Annotated[tuple[str, ...], About("Topics that roll tables must leave alone, such as self-harm")] = ()


class Night(Struct, frozen=True):
    """A game night, and everyone's counters when it began."""

    number: int
    title: str
    counters: dict[str, dict[str, int]]


class Horror(Struct, frozen=True, omit_defaults=True):
    """An event by its public name and values, as it is saved and logged."""

    event: str
    fields: dict[str, Any]
    audience: Audience = "table"
    exceptions: dict[str, dict[str, Any]] = {}
    """Fields for single characters, by their whole names."""
    choices: dict[str, str] = {}

    def __str__(self) -> str:
        parts = (
            show_values(self.fields),
            *(f"for {name}, {show_values(fields)}" for name, fields in self.exceptions.items()),
            show_values(self.choices),
            {"table": "", "player": "private", "gm": "secret"}[self.audience],
        )
        details = "; ".join(filter(None, parts))
        return f"{self.event} ({details})" if details else self.event


class Standing(Struct, frozen=True):
    """All of a character that events change."""

    mind: Any
    record: Record
    pause: Pause | None = None


class Underway(Struct, frozen=True, omit_defaults=True):
    """The event that a character is in the middle of."""

    entry: int
    title: str
    audience: Audience
    choices: dict[str, str] = {}
    ask: bool = False
    """People roll for themselves, so no roll is made unasked."""
    reopened: bool = False
    """Left open by an amendment. Later entries may be waiting on it, so an answer replays them."""
    ticket: str = ""
    """Differs for every question, so that a stale button cannot answer the next one."""
    who: tuple[str, ...] = ()
    """Everyone whom the event named. They are in the scene even if they are absent or NPCs."""

    def decision_on(self, question: Question) -> Chosen | None:
        """The choice that was made with the event, if it is on offer."""
        given = self.choices.get(question.purpose)
        answer = question.choice.answer_for(given) if isinstance(question, ChoiceWanted) else None
        return Chosen(question.purpose, answer) if answer else None


class FormerName(Struct, frozen=True):
    name: str
    until: int
    """The entry that renamed them."""


class Profile(Struct, frozen=True, omit_defaults=True):
    """All of a character that only the GM changes."""

    name: str
    seat: int
    """The party is listed in this order."""
    joined: int
    """The entry that brought them in, which tells them from an earlier or later character of the same name."""
    sheet: Any
    given: tuple[str, ...]
    """The sheet fields that someone gave. The others follow their defaults, as Will follows IQ."""
    absent: bool = False
    npc: bool = False
    from_file: dict[str, Any] = {}
    """Sheet values as files last gave them, so that importing again can tell them from the GM's own."""
    former_names: tuple[FormerName, ...] = ()
    """Oldest first."""

    @property
    def joined_as(self) -> str:
        """Their first name in the campaign. Together with `joined` it identifies them, whatever they are called now."""
        return self.name_at(self.joined)

    def name_at(self, entry: int) -> str:
        return next((former.name for former in self.former_names if entry < former.until), self.name)

    def given_values(self) -> dict[str, object]:
        return {name: getattr(self.sheet, name) for name in self.given}


@dataclass
class Character:
    profile: Profile
    standing: Standing
    underway: Underway | None = None
    believed: dict[Audience, Standing] = field(default_factory=dict)
    """How things look to an audience that has missed a secret event."""

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def sheet(self) -> Any:
        return self.profile.sheet

    @property
    def mind(self) -> Any:
        return self.standing.mind

    @property
    def is_at_the_table(self) -> bool:
        return not (self.profile.absent or self.profile.npc)

    def standing_for(self, audience: Audience) -> Standing:
        return self.believed.get(audience, self.standing)

    def revise(self, change: Callable[[Standing], Standing]) -> None:
        """Make the same change to how they stand and to how they are believed to."""
        self.standing = change(self.standing)
        self.believed = {audience: change(belief) for audience, belief in self.believed.items()}


@dataclass
class State:
    rules: AnyRuleSet
    options: Any
    table_options: TableOptions
    night: Night | None = None
    characters: dict[str, Character] = field(default_factory=dict)
    horrors: dict[str, Horror] = field(default_factory=dict)
    tables: dict[str, RollTable] = field(default_factory=dict)
    adventures: dict[str, Adventure] = field(default_factory=dict)
    progress: dict[str, Progress] = field(default_factory=dict)
    """How far each adventure that has begun has been played, by its key."""
    # How names are looked up. These are not stored.
    exact_names: bool = False
    """The names were stored or posted, and not typed, so the start of a name is not enough."""
    later_names: dict[str, str] = field(default_factory=dict)
    """In a past state: what characters are called today, and their names in it, or none if they came later."""

    @property
    def clock(self) -> int:
        """The latest of the characters' own times (T3)."""
        return max(self.times().values(), default=0)

    def times(self, audience: Audience = "gm", of: str = "") -> dict[str, int]:
        """Everyone's own time as an audience `of` one character knows it. To them the others are as the table sees."""
        return {
            name: character.standing_for("table" if audience == "player" and name != of else audience).record.time
            for name, character in self.characters.items()
        }

    @property
    def roll_tables(self) -> Mapping[str, RollTable]:
        """The tables in use, built in or the GM's own."""
        return self.setting(sheet=None).tables

    def character(self, typed: str) -> Character:
        own = {name: name for name in self.characters}
        # People type today's names. A name that was stored or posted with an old entry is of that time.
        names = self.later_names | own if self.exact_names else own | self.later_names
        found = find_name("character", typed, names, prefix=not self.exact_names)
        if not names[found]:
            raise InvalidInput(f"{found} was not in the party then. Another character had that name.")
        return self.characters[names[found]]

    def among(self, names: Iterable[str]) -> "State":
        """For looking names up among some characters only, so that an error names none of the others."""
        return replace(self, characters={name: self.characters[name] for name in names})

    def behind(self, character: Character) -> int:
        """The seconds by which a character is behind the clock."""
        return self.clock - character.standing.record.time

    def can_catch_up(self, character: Character) -> bool:
        """Whether they are far enough behind the clock to be offered a rest up to it, and free to take one (T6)."""
        return self.behind(character) > HOUR and not character.underway and not self.out_of_play(character)

    def out_of_play(self, character: Character) -> str | None:
        return self.rules.out_of_play(character.sheet, character.mind)

    def member(self, name: str) -> Character:
        """By their whole name, as commands hold it: in a replay with no Ada, 'Ada' must not come to mean Adam."""
        return self.characters.get(name) or self.characters[find_name("character", name, self.characters)]

    def bearer(self, name: str, entry: int) -> Character | None:
        """The character who had this name at that entry, unless they have left the party."""
        then = (one for one in self.characters.values() if one.profile.joined <= entry)
        return next((one for one in then if one.profile.name_at(entry) == name), None)

    def party(self, who: Iterable[str] = (EVERYONE,)) -> list[Character]:
        """The characters meant by names, their first letters or `all`, which leaves out NPCs and the absent."""
        found: dict[str, Character] = {}
        for typed in who:
            if folded(typed) != EVERYONE:
                named = [self.character(typed)]
            elif not (named := [one for one in self.characters.values() if one.is_at_the_table]):
                raise Refused("Nobody is at the table. Add or import a character, or name one who is absent or an NPC.")
            found |= {character.name: character for character in named}
        if not found:
            raise InvalidInput(f"Say who: one or more names, or '{EVERYONE}'.")
        return list(found.values())

    def horror(self, typed: str) -> tuple[str, Event]:
        name = find_name("saved horror", typed, self.horrors, prefix=not self.exact_names)
        return name, self.rules.event(self.horrors[name].event, self.horrors[name].fields)

    def adventure(self, key: str) -> Adventure:
        if key not in self.adventures:
            raise InvalidInput("That adventure is no longer in the campaign.")
        return self.adventures[key]

    def read_choices(self, answers: Mapping[str, object]) -> dict[str, str]:
        choices = self.rules.read_choices(answers, self.tables.values())
        self.rules.insist_on_tables(choices, self.roll_tables)
        return choices

    def setting(self, sheet: Any) -> Setting[Any, Any]:
        return self.rules.setting(sheet, self.options, self.tables.values(), self.table_options.ruled_out)
