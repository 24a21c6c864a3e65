"""The party at a glance, as one viewer may see it. A field is filled only where it is allowed."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct, structs, to_builtins

from witsend.core.facts import Choice, Condition
from witsend.core.game_time import format_clock, format_duration
from witsend.core.names import capitalised
from witsend.core.play import ChoiceWanted, Question, RollWanted
from witsend.core.rule_set import Band
from witsend.table.state.current import Character, Horror, Standing, State
from witsend.table.state.results import band_of, conditions_of
from witsend.table.state.secrets import kept_from, may_give_away
from witsend.table.views.sentences import (
    Line,
    bare,
    condition_in_words,
    name_in_words,
    question_in_words,
    secret_warning,
)
from witsend.table.views.viewers import Detail, Viewer


class Bar(Struct, frozen=True):
    counter: str
    label: str
    value: int
    empty: int
    full: int

    @property
    def filled(self) -> float:
        return min(1.0, max(0.0, (self.value - self.empty) / ((self.full - self.empty) or 1)))


class CharacterView(Struct):
    name: str
    absent: bool
    band: Band | None = None
    counters: dict[str, int] = {}
    bars: tuple[Bar, ...] = ()
    conditions: tuple[Condition, ...] = ()
    """What they are under now, and the penalties in force."""
    scars: tuple[Condition, ...] = ()
    """Whatever has become part of them: scars, quirks, delusions."""
    tallies: dict[str, int] = {}
    labels: dict[str, str] = {}
    """Of the counters that are worth showing, which leaves out those of a group that have always been 0."""
    # The rest is for the GM alone.
    sheet: dict[str, Any] = {}
    npc: bool = False
    out_of_play: str | None = None
    time: int | None = None
    tonight: dict[str, int] = {}
    """How far each counter has moved since the last game night began."""
    believed: dict[str, dict[str, int]] = {}
    """The counters as the table or their player knows them, where a secret event has been kept from them."""
    secret_warning: str = ""
    """To show before an event that others will see."""
    behind: int = 0
    """The seconds by which their own time trails the campaign clock."""

    @property
    def marks(self) -> tuple[str, ...]:
        """A word or two each, to stand beside the name."""
        behind = f"{format_duration(self.behind)} behind the clock"
        marks = {"absent": self.absent, "NPC": self.npc, behind: self.behind}
        return tuple(mark for mark, holds in marks.items() if holds)

    @property
    def counters_without_bars(self) -> list[tuple[str, int]]:
        """Such as each Bond, by label."""
        with_bars = {bar.counter for bar in self.bars}
        return [(label, self.counters[name]) for name, label in self.labels.items() if name not in with_bars]

    def notes(self, *, with_prompt: bool = False) -> Iterator[Line]:
        """All that there is to say beside the bars and the band. `with_prompt` adds how to play the band."""
        if others := self.counters_without_bars:
            yield Line("note", ", ".join(f"{label} {value}" for label, value in others))
        for condition in self.conditions + self.scars:
            yield Line("condition", f"{capitalised(condition_in_words(condition))}.")
        if self.tallies:
            yield Line("note", capitalised(", ".join(f"{name_in_words(name)} {n}" for name, n in self.tallies.items())))
        if self.tonight:
            moves = (f"{self._label(name)} {moved:+}" for name, moved in self.tonight.items())
            yield Line("note", f"This game night: {', '.join(moves)}")
        for counters, alike in groupby(self.believed, key=self.believed.__getitem__):
            wrong = (f"{self._label(name)} {n}" for name, n in counters.items() if n != self.counters.get(name))
            kept = f"A secret is kept from the {' and the '.join(alike)}"
            yield Line("secret", f"{kept}, who would say {', '.join(wrong)}".removesuffix(", who would say "))
        if with_prompt and self.band and self.band.prompt:
            yield Line("note", f"To play it: {self.band.prompt}")

    def _label(self, counter: str) -> str:
        return self.labels.get(counter, name_in_words(counter))

    def __str__(self) -> str:
        counters = ", ".join(f"{bar.label} {bar.value}" for bar in self.bars)
        parts = (counters, self.band.name if self.band else "", *map(condition_in_words, self.conditions + self.scars))
        return f"{self.name}: {'; '.join(filter(None, parts))}".removesuffix(": ")


class Pending(Struct, frozen=True):
    character: str
    title: str
    question: Question
    ticket: str
    """Pass it with the answer, which is then refused if the question has moved on."""
    entry: int | None = None

    @property
    def prompt(self) -> str:
        """The whole question: what to roll and against what, or what to choose among."""
        return question_in_words(self.question)

    def __str__(self) -> str:
        return f"{self.character}, {self.title}: {self.prompt}"


class Status(Struct):
    rules: str
    players_see: Detail
    characters: dict[str, CharacterView]
    pending: list[Pending]
    """What this viewer can answer."""
    # The rest is for the GM alone.
    revision: int | None = None
    """The number of the latest entry."""
    clock: int | None = None
    night: int | None = None
    night_title: str = ""
    options: dict[str, Any] = {}
    horrors: dict[str, Horror] = {}
    tables: tuple[str, ...] = ()
    """The roll tables that the GM has supplied."""

    @property
    def when(self) -> tuple[str, ...]:
        """The clock and the game night in words, as far as the viewer may know them."""
        clock = "" if self.clock is None else format_clock(self.clock)
        night = f"night {self.night}: {self.night_title}".removesuffix(": ") if self.night else ""
        return tuple(filter(None, (clock, night)))

    def __str__(self) -> str:
        return "\n".join(map(str, (*self.characters.values(), *self.pending)))


def status_for(viewer: Viewer, state: State, characters: Iterable[Character], revision: int) -> Status:
    seen = [character for character in characters if viewer.sees(state, character.name)]
    views = {character.name: _character_for(viewer, state, character) for character in seen}
    status = Status(state.rules.name, state.table_options.players_see, views, list(pending_for(viewer, state, seen)))
    if viewer.is_gm:
        status.revision, status.clock = revision, state.clock
        status.night, status.night_title = (state.night.number, state.night.title) if state.night else (None, "")
        status.options = to_builtins(structs.asdict(state.options) | structs.asdict(state.table_options))
        status.horrors, status.tables = state.horrors, tuple(state.tables)
    return status


def pending_for(viewer: Viewer, state: State, characters: Iterable[Character]) -> Iterator[Pending]:
    for character in characters:
        underway, audience = character.underway, viewer.audience_for(character.name)
        if underway and audience != "table" and viewer.sees(state, character.name, underway.audience):
            pause = character.standing_for(audience).pause
            if pause and (question := question_for(viewer, viewer.detail(state), pause.question)):
                entry = underway.entry if viewer.is_gm else None
                yield Pending(character.name, underway.title, question, underway.ticket, entry)


def question_for(viewer: Viewer, detail: Detail, question: Question) -> Question | None:
    if isinstance(question, RollWanted):
        return question if detail == "numbers" else RollWanted(question.purpose, bare(question.dice))
    choice = question.choice
    if viewer.is_gm:
        return question
    if choice.by != "player":
        return None
    # What a policy such as 'when it matters' would answer tells how near a threshold the character is.
    figures = choice.figures if detail == "numbers" else ""
    # What an option would cost, such as a Bond's score, is for the character's own player.
    is_explained = detail == "numbers" or bool(viewer.characters)
    options = tuple((answer, meaning if is_explained else "") for answer, meaning in choice.options)
    return ChoiceWanted(Choice(choice.name, choice.question, options, "", choice.by, figures))


def condition_for(viewer: Viewer, detail: Detail, condition: Condition) -> Condition:
    """A condition's length and its effect can each give a number away, and its entry a gap in the log."""
    if detail != "numbers":
        return Condition(condition.name, lasting=condition.lasting, called=condition.called)
    return condition if viewer.is_gm else structs.replace(condition, since=0)


