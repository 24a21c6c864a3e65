"""Doing past actions again after one of them was corrected, with everyone keeping the dice they rolled."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import ClassVar

from msgspec import Struct, structs

from witsend.core.errors import Refused, WitsEndError
from witsend.core.facts import Answer
from witsend.core.play import Answerer, Question
from witsend.table.log.entries import Action, Spare
from witsend.table.log.history import taken_back
from witsend.table.play.dice_sources import Pool
from witsend.table.play.do import Do, Resume
from witsend.table.state.current import State, Underway
from witsend.table.state.documents import Documents, changed, changes_between, documents_of, state_of
from witsend.table.state.results import Done, Result

Thread = tuple[str, int]
"""One character's part in one event: their name, and the entry that began it."""
Asking = Callable[[str, Underway], Answerer | None]
"""Whom to ask when a character's logged dice run out, if anyone."""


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


def as_spare(answers: dict[Thread, list[Answer]]) -> tuple[Spare, ...]:
    return tuple(Spare(*thread, tuple(given)) for thread, given in answers.items() if given)


def left_waiting(state: State) -> set[Thread]:
    """What is pending because play left it so, and not because of an amendment."""
    underway = ((name, character.underway) for name, character in state.characters.items())
    return {(name, event.entry) for name, event in underway if event and not event.reopened}


def replay(documents: Documents, actions: list[Action], asking: Asking, target: int) -> Replayed:
    """Rewind `documents` to before the actions, then run their commands with their own dice."""
    undisturbed = left_waiting(state_of(documents))
    documents = changed(documents, taken_back(actions))
    state = state_of(documents)
    dice_source = _FromTheLog(actions, asking)
    revisions = []
    for action in actions:
        dice_source.turn_to(action)
        undisturbed -= set(_holding_back(state, action))
        try:
            done = Done() if action.struck else action.command.apply(state, action.id, dice_source)
        except WitsEndError as error:
            if action.id == target or dice_source.people_asked:
                raise
            raise Refused(f"Entry {action.id} could then not have happened: {error} Amend that one first.") from None
        if action is actions[-1]:
            _mark_reopened(state, undisturbed)
        before, documents = documents, documents_of(state)
        # A struck action keeps its dice to itself, in case it is brought back.
        spare = as_spare(answers_in(action) if action.struck else dice_source.left_over())
        changes = changes_between(before, documents)
        revisions.append(Action(action.id, action.command, done.results, done.remarks, changes, spare, action.struck))
    return Replayed(tuple(revisions), documents)


def _taking_part(action: Action) -> tuple[str, ...]:
    return action.command.who if isinstance(action.command, Do) and not action.struck else ()


def _holding_back(state: State, action: Action) -> Iterator[Thread]:
    for name in _taking_part(action):
        if (character := state.characters.get(name)) and character.underway:
            yield name, character.underway.entry


def _mark_reopened(state: State, undisturbed: set[Thread]) -> None:
    for name, character in state.characters.items():
        if character.underway:
            reopened = (name, character.underway.entry) not in undisturbed
            character.underway = structs.replace(character.underway, reopened=reopened)


class _FromTheLog:
    """DiceSource out each thread's dice in the actions that gave them.

    A correction can put a character in a new event before they had answered the last. Those answers then move up, so
    that the character is free in time.
    """

    replaying: ClassVar[bool] = True

    def __init__(self, actions: list[Action], asking: Asking) -> None:
        self._asking = asking
        self._given_in: defaultdict[int, list[tuple[Thread, list[Answer]]]] = defaultdict(list)
        self._ends_in: dict[Thread, int] = {}
        latest_event: dict[str, int] = {}
        for action in (action for action in actions if not action.struck):
            latest_event |= dict.fromkeys(_taking_part(action), action.id)
            answers = answers_in(action)
            resumed = action.command.origins.items() if isinstance(action.command, Resume) else ()
            for thread in dict.fromkeys((*resumed, *answers)):
                name, origin = thread
                if latest_event.get(name, 0) <= origin:
                    self._ends_in[thread] = action.id
                given_in = max(self._ends_in.setdefault(thread, origin), actions[0].id)
                self._given_in[given_in].append((thread, answers.get(thread, [])))
        self._pools: defaultdict[Thread, Pool] = defaultdict(Pool)
        self._current = 0
        self.people_asked = False

    def turn_to(self, action: Action) -> None:
        self._current, self.people_asked = action.id, False
        for thread, answers in self._given_in[action.id]:
            self._pools[thread].add(answers)

    def answerer(self, character: str, underway: Underway) -> Answerer:
        thread = (character, underway.entry)
        logged = self._pools[thread]
        live = None if self._goes_on(thread) else self._asking(character, underway)

        def answer(question: Question) -> Answer | None:
            if given := logged(question) or underway.decision_on(question):
                return given
            self.people_asked |= live is not None
            return live(question) if live else None

        return answer

    def left_over(self) -> dict[Thread, list[Answer]]:
        """Of the threads that end with the current action."""
        return {thread: self._pools.pop(thread).unused() for thread in list(self._pools) if not self._goes_on(thread)}

    def _goes_on(self, thread: Thread) -> bool:
        return self._ends_in.get(thread, 0) > self._current
