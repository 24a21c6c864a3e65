"""The GM's overrides: setting values and starting, ending or naming conditions, with no rule firing."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import structs

from witsend.core.errors import InvalidInput, Refused, UnknownName, WitsEndError
from witsend.core.facts import Afflicted, Changed, Condition, Fact, Noted
from witsend.core.fields import About, Field, fields_of
from witsend.core.game_time import format_duration, parse_duration
from witsend.core.names import folded, tidy_name
from witsend.core.rows.conditions import with_condition
from witsend.core.values import read_text, read_value
from witsend.table.commands.conditions import condition_to_end, condition_to_name, replaced
from witsend.table.commands.edits import edited, without_defaults
from witsend.table.commands.party import rewrite_sheet, with_question_updated
from witsend.table.state.current import Audience, Character, Standing, State
from witsend.table.state.results import Account, Command, DiceSource, Done, Result, account_of, band_of
from witsend.table.state.secrets import known_as, move_on, reveal

_MODIFIER = Field("modifier", "number", About("Added to rolls to resist", -100, 100), 0, required=False)


class _Change(NamedTuple):
    """To one condition, as it was found in the true standing."""

    condition: Condition
    before: Standing
    called: str | None
    """Its new name, or None to end it."""


class Set(Command, frozen=True, kw_only=True, tag="set"):
    who: tuple[str, ...]
    fields: dict[str, Any] = {}
    """Counters, tallies and sheet fields, as `edited` reads them."""
    end: tuple[str, ...] = ()
    start: dict[str, str] = {}
    """Conditions of the GM's own, each with its duration, or with none if it lasts until it is ended."""
    modifier: int = 0
    """Of each condition in `start`."""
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

    @property
    def acts_on(self) -> tuple[str, ...]:
        return self.who

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        if self.modifier and not self.start:
            raise InvalidInput("A modifier belongs to a condition. Name the condition to start.")
        if self == Set(who=self.who, audience=self.audience, note=self.note):
            raise InvalidInput("Nothing was given to change. Give a value, or a condition to start or end.")
        party = [character for character in map(state.member, self.who) if dice_source.includes(character.name)]
        return Done(tuple(self._override(state, character, dice_source.replaying) for character in party))

    def _override(self, state: State, character: Character, replaying: bool) -> Result:
        on_sheet, in_play = self._edits(state, character)
        values = edited(fields_of(state.rules.sheet_type), structs.asdict(character.sheet), on_sheet)
        remarks = rewrite_sheet(state, character, without_defaults(character.profile.given_values() | values))
        remarks += tuple(self._mark(state, character))

        truth, facts = _with_numbers(state, character, character.standing, in_play)
        changes = []
        for typed, called in (*((typed, None) for typed in self.end), *self.call.items()):
            # In a replay, an amendment may have taken the condition away.
            with suppress(*((UnknownName,) if replaying else ())):
                changes.append(change := _change_meant(state, character, truth, typed, called))
                truth = _changed(state, character, truth, change.condition, change.called, facts)
        truth, account = self._finished(state, character, character.standing, truth, facts)

        def retell(audience: Audience) -> tuple[Standing, Account] | None:
            before = character.believed.get(audience)
            return self._as_believed(state, character, before, in_play, changes) if before else None

        told = move_on(character, truth, self.audience, retell)
        believed = {audience: theirs for audience, theirs in told.items() if theirs != account}
        if character.underway and not truth.pause:
            character.underway = None
            character.revise(lambda standing: structs.replace(standing, pause=None))
            remarks += ("Is out of play, so what was pending is dropped.",)
        if self.reveal:
            reveal(character)
            believed = {}
        return Result(character.name, self.audience, account, remarks, believed=believed)

    def _as_believed(
        self, state: State, character: Character, before: Standing, edits: Mapping[str, object], changes: list[_Change]
    ) -> tuple[Standing, Account]:
        """The same override of a belief, without the parts that concern what its audience does not know of."""
        belief, facts = before, list[Fact]()
        with suppress(WitsEndError):  # the numbers may fit only what was kept secret
            belief, facts = _with_numbers(state, character, before, edits)
        for condition, truth, called in changes:
            if known := _known(state, character, condition, truth, belief):
                with suppress(Refused):
                    belief = _changed(state, character, belief, known, called, facts)
        return self._finished(state, character, before, belief, facts)

    def _edits(self, state: State, character: Character) -> tuple[dict[str, Any], dict[str, Any]]:
        """Those of the sheet, and those of counters and tallies. A name that both have means the counter."""
        sheet_only = fields_of(state.rules.sheet_type).keys() - tracked_fields(state, character.mind).keys()
        on_sheet = {
            key: value for key, value in self.fields.items() if folded(key.rstrip("+")) in map(folded, sheet_only)
        }
        in_play = {key: value for key, value in self.fields.items() if key not in on_sheet}
        if on_sheet and self.audience != "table":
            raise Refused("A sheet cannot change in secret: players never see it, but their bars and rolls follow it.")
        return on_sheet, in_play

    def _mark(self, state: State, character: Character) -> Iterator[str]:
        character.profile = structs.replace(
            character.profile, **without_defaults({"absent": self.absent, "npc": self.npc})
        )
        if self.absent is not None:
            yield "Is absent." if self.absent else "Is back at the table."
        if self.absent is False and state.can_catch_up(character):
            yield f"Is {format_duration(state.behind(character))} behind the clock, and can be rested up to it. [T6]"
        if self.npc is not None:
            yield "Is an NPC." if self.npc else "Is a player's character."
        if self.reveal:
            yield "Players now see how things really stand."

    def _finished(
        self, state: State, character: Character, before: Standing, after: Standing, facts: list[Fact]
    ) -> tuple[Standing, Account]:
        """With the new conditions started, and an account of it all."""
        rules, mind = state.rules, after.mind
        for typed, duration in self.start.items():
            seconds = parse_duration(duration, rules.round_length) if duration else None
            condition = Condition(tidy_name("condition", typed), seconds=seconds, source="gm", modifier=self.modifier)
            facts.append(Afflicted("", condition))
            mind = with_condition(mind, condition) if self.modifier else mind
        after = Standing(
            mind, after.record.after(facts), None if rules.out_of_play(character.sheet, mind) else after.pause
        )
        after = with_question_updated(state, character.sheet, after)
        old, new = rules.counters_of(before.mind), rules.counters_of(mind)
        moved = (Changed("", name, old.get(name, 0), now) for name, now in new.items() if now != old.get(name, 0))
        return after, account_of(state, character, band_of(state, character, before), after, (*facts, *moved))


