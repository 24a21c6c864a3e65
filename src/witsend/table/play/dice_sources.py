"""Where a command gets its dice and decisions: from the people at the table, or from answers given earlier."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Mapping
from random import Random, SystemRandom
from typing import ClassVar, Literal

from witsend.core.answers import TableAnswers
from witsend.core.errors import InvalidInput, quoted
from witsend.core.facts import Answer, Chosen, Rolled
from witsend.core.play import Answerer, ChoiceWanted, Question, RollWanted, fits
from witsend.table.play.typed_dice import NO_DICE, RealDice
from witsend.table.state.current import Underway

Rolling = Literal["one", "all"]


class PeopleAtTheTable:
    """Typed dice come first. What is left is rolled, unless people have been asked to roll for themselves."""

    replaying: ClassVar[bool] = False

    def __init__(
        self,
        dice: RealDice = NO_DICE,
        seed: int | None = None,
        decisions: Mapping[str, str] | None = None,
        roll: Rolling | None = None,
    ) -> None:
        self._in_order = deque(dice.in_order)
        self._by_name = {name: deque(rolls) for name, rolls in dice.by_name.items()}
        self._not_for: Container[str] = dice.not_for
        self._generator = SystemRandom() if seed is None else Random(seed)
        self._decisions = dict(decisions or {})
        self._decided: set[str] = set()
        self._roll = roll

    def includes(self, character: str) -> bool:
        return True

    def known_outcome(self, character: str, underway: Underway) -> None:
        return None

    def answerer(self, character: str, underway: Underway) -> Answerer:
        typed = self._by_name.get(character, self._in_order)
        # A decision made now answers one question. Those made with the event hold for all of it.
        decisions = dict(self._decisions)
        rolling = self._roll if underway.ask else "all"

        def answer(question: Question) -> Answer | None:
            nonlocal rolling
            if typed and isinstance(question, RollWanted):
                # A monster's roll is made for it, so that the die which waits behind it can be used.
                rolls = () if question.purpose in self._not_for else (typed.popleft(),)
                return _read(character, TableAnswers(rolls, {}, self._generator), question)
            if isinstance(question, ChoiceWanted) and question.purpose not in decisions:
                # It stays pending if the answer that was given for the whole party is not on offer to this character.
                return underway.decision_on(question)
            given = _read(character, TableAnswers((), decisions, self._generator if rolling else None), question)
            if isinstance(given, Chosen):
                del decisions[given.purpose]
                self._decided.add(given.purpose)
            if isinstance(given, Rolled) and rolling == "one":
                rolling = None
            return given

        return answer

    def refuse_surplus(self) -> None:
        TableAnswers(self._in_order, {}, None).refuse_surplus()
        for name, rolls in self._by_name.items():
            if rolls:
                raise InvalidInput(
                    f"{name} has no roll to make for {', '.join(map(str, list(rolls)[:10]))}, so that is left over. "
                    "Leave it out or, if it comes after a choice, give that choice too."
                )
        if unasked := self._decisions.keys() - self._decided:
            raise InvalidInput(f"The choice {quoted(min(unasked))} did not come up. Leave it out.")


class Pool:
    """Answers given earlier. Each is used once, for a question with the same purpose."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self._by_purpose: defaultdict[str, deque[Answer]] = defaultdict(deque)
        self.add(answers)

    def __call__(self, question: Question) -> Answer | None:
        answers = self._by_purpose[question.purpose]
        for answer in answers:
            meant = answer
            if isinstance(question, ChoiceWanted) and isinstance(answer, Chosen):  # an amendment can give a policy
                meant = Chosen(answer.purpose, question.choice.answer_for(answer.answer) or answer.answer)
            if fits(meant, question):
                answers.remove(answer)
                return meant
        return None

    def add(self, answers: Iterable[Answer]) -> None:
        for answer in answers:
            self._by_purpose[answer.purpose].append(answer)

    def use_up(self, answers: Iterable[Answer]) -> None:
        for answer in answers:
            self._by_purpose[answer.purpose].remove(answer)

    def unused(self) -> list[Answer]:
        return [answer for answers in self._by_purpose.values() for answer in answers]


def _read(character: str, typed: TableAnswers, question: Question) -> Answer | None:
    try:
        return typed(question)
    except InvalidInput as error:
        raise InvalidInput(f"{character}{',' if isinstance(question, RollWanted) else ':'} {error}") from None