def _character_for(viewer: Viewer, state: State, character: Character) -> CharacterView:
    detail, audience = viewer.detail(state), viewer.audience_for(character.name)
    standing = character.standing_for(audience)
    view = CharacterView(character.name, character.profile.absent)
    if detail != "nothing":
        band = band_of(state, character, standing)
        view.band = structs.replace(band, prompt="") if audience == "table" else band
        conditions = [condition_for(viewer, detail, one) for one in conditions_of(state, character, standing)]
        view.conditions = tuple(condition for condition in conditions if not condition.lasting)
        view.scars = tuple(condition for condition in conditions if condition.lasting)
    if detail == "numbers":
        view.counters = state.rules.counters_of(standing.mind)
        view.bars = _bars(state, character, standing)
        at_first = state.rules.counters_of(state.rules.fresh_mind(character.sheet))
        shown = (
            name
            for name, value in view.counters.items()
            if name in state.rules.counters or value or at_first.get(name, 1)
        )
        view.labels = {name: state.rules.counter_field(name).label for name in shown}
        view.tallies = standing.record.tallies
    if viewer.is_gm:
        _add_gm_notes(view, state, character)
    return view


def _bars(state: State, character: Character, standing: Standing) -> tuple[Bar, ...]:
    fields, counters = state.rules.counter_fields(standing.mind), state.rules.counters_of(standing.mind)
    return tuple(
        Bar(gauge.counter, fields[gauge.counter].label, counters[gauge.counter], gauge.empty, gauge.full)
        for gauge in state.rules.gauges(character.sheet, standing.mind)
    )


def _add_gm_notes(view: CharacterView, state: State, character: Character) -> None:
    view.sheet = to_builtins(structs.asdict(character.sheet))
    view.npc, view.time = character.profile.npc, character.standing.record.time
    view.out_of_play = state.rules.out_of_play(character.sheet, character.mind)
    view.behind = 0 if view.out_of_play else state.behind(character)
    at_start = state.night.counters.get(character.name, {}) if state.night else {}
    view.tonight = {name: now - then for name, now in view.counters.items() if now != (then := at_start.get(name, now))}
    view.secret_warning = secret_warning(character.name) if may_give_away(state, character) else ""
    view.believed = {
        audience: state.rules.counters_of(character.believed[audience].mind) for audience in kept_from(state, character)
    }
