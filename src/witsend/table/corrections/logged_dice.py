"""Handing out the logged dice and decisions again while entries are replayed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import ClassVar

from witsend.core.facts import Answer
from witsend.core.play import Answerer, Question
from witsend.table.corrections.timeline import Timeline
from witsend.table.log.entries import Action, Spare
from witsend.table.log.subjects import answers_subject
from witsend.table.play.dice_sources import Pool
from witsend.table.play.do import Do, Resume
from witsend.table.state.current import Underway
from witsend.table.state.documents import play_key
from witsend.table.state.results import Outcome, Result

Part = tuple[str, int]
"""One character's part in one event: their name, and the entry that began it."""
Asking = Callable[[str, Underway], Answerer | None]
"""Whom to ask when a character's logged dice run out, if anyone."""


def answers_in(action: Action) -> dict[Part, list[Answer]]:
    """Every roll and decision that an action holds, used or not."""
    answers: defaultdict[Part, list[Answer]] = defaultdict(list)
    holders: tuple[Result | Spare, ...] = (*action.results, *action.spare)
    for held in holders:
        if held.answers:
            answers[held.character, held.origin] += held.answers
    return answers


def as_spare(answers: Mapping[Part, list[Answer]]) -> tuple[Spare, ...]:
    return tuple(Spare(*part, tuple(given)) for part, given in answers.items() if given)


def parts_in(action: Action) -> list[Part]:
    """Those that it begins, carries on or holds answers for."""
    command = action.command
    begun = [(name, action.id) for name in command.who] if isinstance(command, Do) else []
    resumed = command.origins.items() if isinstance(command, Resume) else ()
    played = [(result.character, result.origin) for result in action.results if result.origin]
    return list(dict.fromkeys((*begun, *resumed, *played, *answers_in(action))))


def later_answers(timeline: Timeline, part: Part, after: int) -> Iterator[Action]:
    """The actions that answer for a character's part in an event, up to their first answer in another."""
    name, origin = part
    for action in timeline.about([answers_subject(name)], after):
        answered = action.command.origins.get(name) if isinstance(action.command, Resume) else None
        if answered == origin:
            yield action
        elif answered and answered > origin and not action.struck and _is_played(action, name):
            return


def _is_played(action: Action, name: str) -> bool:
    return any(result.account and result.character == name for result in action.results)


class LoggedDice:
    """Gives each part its answers in the actions that held them.

    A correction can put a character in a new event before they had answered the last. Those answers then move up, so
    that the character is free in time.
    """

    replaying: ClassVar[bool] = True

    def __init__(self, timeline: Timeline, corrected: Mapping[int, Action], asking: Asking) -> None:
        self._timeline, self._corrected, self._asking = timeline, corrected, asking
        self._pools: defaultdict[Part, Pool] = defaultdict(Pool)
        self._given_in: dict[tuple[Part, int], list[Answer]] = {}
        self._ends_in: dict[Part, int] = {}
        self._current = 0
        self._names: Collection[str] = ()
        self._outcomes: dict[str, Outcome] = {}
        self._other_dice: set[str] = set()
        self.due: defaultdict[int, set[str]] = defaultdict(set)
        """The actions still to be replayed whatever the state is then, and for whom."""
        self.people_asked = False

    def turn_to(self, action: Action, names: Collection[str], outcomes: Mapping[str, Outcome]) -> None:
        """Get ready to replay an action for these characters. It can be called again with more names.

        Each of the `outcomes` stands in for playing that character, if their dice are as logged too.
        """
        known = self._names if action.id == self._current else ()
        self._current, self._names, self.people_asked = action.id, names, False
        if not known:
            self._other_dice = set()
        logged = answers_in(self._timeline.action(action.id) or action)
        for part in () if action.struck else parts_in(action):
            if part[0] in names and part[0] not in known:
                if (part, action.id) not in self._given_in:
                    self._plan(part, action)
                self._pools[part].add(self._given_in.pop((part, action.id)))
                if self._pools[part].unused() != Pool(logged.get(part, ())).unused():
                    self._other_dice.add(part[0])
        self._outcomes = {
            name: outcome for name, outcome in outcomes.items() if name in names and name not in self._other_dice
        }

    def includes(self, character: str) -> bool:
        return character in self._names

    def known_outcome(self, character: str, underway: Underway) -> Outcome | None:
        if outcome := self._outcomes.pop(character, None):
            self._pools[character, underway.entry].use_up(outcome.answers)
        return outcome

    def answerer(self, character: str, underway: Underway) -> Answerer:
        if not self.includes(character):
            return lambda _: None
        part = (character, underway.entry)
        logged = self._pools[part]
        live = None if self.goes_on(part) else self._asking(character, underway)

        def answer(question: Question) -> Answer | None:
            # A policy that was given with the event is applied afresh, and uses up what it meant before.
            earlier = logged(question)
            if given := underway.decision_on(question) or earlier:
                return given
            self.people_asked |= live is not None
            return live(question) if live else None

        return answer

    def put_back(self, results: Iterable[Result]) -> None:
        """Make the answers of a discarded run of the action available again."""
        for result in reversed([result for result in results if result.answers]):
            part = (result.character, result.origin)
            self._pools[part] = Pool((*result.answers, *self._pools[part].unused()))

    def left_over(self) -> dict[Part, list[Answer]]:
        """Of the parts that end with the current action."""
        return {part: self._pools.pop(part).unused() for part in list(self._pools) if not self.goes_on(part)}

    def goes_on(self, part: Part) -> bool:
        return self._ends_in.get(part, 0) > self._current

    def _plan(self, part: Part, first: Action) -> None:
        """Settle in which action each of a part's answers is given, from this action on."""
        name, origin = part
        logged = {action.id: action for action in later_answers(self._timeline, part, first.id)}
        corrected = {entry: action for entry, action in self._corrected.items() if entry > first.id}
        later = [
            action
            for _, action in sorted((logged | corrected).items())
            if isinstance(action.command, Resume) and action.command.origins.get(name) == origin and not action.struck
        ]
        next_event = self._next_event(name, first.id, later[-1].id) if later else None
        if next_event and self._was_played(next_event, name) and self._was_played(first.id, name):
            # They were free in between, so the later answers are to something that was passed on to them afterwards.
            later = [action for action in later if action.id < next_event]
        ends_in = first.id
        for action in (first, *later):
            ends_in = ends_in if next_event and next_event < action.id else action.id
            self._given_in[part, action.id] = []
            self._given_in[part, ends_in] += answers_in(action).get(part, [])
        for action in later:
            self.due[action.id].add(name)
        self._ends_in[part] = ends_in

    def _was_played(self, entry: int, name: str) -> bool:
        action = self._timeline.action(entry)
        return action is not None and _is_played(action, name)

    def _next_event(self, name: str, after: int, before: int) -> int | None:
        logged = {action.id: action for action in self._timeline.about([play_key(name)], after, before)}
        events = (
            entry
            for entry, action in {**logged, **self._corrected}.items()
            if after < entry < before and isinstance(action.command, Do) and name in action.command.who
            if not action.struck
        )
        return min(events, default=None)
