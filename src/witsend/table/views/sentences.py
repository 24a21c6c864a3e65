"""The one presenter: facts in, sentences out. Front ends only lay the lines out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil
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
    Elapsed,
    Fact,
    Modifier,
    Noted,
    PassedOn,
    Rolled,
    Target,
)
from witsend.core.fields import fields_of
from witsend.core.game_time import DAY, format_duration
from witsend.core.names import capitalised, public_name
from witsend.core.play import ChoiceWanted, Question
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import show_value

Tone = Literal["roll", "success", "failure", "note", "reminder", "change", "condition", "standing", "waiting", "secret"]


class Line(Struct, frozen=True, omit_defaults=True):
    tone: Tone
    text: str
    rule: str = ""

    def __str__(self) -> str:
        return f"{self.text} [{self.rule}]" if self.rule else self.text


def explain(rules: AnyRuleSet, facts: Sequence[Fact], start: int = 0) -> Iterator[Line]:
    """A line for each fact. Over more than a day, the first line of each day says which it is, counted from `start`."""
    if time_passed(facts) <= DAY:
        yield from map(_shared, _lines(rules, facts))
        return
    now, labelled = start, 0
    for is_wait, run in groupby(facts, key=lambda fact: isinstance(fact, Elapsed)):
        together = list(run)
        now += time_passed(together)
        day = max(1, ceil(now / DAY))  # a roll at the end of a day belongs to it
        for line in () if is_wait else _lines(rules, together):
            yield _shared(line) if day == labelled else structs.replace(line, text=f"Day {day}. {line.text}")
            labelled = day


def time_passed(facts: Iterable[Fact]) -> int:
    return sum(fact.seconds for fact in facts if isinstance(fact, Elapsed))


@lru_cache(maxsize=4096)
def _shared(line: Line) -> Line:
    """One copy of equal lines, since a long span repeats the same few hundred."""
    return line


def _lines(rules: AnyRuleSet, facts: Iterable[Fact]) -> Iterator[Line]:
    """A verdict is told in one line with its roll. Boons and the like, rolled in between, follow it."""
    unjudged: list[Rolled] = []
    for fact in (*facts, None):
        if isinstance(fact, Rolled):
            unjudged.append(fact)
            continue
        yield from _roll_lines(unjudged, fact if isinstance(fact, Checked) else None)
        unjudged = []
        match fact:
            case Chosen():
                yield Line("note", f"{capitalised(answer_in_words(fact))}.")
            case Noted(rule, text, gm_only):
                yield Line("reminder" if gm_only else "note", text, rule)
            case Changed(rule, counter, before, after):
                yield Line("change", change_in_words(rules.counter_field(counter).label, before, after), rule)
            case Afflicted(rule, condition):
                yield Line("condition", f"{capitalised(condition_in_words(condition))}.", rule)
            case PassedOn(to):
                yield Line("note", f"This passes on to {to or 'the others'}.")


def change_in_words(label: str, before: int, after: int) -> str:
    return f"{label} {before} to {after} ({after - before:+})."


def answer_in_words(answer: Answer) -> str:
    if isinstance(answer, Chosen):
        return f"{name_in_words(answer.purpose)}: {answer.answer}"
    value = answer.dice.value(answer.total)
    making = f", making {value}" if value != answer.total else ""
    return f"{answer.purpose}: {shown(answer)} on {answer.dice}{making}"


def condition_in_words(condition: Condition) -> str:
    called = f' "{condition.called}"' if condition.called else ""
    time_left = f" for {format_duration(condition.seconds)}" if condition.seconds is not None else ""
    modifier = f"{condition.modifier:+} to rolls to resist" if condition.modifier else ""
    effect = "; ".join(filter(None, (condition.effect.rstrip("."), modifier)))
    effect = effect.removeprefix(f"{condition.name}. ")  # a table's row may be named after its first sentence
    return f"{condition.name}{called}{time_left}: {effect}".removesuffix(": ")


def question_in_words(question: Question) -> str:
    if isinstance(question, ChoiceWanted):
        choice = question.choice
        options = f"Choose {choice.name}: {', '.join(option for option, _ in choice.options)}."
        return " ".join(filter(None, (choice.figures, choice.question, options)))
    against = f" against {target_to_meet(question.target)}" if question.target else ""
    return f"Roll {throw_in_words(question.dice)} ({question.purpose}){against}."


def throw_in_words(dice: Dice) -> str:
    """What to do with real dice, to follow 'roll'."""
    return bare(dice).what_to_roll


def bare(dice: Dice) -> Dice:
    """Without what is added to them or multiplies them, which is not the player's job and can give a number away."""
    return structs.replace(dice, add=0, times=1)


