"""Who is in the party, and what is on their sheets."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec import structs

from witsend.core.errors import InvalidInput, Refused
from witsend.core.fields import Declared, fields_of
from witsend.core.limits import MAX_PARTY
from witsend.core.names import folded, tidy_name
from witsend.core.play import play
from witsend.core.record import Record
from witsend.core.values import show_value, value_in_words
from witsend.table.commands.adventures import forget_in_adventures, rename_in_adventures
from witsend.table.state.current import EVERYONE, Character, FormerName, Profile, Standing, State
from witsend.table.state.results import Command, DiceSource, Done, Result, account_of, band_of
from witsend.table.state.secrets import WIDEST_FIRST

_RESERVED_NAMES = {EVERYONE: "the whole party", "screen": "the shared screen"}


class Add(Command, frozen=True, kw_only=True, tag="add"):
    name: str
    fields: dict[str, Any]
    npc: bool = False

    @property
    def title(self) -> str:
        return f"Add {self.name}"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        return Done((seat(state, entry, self.name, self.fields, npc=self.npc),))


class Remove(Command, frozen=True, kw_only=True, tag="remove"):
    name: str

    @property
    def title(self) -> str:
        return f"Remove {self.name}"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        name = state.member(self.name).name
        del state.characters[name]
        forget_in_adventures(state, name)
        return Done((Result(self.name, "gm", remarks=("Left the party. Their history stays in the log.",)),))


class Rename(Command, frozen=True, kw_only=True, tag="rename"):
    old: str
    new: str

    @property
    def title(self) -> str:
        return f"Rename {self.old} to {self.new}"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        character = state.characters.pop(state.member(self.old).name)
        if self.new == self.old:
            raise InvalidInput(f"{self.old} is already called that.")
        # The log pairs answers with their event by name, so the two must not be parted by a change of name.
        if character.underway and not dice_source.replaying:
            raise Refused(f"{self.old} has something pending. Answer or undo that first, and then rename them.")
        _insist_on_free_name(state, self.new)
        former = (*character.profile.former_names, FormerName(self.old, until=entry))
        character.profile = structs.replace(character.profile, name=self.new, former_names=former)
        state.characters[self.new] = character
        if state.night:
            state.night = structs.replace(state.night, counters=self._renamed(state.night.counters))
        for name, horror in state.horrors.items():
            state.horrors[name] = structs.replace(horror, exceptions=self._renamed(horror.exceptions))
        rename_in_adventures(state, self.old, self.new)
        return Done((Result(self.new, "gm", remarks=(f"Was called {self.old}.",)),))

    def _renamed(self, by_name: Mapping[str, Any]) -> dict[str, Any]:
        return {self.new if name == self.old else name: value for name, value in by_name.items() if name != self.new}


def namesake(state: State, name: str) -> Character | None:
    return next((character for character in state.characters.values() if folded(character.name) == folded(name)), None)


def seat(state: State, entry: int, typed_name: str, values: Mapping[str, object], *, npc: bool = False) -> Result:
    """A new character joins, at the time on the campaign clock."""
    name = tidy_name("character", typed_name)
    _insist_on_free_name(state, name)
    if len(state.characters) >= MAX_PARTY:
        raise Refused(f"A campaign holds at most {MAX_PARTY} characters. Remove one first.")
    given, sheet, mind = state.rules.new_character(values, state.options)
    last_seat = max((character.profile.seat for character in state.characters.values()), default=0)
    seen = {one: Standing(mind, Record(time=max(state.times(one, name).values(), default=0))) for one in WIDEST_FIRST}
    standing = seen["gm"]
    believed = {audience: belief for audience, belief in seen.items() if belief != standing}
    profile = Profile(name, last_seat + 1, entry, sheet, tuple(given), npc=npc)
    character = state.characters[name] = Character(profile, standing, believed=believed)
    if state.night:
        counters = state.night.counters | {name: state.rules.counters_of(mind)}
        state.night = structs.replace(state.night, counters=counters)
    account = account_of(state, character, band_of(state, character, standing), standing, ())
    fields = fields_of(type(sheet))
    lines = (f"{fields[key].label}: {value_in_words(value)}" for key, value in given.items() if value is not False)
    return Result(name, "gm", account, tuple(lines))


def _insist_on_free_name(state: State, name: str) -> None:
    if meaning := _RESERVED_NAMES.get(folded(name)):
        raise InvalidInput(f"'{folded(name)}' stands for {meaning}, so no character can be called that.")
    if taken := namesake(state, name):
        raise Refused(f"There is already a character called {taken.name}. Edit that one, or use another name.")


def rewrite_sheet(state: State, character: Character, given: Mapping[str, object]) -> tuple[str, ...]:
    """Give the character a new sheet, keeping the points that they have lost, and say what is different."""
    rules = state.rules
    old, sheet = character.sheet, rules.make_sheet(given, state.options)
    character.profile = structs.replace(character.profile, sheet=sheet, given=tuple(given))
    if sheet == old:
        return ()

    def edited(standing: Standing) -> Standing:
        standing = structs.replace(standing, mind=rules.after_edit(old, sheet, standing.mind))
        return with_question_updated(state, sheet, standing)

    before = rules.counters_of(character.mind)
    character.revise(edited)
    after = rules.counters_of(character.mind)
    moved = (
        f"{rules.counter_field(key).label}: {before.get(key, 'none')} to {after.get(key, 'none')}"
        for key in before | after
        if before.get(key) != after.get(key)
    )
    return tuple(dict.fromkeys((*differences(old, sheet), *moved)))


def with_question_updated(state: State, sheet: Declared, standing: Standing) -> Standing:
    """With the target that a pending roll has after an edit."""
    if pause := standing.pause:
        with suppress(Refused):  # answering will say why
            asking = pause.steps[:1]
            again = play(state.rules, state.setting(sheet), standing.mind, asking, lambda _: None, pause.answered).pause
            if again and again.steps == asking and again.question.purpose == pause.question.purpose:
                return structs.replace(standing, pause=structs.replace(pause, question=again.question))
    return standing


def differences(old: Declared, new: Declared) -> tuple[str, ...]:
    lines = []
    for name, field in fields_of(type(new)).items():
        before, after = getattr(old, name), getattr(new, name)
        if field.kind == "list":
            gained, lost = (
                [item for item in after if item not in before],
                [item for item in before if item not in after],
            )
            moves = (("now with", gained), ("now without", lost))
            lines += [f"{field.label}: {how} {show_value(items)}" for how, items in moves if items]
        elif before != after:
            lines.append(f"{field.label}: {value_in_words(before)} to {value_in_words(after)}")
    return tuple(lines)
