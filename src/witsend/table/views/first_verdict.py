"""The chance that a character's first roll in an event succeeds, which no counter or milestone need show."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from witsend.core.dice import chances
from witsend.core.facts import Answer, Checked, Chosen, Rolled
from witsend.core.play import ChoiceWanted, Question, play
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind, Steps
from witsend.core.turn import Setting

_MOST_PLAYS = 1_500


class FirstVerdict(Struct):
    purpose: str
    success: float = 0
    critical: float = 0
    """The chance of a critical success, which is part of the chance of success."""


def first_verdict(
    rules: AnyRuleSet, setting: Setting[Any, Any], mind: Mind, steps: Steps, choices: Mapping[str, str]
) -> FirstVerdict | None:
    """It plays the event with each answer in turn. None unless every way leads to the same check within a few rolls."""
    first = None
    unplayed: list[tuple[float, Mind, Steps, tuple[Answer, ...]]] = [(1.0, mind, steps, ())]
    for _ in range(_MOST_PLAYS):
        if not unplayed:
            return first
        chance, mind, steps, answered = unplayed.pop()
        played = play(rules, setting, mind, steps, lambda _: None, answered)
        checks = (fact for fact in played.facts if isinstance(fact, Checked))
        if check := next((one for one in checks if one.purpose not in rules.monster_rolls), None):
            first = first or FirstVerdict(check.purpose)
            if check.purpose != first.purpose:
                return None
            first.success += chance if check.succeeded else 0
            first.critical += chance if check.succeeded and check.critical else 0
        elif pause := played.pause:
            for answer, share in _answers_to(pause.question, choices):
                unplayed.append((chance * share, played.mind, pause.steps, (*pause.answered, answer)))
        else:
            return None
    return None


def _answers_to(question: Question, choices: Mapping[str, str]) -> list[tuple[Answer, float]]:
    if isinstance(question, ChoiceWanted):
        choice = question.choice
        answer = choice.answer_for(choices.get(choice.name)) or choice.answer_for(choice.assumed)
        return [(Chosen(choice.name, answer or choice.options[0][0]), 1.0)]
    return [(Rolled(question.purpose, question.dice, total), share) for total, share in chances(question.dice)]
