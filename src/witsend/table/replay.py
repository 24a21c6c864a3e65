"""Doing past actions again after one of them was corrected, with everyone keeping the dice they rolled."""

from collections import defaultdict
from collections.abc import Collection

from msgspec import Struct, structs

from witsend.core.errors import Refused, WitsEndError
from witsend.core.facts import Answer
from witsend.core.play import Answerer, Question
from witsend.table.documents import Documents, changed, changes_between, documents_of, state_of
from witsend.table.entries import Action, Spare
from witsend.table.hands import PeopleAtTheTable, Pool
from witsend.table.history import taken_back
from witsend.table.playing import Resume
from witsend.table.results import Done, Hands, Result
from witsend.table.state import State, Underway

Thread = tuple[str, int]
"""One character's part in one event: their name, and the entry that began it."""


class Replayed(Struct, frozen=True):
    revisions: tuple[Action, ...]
    documents: Documents


def answers_in(action: Action) -> dict[Thread, list[Answer]]:
    """Every roll and decision that an action holds, used or not."""
    answers: defaultdict[Thread, list[Answer]] = defaultdict(list)
    holders: tuple[Result | Spare, ...] = (*action.results, *action.spare)
    for held in holders:
        if held.answers:
            answers[held.character, held.origin] += held.answers
    return answers


def replay(
    documents: Documents, actions: list[Action], people: Hands, answering: Collection[Thread] | None
) -> Replayed:
    """Rewind `documents` to before the actions, then run their commands with their own dice.

    Where those run out, `people` are asked: in the threads that they are `answering`, or in all for None.
    """
    documents = changed(documents, taken_back(actions))
    state = state_of(documents)
    hands = _FromTheLog(actions, people, answering)
    revisions = []
    for action in actions:
        hands.turn_to(action)
        try:
            done = Done() if action.struck else action.command.apply(state, action.id, hands)
        except WitsEndError as error:
            if action is actions[0] or hands.people_asked:
                raise
            raise Refused(f"Entry {action.id} could then not have happened: {error} Amend that one first.") from None
        if action is actions[-1]:
            _mark_reopened(state)
        before, documents = documents, documents_of(state)
        changes = changes_between(before, documents)
        revisions.append(
            Action(action.id, action.command, done.results, done.remarks, changes, hands.spare(), action.struck)
        )
    return Replayed(tuple(revisions), documents)


def _mark_reopened(state: State) -> None:
    for character in state.characters.values():
        if character.underway:
            character.underway = structs.replace(character.underway, reopened=True)


class _FromTheLog:
    def __init__(self, actions: list[Action], people: Hands, answering: Collection[Thread] | None) -> None:
        self._people = people
        self._answering = answering
        self._pools: defaultdict[Thread, Pool] = defaultdict(Pool)
        # A thread can be spread over an event and its answers. Only in the last of them have its dice run out.
        self._ends_in = {
            thread: action.id
            for action in actions
            if isinstance(action.command, Resume) and not action.struck
            for thread in action.command.origins.items()
        }
        self._current = 0
        self.people_asked = False

    def turn_to(self, action: Action) -> None:
        self._current, self.people_asked = action.id, False
        for thread, answers in answers_in(action).items():
            self._pools[thread].add(answers)

    def answerer(self, character: str, underway: Underway) -> Answerer:
        thread = (character, underway.entry)
        logged = self._pools[thread]
        if self._goes_on(thread):
            return logged
        answering = thread in (self._answering or ())
        asked = answering or self._answering is None
        hands = self._people if asked else PeopleAtTheTable(())
        # A roll that the correction newly calls for is not made behind anyone's back.
        live = hands.answerer(character, underway if answering else structs.replace(underway, ask=True))

        def answer(question: Question) -> Answer | None:
            if given := logged(question):
                return given
            self.people_asked |= asked
            return live(question)

        return answer

    def spare(self) -> tuple[Spare, ...]:
        """What is left of the threads that end with the current action."""
        ended = {thread: self._pools.pop(thread).unused() for thread in list(self._pools) if not self._goes_on(thread)}
        return tuple(Spare(*thread, answers) for thread, answers in ended.items() if answers)

    def _goes_on(self, thread: Thread) -> bool:
        return self._ends_in.get(thread, 0) > self._current
