"""What an adventure asks of the GM next: an event to play, or something to decide. Front ends only lay these out."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct, structs

from witsend.adventure.chances import repeat_chances, show_chance
from witsend.adventure.model import AdventureStep
from witsend.core.errors import InvalidInput, quoted
from witsend.core.names import find_name
from witsend.core.values import read_text
from witsend.table.adventures.words import times_in_words
from witsend.table.commands.adventures import Decide
from witsend.table.state.adventures import Cue


class _UpNext(Struct, frozen=True, kw_only=True, tag_field="kind"):
    cue: Cue
    title: str
    within: tuple[str, ...] = ()
    """The labels of the groups and ways that it is in, outermost first."""
    prompt: str
    """One sentence: what is asked, or whom the event is for and why."""

    @property
    def heading(self) -> str:
        return ": ".join((*self.within[-1:], self.title))


class NextEvent(_UpNext, frozen=True, kw_only=True, tag="event"):
    step: AdventureStep
    event: str
    """The name of the event or the saved horror."""
    takes_time: bool
    note: str
    """What the GM's log says of it. A label may give the plot away, so players are not told it."""
    taking_part: list[str]
    left_out: dict[str, str]
    """The other characters, and why."""


class Way(Struct, frozen=True):
    label: str
    chance: float
    decision: Decide

    def __str__(self) -> str:
        return self.label if self.chance in (0, 1) else f"{self.label} ({self.share})"

    @property
    def share(self) -> str:
        return show_chance(round(self.chance, 3))


class WayWanted(_UpNext, frozen=True, kw_only=True, tag="way"):
    """A `chance`, an `if`, a `one_of`, or whether the party leaves."""

    ways: tuple[Way, ...]

    @property
    def foregone(self) -> Way | None:
        """The way that the plan takes, if no dice are needed to tell."""
        return next((way for way in self.ways if way.chance == 1), None)

    def decide(self, answer: Sequence[str], random: Random) -> Decide:
        """The answer is a way's number, from 1, or the start of its label."""
        if not answer:
            (way,) = random.choices(self.ways, [way.chance for way in self.ways])
            return structs.replace(way.decision, rolled=not self.foregone)
        typed, numbered = " ".join(answer), {str(number): way for number, way in enumerate(self.ways, 1)}
        if typed in numbered:
            return numbered[typed].decision
        labelled = {way.label: way for way in reversed(self.ways)}
        return labelled[find_name("way", typed, [way.label for way in self.ways], prefix=True)].decision


class TimesWanted(_UpNext, frozen=True, kw_only=True, tag="times"):
    dice: str

    def decide(self, answer: Sequence[str], random: Random) -> Decide:
        """The answer is how many times, with whatever the dice add."""
        chances = repeat_chances(self.dice)
        typed = read_text(" ".join(answer)) or str(random.choices(list(chances), list(chances.values()))[0])
        if typed not in map(str, range(max(chances) + 1)):
            raise InvalidInput(f"{quoted(typed)} is not a number of times from 0 to {max(chances)}.")
        in_words = f"{self.title}: {times_in_words(typed)}"
        return Decide(cue=self.cue, in_words=in_words, rolled=not answer, times=int(typed))


class PickWanted(_UpNext, frozen=True, kw_only=True, tag="who"):
    """Whom a whole group is for. A single event has its victim among those `taking_part`."""

    picked: list[str]
    party: list[str]

    def decide(self, answer: Sequence[str], random: Random) -> Decide:
        """The answer is names, in place of those that were drawn."""
        names = [find_name("character", typed, self.party, "at the table", prefix=True) for typed in answer]
        picked = tuple(name for name in self.party if name in (names or self.picked))
        return Decide(cue=self.cue, in_words=f"{self.title}: for {', '.join(picked)}", picked=picked)


Decision = WayWanted | TimesWanted | PickWanted
UpNext = NextEvent | Decision