def read_modifier(typed: int | str) -> int:
    modifier: int = read_value(_MODIFIER, typed or 0)
    return modifier


def tracked_fields(state: State, mind: Any = None) -> dict[str, Field]:
    """The tallies and the counters. With a mind, that includes the counters of its own, such as each Bond."""
    tallies = state.rules.tallies.items()
    fields = {name: Field(name, "number", About(meaning, low=0), 0, required=False) for name, meaning in tallies}
    return fields | state.rules.counter_fields(mind)


def _with_numbers(
    state: State, character: Character, standing: Standing, edits: Mapping[str, object]
) -> tuple[Standing, list[Fact]]:
    """The standing with counters and tallies set, and a note of each tally. An emptied counter starts afresh."""
    rules, old = state.rules, standing.record.tallies
    now = dict.fromkeys(rules.tallies, 0) | old | rules.counters_of(standing.mind)
    # The sheet's fields are here only so that an error lists them. A new sheet can have brought new counters.
    fields = fields_of(rules.sheet_type) | tracked_fields(state, standing.mind)
    values = edited(fields, now, edits, f"on a {rules.name} sheet")
    fresh = rules.counters_of(rules.fresh_mind(character.sheet))
    tallies = old | {name: values.pop(name) or 0 for name in rules.tallies if name in values}
    counters = {name: fresh.get(name, now[name]) if value is None else value for name, value in values.items()}
    mind = rules.override(character.sheet, standing.mind, counters) if counters else standing.mind
    notes: list[Fact] = [
        Noted("", f"{name} is now {tally}.") for name, tally in tallies.items() if tally != old.get(name)
    ]
    return Standing(mind, structs.replace(standing.record, tallies=tallies), standing.pause), notes


def _change_meant(state: State, character: Character, truth: Standing, typed: str, called: str | None) -> _Change:
    if called is None:
        return _Change(condition_to_end(state, character, truth, typed), truth, None)
    return _Change(condition_to_name(character, truth, typed), truth, read_text(called))


def _known(
    state: State, character: Character, condition: Condition, truth: Standing, belief: Standing
) -> Condition | None:
    if condition in truth.record.conditions:
        return known_as(condition, truth, belief)
    in_mind = state.rules.conditions_of(character.sheet, state.options, belief.mind)
    return next((one for one in in_mind if one.name == condition.name), None)


def _changed(
    state: State, character: Character, standing: Standing, condition: Condition, called: str | None, facts: list[Fact]
) -> Standing:
    """With the condition named or ended. A note of that is added to `facts`."""
    if called is not None:
        after, note = (
            replaced(standing, condition, structs.replace(condition, called=called)),
            f"The {condition.name} is: {called}.",
        )
    elif condition in standing.record.conditions:
        after, note = replaced(standing, condition, None), f"Ended: {condition.called or condition.name}."
    else:
        mind = state.rules.without_condition(character.sheet, standing.mind, condition.name)
        after, note = structs.replace(standing, mind=mind), f"Ended: {condition.name}."
    facts.append(Noted("", note))
    return after
