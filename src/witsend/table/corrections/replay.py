"""Doing past actions again after one of them was corrected, with everyone keeping the dice they rolled.

The corrected history is followed beside the logged one. An action is run again only for the characters who differ
between the two, and the replay ends as soon as nothing does.
"""

from collections.abc import Iterator, Mapping, Set

from msgspec import Struct, structs

from witsend.core.errors import Refused, WitsEndError
from witsend.core.play import Answerer
from witsend.table.commands.adventures import note_milestones
from witsend.table.commands.party import Rename
from witsend.table.corrections.differences import Differences
from witsend.table.corrections.logged_dice import Asking, LoggedDice, answers_in, as_spare
from witsend.table.corrections.logged_outcomes import logged_outcomes
from witsend.table.corrections.timeline import Timeline
from witsend.table.log.entries import Action, Revised
from witsend.table.log.subjects import characters_in, passes_on
from witsend.table.play.do import Do, Resume
from witsend.table.state.codec import StateCodec, underway_in
from witsend.table.state.current import State, Underway
from witsend.table.state.documents import Change, Documents, changed, changes_between, character_of
from witsend.table.state.results import Done, Outcome, Result


class Replayed(Struct, frozen=True):
    revised: list[Revised]
    changes: tuple[Change, ...]
    """What it comes to for the present state."""


class Replay:
    def __init__(
        self, timeline: Timeline, corrected: Mapping[int, Action], asking: Asking, *, ask_what_was_owed: bool = False
    ) -> None:
        """`corrected` actions take the place of the logged ones. `asking` supplies the answers that the log lacks."""
        self._timeline, self._corrected, self._asking = timeline, corrected, asking
        self._ask_what_was_owed = ask_what_was_owed
        self._dice = LoggedDice(timeline, corrected, self._answerer)
        self._codec, self._logged_codec = StateCodec(), StateCodec()
        self._differences = Differences()
        self._logged_after: Documents = {}

    def run(self, due: Mapping[int, Set[str]], target: int) -> Replayed:
        """`due` says which actions have to be run again, and for whom. An error in the `target` is raised as it is."""
        for entry, names in due.items():
            self._dice.due[entry] |= names
        revised = []
        for old, logged in self._actions_to_replay():
            try:
                new = self._replayed(old, logged)
            except WitsEndError as error:
                if old.id == target or self._dice.people_asked:
                    raise
                raise Refused(f"Entry {old.id} could then not have happened: {error} Amend that one first.") from None
            if new != old:
                revised.append(Revised(old, new))
        present = self._timeline.documents
        return Replayed(revised, changes_between(present, self._differences.applied_to(present)))

    def _actions_to_replay(self) -> Iterator[tuple[Action, Documents]]:
        """Each with the documents that the log had just before it."""
        timeline, due, last = self._timeline, self._dice.due, 0
        while True:
            next_due = min(due, default=None)
            action = next(timeline.about(self._differences.subjects(), last, next_due), None)
            if not (action := action or (timeline.action(next_due) if next_due else None)):
                return
            before = (
                timeline.moved_on(self._logged_after, last, action.id) if last else timeline.documents_before(action.id)
            )
            self._logged_after, last = changed(before, action.changes), action.id
            yield action, before

    def _replayed(self, old: Action, logged: Documents) -> Action:
        action, before = self._corrected.get(old.id, old), self._differences.applied_to(logged)
        state, done, kept = self._run_for_those_affected(old, action, before, logged)
        results = () if action.struck else _merged(old.results, done.results, kept)
        if action.command.acts_on:
            note_milestones(state, (result for result in results if result.character in kept))
        after = {key: one for key, one in self._codec.documents(state).items() if character_of(key) not in kept}
        after |= {key: one for key, one in self._logged_after.items() if character_of(key) in kept}
        self._differences.compare(self._logged_after, after, self._codec)
        changes = changes_between(before, self._differences.applied_to(self._logged_after))
        if action.struck:  # it keeps its dice to itself, in case it is brought back
            spare = as_spare(answers_in(action))
        else:
            spare = (*(held for held in old.spare if held.character in kept), *as_spare(self._dice.left_over()))
        return Action(old.id, action.command, results, done.remarks, changes, spare, action.struck)

    def _run_for_those_affected(
        self, old: Action, action: Action, before: Documents, logged: Documents
    ) -> tuple[State, Done, set[str]]:
        """Also returns the other characters. They keep what the log says of them, even if a rule has changed since."""
        state = self._codec.state(before)
        everyone = characters_in(old) | characters_in(action) | state.characters.keys()
        names = self._dice.due.pop(old.id, set()) | self._differences.characters
        outcomes = self._logged_outcomes(old, action, state, logged)
        as_a_whole = old.struck != action.struck or (old.id in self._corrected and not action.command.acts_on)
        if not (as_a_whole or self._differences.affect_everyone_in(old, state)):
            if isinstance(action.command, Rename) and action.command.old in names:
                names.add(action.command.new)
            done = self._run(action, state, names, outcomes)
            if not any(passes_on(result) for result in done.results if result.character in names):
                return state, done, everyone - names
            self._dice.put_back(done.results)
            state = self._codec.state(before)
        return state, self._run(action, state, everyone, outcomes), set()

    def _logged_outcomes(self, old: Action, action: Action, state: State, logged: Documents) -> dict[str, Outcome]:
        if not isinstance(action.command, Do | Resume) or self._differences.true_times_differ:
            return {}
        before, after = self._logged_codec.state(logged), self._logged_codec.state(self._logged_after)
        outcomes = logged_outcomes(old, action.command, state, before, after)
        return {name: one for name, one in outcomes.items() if not (one.standing.pause and self._ask_what_was_owed)}

    def _run(self, action: Action, state: State, names: Set[str], outcomes: Mapping[str, Outcome]) -> Done:
        self._dice.turn_to(action, names, outcomes)
        done = Done() if action.struck else action.command.apply(state, action.id, self._dice)
        for name in names:
            character = state.characters.get(name)
            if character and character.underway and not self._dice.goes_on((name, character.underway.entry)):
                reopened = self._is_reopened(action, name, character.underway)
                character.underway = structs.replace(character.underway, reopened=reopened)
        return done

    def _is_reopened(self, action: Action, name: str, underway: Underway) -> bool:
        """Whether its answer has to replay later entries: it was not pending in the log, or it holds this one back."""
        logged = self._logged_underway(name)
        is_event = isinstance(action.command, Do) and not action.struck
        holds_back = is_event and name in action.command.acts_on and underway.entry != action.id
        return holds_back or not logged or logged.entry != underway.entry or logged.reopened or underway.reopened

    def _answerer(self, name: str, underway: Underway) -> Answerer | None:
        """What someone owed before this correction is not the correction's to roll."""
        logged = self._logged_underway(name)
        was_owed = logged is not None and (logged.entry == underway.entry or underway.ask)
        return None if was_owed and not self._ask_what_was_owed else self._asking(name, underway)

    def _logged_underway(self, name: str) -> Underway | None:
        return underway_in(self._logged_after, name)


def _merged(old: tuple[Result, ...], new: tuple[Result, ...], kept: Set[str]) -> tuple[Result, ...]:
    """The old results of the characters who were kept and the new ones of the rest, in the old order."""
    staying = [result for result in old if result.character in kept]
    results = [*staying, *(result for result in new if result.character not in kept)]
    places = {result.character: place for place, result in enumerate(old)}
    return tuple(sorted(results, key=lambda result: places.get(result.character, len(old))) if staying else results)
