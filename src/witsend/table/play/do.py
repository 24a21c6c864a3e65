"""The commands that put characters through an event, and that carry it on when an answer arrives."""

from typing import Any

from witsend.core.game_time import format_duration
from witsend.core.steps import Steps
from witsend.table.commands.adventures import mark_played, note_milestones
from witsend.table.play.believed_time import level_with_the_table, realign
from witsend.table.play.scene import Chains, Scene, same_for_all
from witsend.table.state.adventures import Cue
from witsend.table.state.current import Audience, State, Underway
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

    def behind(self, state: State, name: str, audience: Audience = "gm") -> int:
        """How far a character is behind the start of the event (T3), by the times that an audience knows of."""
        times = state.times(audience, name)
        among = self.who if state.rules.event_type(self.event).takes_time else times
        return max(times[one] for one in among) - times[name]

    def chain(self, state: State, name: str, audience: Audience = "gm") -> Steps:
        """A character's steps: catching up, if they are behind, and then the event."""
        return self._steps(state, name, self.behind(state, name, audience))

    def apply(self, state: State, entry: int, dice_source: DiceSource) -> Done:
        if self.cue:
            mark_played(state, self.cue, entry)
        party = [character for character in map(state.member, self.who) if dice_source.includes(character.name)]
        waits = self._waits(state, [character.name for character in party])
        underway = Underway(entry, self.title, self.audience, self.choices, self.ask, ticket=self.salt, who=self.who)
        scene = Scene(state, dice_source)
        for character in party:
            name, wait = character.name, waits[character.name]
            if character.underway:
                scene.leave_out(name, underway, f"Held back until entry {character.underway.entry} is answered.")
            elif out := state.out_of_play(character):
                scene.leave_out(name, underway, f"Skipped: {name} is {out}.")
            else:
                caught_up = (f"First waits {format_duration(wait['gm'])} to catch up. [T3]",) if wait["gm"] else ()
                scene.play(character, underway, self._chains(state, name, wait), caught_up)
        results = scene.finish()
        note_milestones(state, results)
        left_out = (Result(name, "gm", remarks=("Left out: still has something pending.",)) for name in self.busy)
        return Done((*results, *left_out))

    def _waits(self, state: State, names: list[str]) -> dict[str, dict[Audience, int]]:
        """How long each character waits for the event to start, as each audience has it."""
        if not any(character.believed for character in state.characters.values()):
            return {name: dict.fromkeys(WIDEST_FIRST, self.behind(state, name)) for name in names}
        if self.audience == "table" and (len(self.who) > 1 or not state.rules.event_type(self.event).takes_time):
            start = state.times("table")[self.who[0]] + self.behind(state, self.who[0], "table")
            level_with_the_table(state, names, start)
        realign(state)
        return {name: {audience: self.behind(state, name, audience) for audience in WIDEST_FIRST} for name in names}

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
        scene = Scene(state, dice_source)
        for name, origin in self.origins.items():
            # In a replay, the question may no longer come up.
            character = state.characters.get(name)
            if character and character.underway and character.underway.entry == origin and dice_source.includes(name):
                scene.play(character, character.underway, same_for_all(()))
        results = scene.finish()
        note_milestones(state, results)
        return Done(results)
