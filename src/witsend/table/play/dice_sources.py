"""The two sources of dice and decisions for a command: the people at the table, and the log."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from random import Random, SystemRandom
from typing import ClassVar, Literal

from witsend.core.answers import TableAnswers
from witsend.core.errors import InvalidInput, quoted
from witsend.core.facts import Answer, Chosen, Rolled
from witsend.core.names import find_name
from witsend.core.play import Answerer, Question, fits
from witsend.table.state.current import Underway

Rolls = str | int | Sequence[str | int]
"""Real dice in the order that the rules ask for them: `[14, "4+5+3"]`, or as one string, `"14,4+5+3"`."""
TypedDice = Rolls | Mapping[str, Rolls]
"""Rolls for everyone, character by character, or each character's own."""
Rolling = Literal["one", "all"]


class PeopleAtTheTable:
    """Typed dice come first. What is left is rolled, unless people have been asked to roll for themselves."""

    replaying: ClassVar[bool] = False

    def __init__(
        self,
        names: Iterable[str],
        dice: TypedDice = (),
        seed: int | None = None,
        decisions: Mapping[str, str] | None = None,
        roll: Rolling | None = None,
    ) -> None:
        names, by_name = list(names), dice if isinstance(dice, Mapping) else {}
        self._shared = _typed(() if isinstance(dice, Mapping) else dice)
        self._own = {
            find_name("character", typed, names, "in this event", prefix=True): _typed(rolls)
            for typed, rolls in by_name.items()
        }
        self._generator = SystemRandom() if seed is None else Random(seed)
        self._decisions = dict(decisions or {})
        self._decided: set[str] = set()
        self._roll = roll

    def answerer(self, character: str, underway: Underway) -> Answerer:
        typed = self._own.get(character, self._shared)
        # A decision made now answers one question. Those made with the event hold for all of it.
        decisions = dict(self._decisions)
        rolling = self._roll if underway.ask else "all"

        def answer(question: Question) -> Answer | None:
            nonlocal rolling
            if given := typed(question):
                return given
            given = TableAnswers((), underway.choices | decisions, self._generator if rolling else None)(question)
            if isinstance(given, Chosen) and given.purpose in decisions:
                del decisions[given.purpose]
                self._decided.add(given.purpose)
            if isinstance(given, Rolled) and rolling == "one":
                rolling = None
            return given

        return answer

    def refuse_surplus(self) -> None:
        for typed in (self._shared, *self._own.values()):
            typed.refuse_surplus()
        if unasked := self._decisions.keys() - self._decided:
            raise InvalidInput(f"The choice {quoted(min(unasked))} did not come up. Leave it out.")


class Pool:
    """Answers given earlier. Each is used once, for a question with the same purpose."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self._by_purpose: defaultdict[str, deque[Answer]] = defaultdict(deque)
        self.add(answers)

    def __call__(self, question: Question) -> Answer | None:
        answers = self._by_purpose[question.purpose]
        answer = next((answer for answer in answers if fits(answer, question)), None)
        if answer:
            answers.remove(answer)
        return answer

    def add(self, answers: Iterable[Answer]) -> None:
        for answer in answers:
            self._by_purpose[answer.purpose].append(answer)

    def unused(self) -> list[Answer]:
        return [answer for answers in self._by_purpose.values() for answer in answers]


def _typed(rolls: Rolls) -> TableAnswers:
    if isinstance(rolls, str | int):
        rolls = "+".join(faces.strip() for faces in str(rolls).split("+")).replace(",", " ").split()
    return TableAnswers(rolls, {}, None)
