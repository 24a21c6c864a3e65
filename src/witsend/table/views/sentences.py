"""The one presenter: facts in, sentences out. Front ends only lay the lines out."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct, structs

from witsend.core.dice import Dice
from witsend.core.facts import (
    Afflicted,
    Answer,
    Changed,
    Checked,
    Chosen,
    Condition,
    Fact,
    Modifier,
    Noted,
    PassedOn,
    Rolled,
    Target,
)
from witsend.core.game_time import format_duration
from witsend.core.play import ChoiceWanted, Question
from witsend.core.rule_set import AnyRuleSet

Tone = Literal["roll", "success", "failure", "note", "reminder", "change", "condition", "standing", "waiting", "secret"]


class Line(Struct, frozen=True, omit_defaults=True):
    tone: Tone
    text: str
    rule: str = ""

    def __str__(self) -> str:
        return f"{self.text} [{self.rule}]" if self.rule else self.text


def explain(rules: AnyRuleSet, facts: Iterable[Fact]) -> Iterator[Line]:
    """A verdict is told in one line with its roll. Boons and the like, rolled in between, follow it."""
    counters = rules.counter_fields()
    unjudged: list[Rolled] = []
    for fact in (*facts, None):
        if isinstance(fact, Rolled):
            unjudged.append(fact)
            continue
        yield from _roll_lines(unjudged, fact if isinstance(fact, Checked) else None)
        unjudged = []
        match fact:
            case Chosen():
                yield Line("note", f"{sentence(answer_in_words(fact))}.")
            case Noted(rule, text, gm_only):
                yield Line("reminder" if gm_only else "note", text, rule)
            case Changed(rule, counter, before, after):
                yield Line("change", f"{counters[counter].label} {before} to {after} ({after - before:+}).", rule)
            case Afflicted(rule, condition):
                yield Line("condition", f"{sentence(condition_in_words(condition))}.", rule)
            case PassedOn(to):
                yield Line("note", f"This passes on to {to}.")


def answer_in_words(answer: Answer) -> str:
    if isinstance(answer, Chosen):
        return f"{name_in_words(answer.purpose)}: {answer.answer} was chosen"
    total = f", making {answer.total + answer.dice.add}" if answer.dice.add else ""
    return f"{answer.purpose}: {_shown(answer)} on {answer.dice}{total}"


def condition_in_words(condition: Condition) -> str:
    called = f' "{condition.called}"' if condition.called else ""
    time_left = f" for {format_duration(condition.seconds)}" if condition.seconds is not None else ""
    effect = f": {condition.effect.rstrip('.')}" if condition.effect else ""
    return f"{condition.name}{called}{time_left}{effect}"


def question_in_words(question: Question) -> str:
    if isinstance(question, ChoiceWanted):
        choice = question.choice
        return f"{choice.question} Choose {choice.name}: {', '.join(option for option, _ in choice.options)}."
    against = f" against {target_in_words(question.target)}" if question.target else ""
    return f"Roll {throw_in_words(question.dice)} ({question.purpose}){against}."


def throw_in_words(dice: Dice) -> str:
    """What to do with real dice, to follow 'roll'. Whatever is added to them is not the player's job."""
    plain = structs.replace(dice, add=0, highest=False)
    return f"{plain} and give the highest" if dice.highest and dice.count > 1 else str(plain)


def target_in_words(target: Target) -> str:
    """'9 (Will 11, -1 dark, -1 mutilated body)', with the cap if it made a difference."""
    capped = [f"{target.uncapped} capped at {target.cap}"] if target.total != target.uncapped else []
    if not target.modifiers and not capped:
        return f"{target.name} {target.base}".strip()
    return (
        f"{target.total} ({', '.join([f'{target.name} {target.base}'.strip(), *_listed(target.modifiers), *capped])})"
    )


def secret_warning(character: str) -> str:
    return f"A secret about {character} is being kept. An event that others see may give it away."


def sentence(text: str) -> str:
    """With a capital, and unlike `str.capitalize` leaving 'SP' and names alone."""
    return text[:1].upper() + text[1:]


def name_in_words(name: str) -> str:
    """A public name such as `long_term`, for use in a sentence."""
    return name.replace("_", " ")


def _roll_lines(rolls: list[Rolled], check: Checked | None) -> list[Line]:
    lines = [Line("roll", f"{sentence(answer_in_words(roll))}.") for roll in rolls]
    if check:
        judged = max((place for place, roll in enumerate(rolls) if roll.purpose == check.purpose), default=len(rolls))
        verdict = _verdict(check, rolls[judged] if judged < len(rolls) else None)
        lines[judged : judged + 1] = [Line("success" if check.succeeded else "failure", verdict, check.rule)]
    return lines


def _verdict(check: Checked, roll: Rolled | None) -> str:
    outcome = f"{'critical ' * check.critical}{'success' if check.succeeded else 'failure'}"
    margin = f" by {check.margin}" if check.margin is not None else ""
    remark = f" ({check.remark.rstrip('.')})" if check.remark else ""
    if roll is None:
        return f"{sentence(check.purpose)}: {outcome} with no roll{remark}."
    total = roll.total + roll.dice.add + sum(add.amount for add in check.adds)
    adds = f", {', '.join(_listed(check.adds))}, making {total}" if _listed(check.adds) else ""
    against = target_in_words(check.target)
    return f"{sentence(check.purpose)}: rolled {_shown(roll)}{adds} against {against}: {outcome}{margin}{remark}."


def _shown(roll: Rolled) -> str:
    if len(roll.faces) < 2:
        return str(roll.total)
    return f"{roll.total} ({(', ' if roll.dice.highest else '+').join(map(str, roll.faces))})"


def _listed(modifiers: Iterable[Modifier]) -> list[str]:
    return [f"{modifier.amount:+} {modifier.reason}" for modifier in modifiers if modifier.amount]
