"""The GM's word is law: setting values and ending conditions, with no rule firing."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec import structs

from witsend.core.errors import InvalidInput, Refused, UnknownName, WitsEndError
from witsend.core.facts import Afflicted, Changed, Condition, Fact, Noted
from witsend.core.fields import About, Field, fields_of
from witsend.core.game_time import parse_duration
from witsend.core.names import find_name, tidy_name
from witsend.core.values import read_text
from witsend.table.commands.edits import edited, field_for, without_defaults
from witsend.table.commands.party import rewrite_sheet
from witsend.table.state.current import Audience, Character, Standing, State
from witsend.table.state.results import Account, Command, DiceSource, Done, Result, account_of, band_of, conditions_of
from witsend.table.state.secrets import move_on


class Set(Command, frozen=True, kw_only=True, tag="set"):
    who: tuple[str, ...]
    fields: dict[str, Any] = {}
    """Counters, tallies and sheet fields, as `edited` reads them."""
    end: tuple[str, ...] = ()
    start: dict[str, str] = {}
    """Conditions of the GM's own, each with its duration, or with none if it lasts until it is ended."""
    call: dict[str, str] = {}
    """Names for scars, quirks and the like."""
    absent: bool | None = None
    npc: bool | None = None
    reveal: bool = False
    audience: Audience = "table"
    note: str = ""

    @property
    def title(self) -> str:
        return "Set by the GM"

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        if self == Set(who=self.who, audience=self.audience, note=self.note):
            raise InvalidInput("Say what to set: a value such as will=12, or a condition to end.")
        return Done(tuple(self._override(state, state.member(name), dice_source.replaying) for name in self.who))

    def _override(self, state: State, character: Character, replaying: bool) -> Result:
        on_sheet, in_play = self._edits(state)
        values = edited(fields_of(state.rules.sheet_type), structs.asdict(character.sheet), on_sheet)
        remarks = rewrite_sheet(state, character, without_defaults(character.profile.given_values() | values))
        remarks += self._mark(character)

        def retell(audience: Audience) -> tuple[Standing, Account] | None:
            if not (belief := character.believed.get(audience)):
                return None
            try:
                return self._overridden(state, character, belief, in_play, if_held=True)
            except WitsEndError:
                # The numbers only fit what they do not know of.
                return belief, account_of(state, character, band_of(state, character, belief), belief, ())

        truth, account = self._overridden(state, character, character.standing, in_play, if_held=replaying)
        believed = move_on(character, truth, self.audience, retell)
        if character.underway and not truth.pause:
            character.underway = None
            character.revise(lambda standing: structs.replace(standing, pause=None))
            remarks += ("Is out of play, so what was pending is dropped.",)
        if self.reveal:
            character.believed, believed = {}, {}
        return Result(character.name, self.audience, account, remarks, believed=believed)

    def _edits(self, state: State) -> tuple[dict[str, Any], dict[str, Any]]:
        """Those of the sheet, and those of counters and tallies. A name that both have means the counter."""
        tracked = tracked_fields(state)
        fields, where = fields_of(state.rules.sheet_type) | tracked, f"on a {state.rules.name} sheet"
        in_play = {key: value for key, value in self.fields.items() if field_for(key, fields, where).name in tracked}
        on_sheet = {key: value for key, value in self.fields.items() if key not in in_play}
        if on_sheet and self.audience != "table":
            raise Refused("A sheet cannot change in secret: players never see it, but their bars and rolls follow it.")
        return on_sheet, in_play

    def _mark(self, character: Character) -> tuple[str, ...]:
        marks = without_defaults({"absent": self.absent, "npc": self.npc})
        character.profile = structs.replace(character.profile, **marks)
        words = {"absent": ("Is back at the table.", "Is absent."), "npc": ("Is a player's character.", "Is an NPC.")}
        remarks = tuple(words[mark][bool(value)] for mark, value in marks.items())
        return (*remarks, "Players now see how things really stand.") if self.reveal else remarks

    def _overridden(
        self, state: State, character: Character, before: Standing, edits: Mapping[str, object], *, if_held: bool
    ) -> tuple[Standing, Account]:
        """`if_held` passes over a condition that is not there: one kept secret, or one that an amendment took away."""
        rules, moot = state.rules, (UnknownName,) if if_held else ()
        after = _with_numbers(state, character, before, edits)
        facts: list[Fact] = [
            Noted("", f"{name} is now {amount}.")
            for name, amount in after.record.tallies.items()
            if amount != before.record.tallies.get(name)
        ]
        for typed in self.end:
            with suppress(*moot):
                after, name = _ended(state, character, after, typed)
                facts.append(Noted("", f"Ended: {name}."))
        for typed, called in self.call.items():
            with suppress(*moot):
                after, name = _called(after, typed, read_text(called))
                facts.append(Noted("", f"The {name} is: {called}."))
        for typed, duration in self.start.items():
            seconds = parse_duration(duration, rules.round_length) if duration else None
            facts.append(Afflicted("", Condition(tidy_name("condition", typed), seconds=seconds, source="gm")))
        pause = None if rules.out_of_play(character.sheet, after.mind) else after.pause
        after = Standing(after.mind, after.record.after(facts), pause)
        old, new = rules.counters_of(before.mind), rules.counters_of(after.mind)
        facts += [Changed("", name, old[name], new[name]) for name in new if new[name] != old[name]]
        return after, account_of(state, character, band_of(state, character, before), after, tuple(facts))


