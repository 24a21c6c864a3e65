"""Who is in the party, and what is on their sheets."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import structs

from witsend.core.errors import InvalidInput, Refused
from witsend.core.fields import Declared, fields_of
from witsend.core.limits import MAX_PARTY
from witsend.core.names import folded, tidy_name
from witsend.core.play import play
from witsend.core.record import Record
from witsend.core.values import show_value
from witsend.table.state.current import EVERYONE, Character, Profile, Standing, State
from witsend.table.state.results import Command, DiceSource, Done, Result, account_of, band_of
from witsend.table.state.secrets import WIDEST_FIRST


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
        del state.characters[state.member(self.name).name]
        return Done((Result(self.name, "gm", remarks=("Left the party. Their history stays in the log.",)),))


def namesake(state: State, name: str) -> Character | None:
    return next((character for character in state.characters.values() if folded(character.name) == folded(name)), None)


def seat(state: State, entry: int, typed_name: str, values: Mapping[str, object], *, npc: bool = False) -> Result:
    """A new character joins, at the time on the campaign clock."""
    name = tidy_name("character", typed_name)
    if folded(name) == EVERYONE:
        raise InvalidInput(f"'{EVERYONE}' stands for the whole party, so no character can be called that.")
    if taken := namesake(state, name):
        raise Refused(f"There is already a character called {taken.name}. Change them with `set`, or use another name.")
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
    lines = tuple(f"{fields[key].label}: {show_value(value)}" for key, value in given.items() if value is not False)
    return Result(name, "gm", account, lines)


def rewrite_sheet(state: State, character: Character, given: Mapping[str, object]) -> tuple[str, ...]:
    """Give the character a new sheet, keeping their counters as far as it allows, and say what is different."""
    old, sheet = character.sheet, state.rules.make_sheet(given, state.options)
    imported = tuple(name for name in character.profile.imported if name in given)
    character.profile = structs.replace(character.profile, sheet=sheet, given=tuple(given), imported=imported)
    if sheet == old:
        return ()
    before = state.rules.counters_of(character.mind)
    character.revise(partial(_refitted, state, sheet))
    after, counters = state.rules.counters_of(character.mind), state.rules.counter_fields()
    moved = (f"{counters[key].label}: {before[key]} to {after[key]}" for key in after if after[key] != before[key])
    return (*differences(old, sheet), *moved)


def _refitted(state: State, sheet: Declared, standing: Standing) -> Standing:
    """The mind within what a new sheet allows, and a pending roll with the target that it now has."""
    mind, pause = state.rules.override(sheet, standing.mind, {}), standing.pause
    if pause:
        with suppress(Refused):  # answering will say why
            again = play(state.rules, state.setting(sheet), mind, pause.steps[:1], lambda _: None, pause.answered).pause
            if again and again.steps == pause.steps[:1] and again.question.purpose == pause.question.purpose:
                pause = structs.replace(pause, question=again.question)
    return Standing(mind, standing.record, pause)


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
            lines.append(f"{field.label}: {show_value(before)} to {show_value(after)}")
    return tuple(lines)
