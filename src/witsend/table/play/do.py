"""The commands that put characters through an event, and that carry it on when an answer arrives."""

from typing import Any

from witsend.core.game_time import format_duration
from witsend.core.steps import Steps
from witsend.table.commands.adventures import mark_played, note_milestones
from witsend.table.play.believed_time import anyone_has_time_wrong, level_with_the_table, realign
from witsend.table.play.runner import Chains, EventRunner, same_for_all
from witsend.table.state.adventures import Cue
from witsend.table.state.current import Audience, Character, State, Underway
from witsend.table.state.results import Command, DiceSource, Done, Result
from witsend.table.state.secrets import WIDEST_FIRST


class Do(Command, frozen=True, kw_only=True, tag="do"):
    event: str
    fields: dict[str, Any]
    who: tuple[str, ...]
    exceptions: dict[str, dict[str, Any]] = {}
    busy: tuple[str, ...] = ()
    """Those whom `all` left out because they had something pending."""
    horror: str = ""
    called: str = ""
    """A title that the GM gave it, which players may read."""
    choices: dict[str, str] = {}
    ask: bool = False
    audience: Audience = "table"
    note: str = ""
    cue: Cue | None = None
    """The step of an adventure that it plays."""
    salt: str = ""
    """Makes this event's tickets unlike any other's, and keeps them the same in a replay."""

    @property
    def title(self) -> str:
        return self.called or self.horror or self.event.replace("-", " ").capitalize()

    @property
    def acts_on(self) -> tuple[str, ...]:
        return self.who

    def start(self, state: State, audience: Audience = "gm") -> int:
        """When the event starts (T3), by the times that an audience knows of."""
        times = state.times(audience)
        return max(map(times.__getitem__, self.who if self._takes_time(state) else times))

    def chain(self, state: State, name: str, audience: Audience = "gm") -> Steps:
        """A character's steps: catching up, if they are behind, and then the event."""
        return self._steps(state, name, _wait(state.member(name), audience, self.start(state, audience)))

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        if self.cue:
            mark_played(state, self.cue, entry)
        party = [character for character in map(state.member, self.who) if dice_source.includes(character.name)]
        starts = self._starts(state, party)
        underway = Underway(entry, self.title, self.audience, self.choices, self.ask, ticket=self.salt, who=self.who)
        runner = EventRunner(state, dice_source)
        for character in party:
            name = character.name
            wait = {audience: _wait(character, audience, start) for audience, start in starts.items()}
            if character.underway:
                runner.leave_out(name, underway, f"Held back until entry {character.underway.entry} is answered.")
            elif out := state.out_of_play(character):
                runner.leave_out(name, underway, f"Skipped: {name} is {out}.")
            else:
                caught_up = (f"First waits {format_duration(wait['gm'])} to catch up. [T3]",) if wait["gm"] else ()
                runner.play(character, underway, self._chains(state, name, wait), caught_up)
        results = runner.finish()
        note_milestones(state, results)
        left_out = (Result(name, "gm", remarks=("Left out: still has something pending.",)) for name in self.busy)
        return Done((*results, *left_out))

    def _starts(self, state: State, party: list[Character]) -> dict[Audience, int]:
        """When the event starts, as each audience has it."""
        if not anyone_has_time_wrong(state):
            return dict.fromkeys(WIDEST_FIRST, self.start(state))
        if self.audience == "table" and (len(self.who) > 1 or not self._takes_time(state)):
            level_with_the_table(party, self.start(state, "table"))
        realign(state)
        return {audience: self.start(state, audience) for audience in WIDEST_FIRST}

    def _takes_time(self, state: State) -> bool:
        return state.rules.event_type(self.event).takes_time

    def _chains(self, state: State, name: str, waits: dict[Audience, int]) -> Chains:
        by_wait = {wait: self._steps(state, name, wait) for wait in set(waits.values())}
        return {audience: by_wait[wait] for audience, wait in waits.items()}

    def _steps(self, state: State, name: str, wait: int) -> Steps:
        event = state.rules.event(self.event, self.fields | self.exceptions.get(name, {}))
        return (state.rules.wait(wait).chain() if wait else ()) + event.chain()


class Resume(Command, frozen=True, kw_only=True, tag="answer"):
    origins: dict[str, int]
    """Who is answered for, and the entry that left each of them waiting."""

    @property
    def title(self) -> str:
        return "Answer"

    @property
    def acts_on(self) -> tuple[str, ...]:
        return tuple(self.origins)

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        runner = EventRunner(state, dice_source)
        for name, origin in self.origins.items():
            # In a replay, the question may no longer come up.
            character = state.characters.get(name)
            if character and character.underway and character.underway.entry == origin and dice_source.includes(name):
                runner.play(character, character.underway, same_for_all(()))
        results = runner.finish()
        note_milestones(state, results)
        return Done(results)


def _wait(character: Character, audience: Audience, start: int) -> int:
    """A player can be ahead of the start, by time that only they know to have passed."""
    return max(0, start - character.standing_for(audience).record.time)