def tracked_fields(state: State) -> dict[str, Field]:
    tallies = state.rules.tallies.items()
    fields = {name: Field(name, "number", About(meaning, low=0), 0, required=False) for name, meaning in tallies}
    return fields | state.rules.counter_fields()


def _with_numbers(state: State, character: Character, standing: Standing, edits: Mapping[str, object]) -> Standing:
    """An emptied counter goes back to what a fresh character has."""
    rules = state.rules
    now = dict.fromkeys(rules.tallies, 0) | standing.record.tallies | rules.counters_of(standing.mind)
    values = edited(tracked_fields(state), now, edits)
    fresh = rules.counters_of(rules.fresh_mind(character.sheet))
    counters = {name: fresh[name] if values[name] is None else values[name] for name in fresh if name in values}
    tallies = standing.record.tallies | {name: values[name] or 0 for name in rules.tallies if name in values}
    mind = rules.override(character.sheet, standing.mind, counters) if counters else standing.mind
    return Standing(mind, structs.replace(standing.record, tallies=tallies), standing.pause)


def _ended(state: State, character: Character, standing: Standing, typed: str) -> tuple[Standing, str]:
    held = {
        name: condition
        for condition in reversed(conditions_of(state, character, standing))
        for name in (condition.name, condition.called)
        if name
    }
    name = find_name("condition", typed, held, f"on {character.name}", prefix=True)
    shown = list(standing.record.conditions)
    if held[name] not in shown:
        return structs.replace(standing, mind=state.rules.end_condition(character.sheet, standing.mind, name)), name
    shown.remove(held[name])
    return _showing(standing, shown), name


def _called(standing: Standing, typed: str, called: str) -> tuple[Standing, str]:
    """Names the oldest of its kind that has no name yet, or else renames the newest."""
    shown = list(standing.record.conditions)
    name = find_name("scar or quirk", typed, [condition.name for condition in shown if condition.lasting], prefix=True)
    places = [place for place, condition in enumerate(shown) if condition.lasting and condition.name == name]
    place = next((place for place in places if not shown[place].called), places[-1])
    shown[place] = structs.replace(shown[place], called=called)
    return _showing(standing, shown), name


def _showing(standing: Standing, conditions: list[Condition]) -> Standing:
    return structs.replace(standing, record=structs.replace(standing.record, conditions=tuple(conditions)))
