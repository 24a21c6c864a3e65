"""Playing a chain of steps once, with real or rolled dice, until it ends or has to wait for someone."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, structs

from witsend.core.dice import Dice
from witsend.core.errors import InvalidInput, Refused, RuleSetError
from witsend.core.facts import Answer, Changed, Choice, Chosen, Fact, Reached, Rolled, Target
from witsend.core.limits import MAX_WORK
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind, Outcome, Step, Steps
from witsend.core.turn import Setting, Turn


class RollWanted(Struct, frozen=True, omit_defaults=True, tag="roll", tag_field="kind"):
    purpose: str
    dice: Dice
    target: Target | None = None


class ChoiceWanted(Struct, frozen=True, tag="choice", tag_field="kind"):
    choice: Choice

    @property
    def purpose(self) -> str:
        return self.choice.name


Question = RollWanted | ChoiceWanted
Answerer = Callable[[Question], Answer | None]
"""Gives a roll or a decision, or None to leave it pending."""


class Pause(Struct, frozen=True):
    question: Question
    steps: Steps
    """What is left to do, starting with the step that asked."""
    answered: tuple[Answer, ...]
    """What that step was told before it asked this. It resumes by running again with them."""


class Played(Struct, frozen=True):
    mind: Any
    facts: list[Fact]
    answers: list[Answer]
    """Every roll and decision taken from the answerer, those of a paused step too."""
    pause: Pause | None


class Allowance:
    """What one command may still do. Each limit can be kept, and a long span for a large party still take hours."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise InvalidInput(
                f"That is too much for one command, which can take {MAX_WORK:,} dice and steps of the rules. "
                "Give a shorter time, or fewer characters at once."
            )


def run_step(step: Step, turn: Turn[Any, Any], mind: Mind) -> Outcome[Any]:
    """The step's outcome, with the steps that it scheduled. Play and the odds run every step through this."""
    if turn.scheduled:  # by a run that was cut short
        turn.scheduled.clear()
    outcome = step.run(turn, mind)
    return Outcome(outcome.mind, (*turn.scheduled, *outcome.then)) if turn.scheduled else outcome


def play(
    rules: AnyRuleSet,
    setting: Setting[Any, Any],
    mind: Mind,
    steps: Steps,
    answerer: Answerer,
    answered: tuple[Answer, ...] = (),
    allowance: Allowance | None = None,
) -> Played:
    """Run the steps and all that follow from them. To resume, pass a pause's `steps` and `answered`."""
    turn = _PlayedTurn(setting, answerer, answered)
    facts: list[Fact] = []
    waiting = list(reversed(steps))
    while waiting and not rules.out_of_play(setting.sheet, mind):
        step = waiting[-1]
        try:
            outcome = run_step(step, turn, mind)
        except _Unanswered as unanswered:
            so_far = tuple(fact for fact in turn.told if isinstance(fact, Rolled | Chosen))
            return Played(mind, facts, turn.answers, Pause(unanswered.question, tuple(reversed(waiting)), so_far))
        if allowance:
            allowance.spend(
                1 + turn.work + sum(len(fact.dice.each_die) for fact in turn.told if isinstance(fact, Rolled))
            )
        waiting[-1:] = reversed(outcome.then)
        facts += turn.told
        turn.told.clear()
        turn.work = 0
        if outcome.mind is not mind:
            facts += _differences(rules, setting.sheet, step.rule, mind, outcome.mind)
            mind = outcome.mind
    _check_milestones(rules, facts)
    return Played(mind, facts, turn.answers, None)


def fits(answer: Answer, question: Question) -> bool:
    """Whether an answer given earlier can stand for this question."""
    if answer.purpose != question.purpose:
        return False
    if isinstance(question, ChoiceWanted):
        return isinstance(answer, Chosen) and answer.answer in dict(question.choice.options)
    return isinstance(answer, Rolled) and _same_throw(answer.dice, question.dice)


def _same_throw(one: Dice, other: Dice) -> bool:
    return structs.replace(one, add=other.add, times=other.times) == other


def _differences(rules: AnyRuleSet, sheet: Any, rule: str, before: Mind, after: Mind) -> list[Fact]:
    old, new = rules.counters_of(before), rules.counters_of(after)
    facts: list[Fact] = [
        Changed(rule, name, old.get(name, 0), new.get(name, 0))
        for name in old | new
        if old.get(name, 0) != new.get(name, 0)
    ]
    already = set(rules.milestones_at(sheet, before))
    return facts + [Reached(name) for name in rules.milestones_at(sheet, after) if name not in already]


def _check_milestones(rules: AnyRuleSet, facts: list[Fact]) -> None:
    for fact in facts:
        if isinstance(fact, Reached) and fact.milestone not in rules.milestones:
            raise RuleSetError(rules.name, f"a step reaches '{fact.milestone}'", "Each must be listed in `milestones`")


class _Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class _PlayedTurn(Turn[Any, Any]):
    def __init__(self, setting: Setting[Any, Any], answerer: Answerer, answered: tuple[Answer, ...]) -> None:
        super().__init__(setting)
        self._answerer = answerer
        self._answered = list(answered)
        self.told: list[Fact] = []
        self.answers: list[Answer] = []
        self.work = 0

    def throw(self, purpose: str, dice: Dice, target: Target | None, again_on: frozenset[int]) -> int:
        while True:
            rolled = self._ask(RollWanted(purpose, dice, target))
            assert isinstance(rolled, Rolled)
            self.tell(Rolled(purpose, dice, rolled.total, rolled.faces))
            if rolled.total not in again_on:
                return rolled.total
            self.remind_gm("", "That row touches a topic that is ruled out, so it is rolled again.")

    def choose(self, choice: Choice) -> str:
        chosen = self._ask(ChoiceWanted(choice))
        assert isinstance(chosen, Chosen)
        self.tell(chosen)
        return chosen.answer

    def tell(self, fact: Fact) -> None:
        self.told.append(fact)

    def spend(self, work: int) -> None:
        self.work += work

    def refuse(self, reason: str) -> None:
        raise Refused(reason)

    def _ask(self, question: Question) -> Answer:
        if self._answered and fits(self._answered[0], question):
            return self._answered.pop(0)
        # If the GM changed the character during the pause, the step can take another path. Its old answers are void.
        self._answered.clear()
        answer = self._answerer(question)
        if answer is None:
            raise _Unanswered(question)
        self.answers.append(answer)
        return answer