def target_in_words(target: Target) -> str:
    """'9 (Will 11, -1 dark, -1 mutilated body)', with the cap if it made a difference."""
    reasons = _reasons_for(target)
    return reasons[0] if len(reasons) == 1 else f"{target.total} ({', '.join(reasons)})"


def highest_success(target: Target) -> int:
    """The target's total or, where some rolls fail whatever that is, the last one below them."""
    return target.total if target.fails_on is None else min(target.total, target.fails_on - 1)


def target_to_meet(target: Target) -> str:
    """For someone who has yet to roll, so it leads with the number that will do."""
    if highest_success(target) == target.total:
        return target_in_words(target)
    return f"{highest_success(target)} ({', '.join(_reasons_for(target))}, but {target.fails_on} or more always fails)"


def fields_in_words(rules: AnyRuleSet, event: str, values: Mapping[str, object]) -> str:
    """'body mutilated, dark, SP 2'. The event may be one that the rules no longer have."""
    kind = next((one for one in rules.events if public_name(one) == event), None)
    fields = (fields_of(kind) if kind else {}) | rules.counter_fields()

    def in_words(name: str, value: object) -> str:
        label = (name in fields and fields[name].about.label) or name_in_words(name)
        return label if value is True else f"not {label}" if value is False else f"{label} {show_value(value)}"

    return ", ".join(in_words(name, value) for name, value in values.items())


def secret_warning(character: str) -> str:
    return f"A secret about {character} is being kept. An event that others see may give it away."


def name_in_words(name: str) -> str:
    """A public name such as `long_term`, for use in a sentence."""
    return name.replace("_", " ")


def shown(roll: Rolled) -> str:
    """'11 (6+5)'."""
    return roll.dice.show(roll.total, roll.faces)


def _reasons_for(target: Target) -> list[str]:
    capped = [f"{target.uncapped} capped at {target.cap}"] if target.total != target.uncapped else []
    return [f"{target.name} {target.base}".strip(), *_listed(target.modifiers), *capped]


def _roll_lines(rolls: list[Rolled], check: Checked | None) -> list[Line]:
    lines = [Line("roll", f"{capitalised(answer_in_words(roll))}.") for roll in rolls]
    if check:
        judged = max((place for place, roll in enumerate(rolls) if roll.purpose == check.purpose), default=len(rolls))
        verdict = _verdict(check, rolls[judged] if judged < len(rolls) else None)
        lines[judged : judged + 1] = [Line("success" if check.succeeded else "failure", verdict, check.rule)]
    return lines


def _verdict(check: Checked, roll: Rolled | None) -> str:
    outcome = f"{'critical ' if check.critical else ''}{'success' if check.succeeded else 'failure'}"
    margin = f" by {check.margin}" if check.margin is not None else ""
    remark = f" ({check.remark.rstrip('.')})" if check.remark else ""
    if roll is None:
        return f"{capitalised(check.purpose)}: {outcome} with no roll{remark}."
    total = roll.dice.value(roll.total) + sum(add.amount for add in check.adds)
    adds = f", {', '.join(_listed(check.adds))}, making {total}" if _listed(check.adds) else ""
    against = target_in_words(check.target)
    return f"{capitalised(check.purpose)}: rolled {shown(roll)}{adds} against {against}: {outcome}{margin}{remark}."


def _listed(modifiers: Iterable[Modifier]) -> list[str]:
    return [f"{modifier.amount:+} {modifier.reason}" for modifier in modifiers if modifier.amount]
