"""Where rolls and decisions come from at the table."""

from collections import deque
from collections.abc import Iterable, Mapping
from random import Random

from witsend.core.errors import InvalidInput
from witsend.core.facts import Answer, Chosen, Rolled
from witsend.core.names import find_name
from witsend.core.play import ChoiceWanted, Question, RollWanted


class TableAnswers:
    """The dice that were typed, in order, and then the generator's. With no generator the rest stay pending."""

    def __init__(self, typed: Iterable[str | int], choices: Mapping[str, str], generator: Random | None) -> None:
        self._typed = deque(typed)
        self._choices = choices
        self._generator = generator

    def __call__(self, question: Question) -> Answer | None:
        return self._decide(question) if isinstance(question, ChoiceWanted) else self._roll(question)

    def refuse_surplus(self) -> None:
        if self._typed:
            left = ", ".join(map(str, list(self._typed)[:10]))
            raise InvalidInput(
                f"More dice were given than the rules asked for ({left} left over). Leave them out or, if they "
                "come after a choice, give that choice too."
            )

    def _roll(self, wanted: RollWanted) -> Rolled | None:
        dice = wanted.dice
        if self._typed:
            try:
                return Rolled(wanted.purpose, dice, *dice.read(self._typed.popleft()))
            except InvalidInput as error:
                raise InvalidInput(f"{wanted.purpose}: {error}") from None
        if self._generator is None:
            return None
        faces = tuple(self._generator.randint(1, sides) for sides in dice.each_die)
        return Rolled(wanted.purpose, dice, dice.total_of(faces), faces)

    def _decide(self, wanted: ChoiceWanted) -> Chosen | None:
        name = wanted.choice.name
        if name not in self._choices:
            return None
        given, options = self._choices[name], dict(wanted.choice.options)
        return Chosen(name, wanted.choice.answer_for(given) or find_name("answer", given, options, f"to {name}"))
