"""One character's part in an entry, as one viewer may see it. A field is filled only where it is allowed."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from witsend.core.facts import Afflicted, Changed, Checked, Elapsed, Fact, Noted, Rolled
from witsend.core.game_time import format_duration
from witsend.core.names import capitalised
from witsend.core.play import ChoiceWanted, Question
from witsend.core.rule_set import AnyRuleSet
from witsend.table.state.current import State
from witsend.table.state.results import Account, Result
from witsend.table.views.sentences import (
    Line,
    bare,
    condition_in_words,
    explain,
    question_in_words,
    shown,
    time_passed,
)
from witsend.table.views.status import condition_for, question_for
from witsend.table.views.viewers import Detail, Viewer

_MOST_ROLLS_IN_A_SUMMARY = 3


class Telling(Struct):
    """One character's part of a report."""

    character: str
    summary: str = ""
    """The gist, in a few words."""
    lines: tuple[Line, ...] = ()
    facts: tuple[Fact, ...] = ()
    counters: dict[str, int] = {}
    """As the entry left them."""
    changes: tuple[str, ...] = ()
    """What is different afterwards, in a few words each: 'SP -2', 'now shaken', 'dazed'."""
    # The rest is for the GM alone.
    own_roll: Rolled | None = None
    """Their first roll that is not a monster's, which is the one that Luck rolls again."""
    secret_out: bool = False


def telling_for(viewer: Viewer, state: State, result: Result, asked: Iterable[Rolled] = ()) -> Telling | None:
    """`asked` are the rolls that were put to the character's player, who sees those dice whatever else is hidden."""
    name = result.character
    if not viewer.sees(state, name, result.audience):
        return None
    account = result.believed.get(viewer.audience_for(name), result.account)
    remarks = [*_secrets_out(result), *(Line("note", remark) for remark in result.remarks)] if viewer.is_gm else []
    if account is None:
        return Telling(name, remarks[0].text, tuple(remarks)) if remarks else None
    allowed = list(_facts_for(viewer, state, account))
    # Time only dates the lines, since players are never shown the clock.
    facts = tuple(fact for fact in allowed if viewer.is_gm or not isinstance(fact, Elapsed))
    thrown = [] if viewer.audience_for(name) == "table" else list(_not_among(facts, asked))
    start = account.time - time_passed(account.facts) if viewer.is_gm and account.time else 0
    lines = [*remarks, *explain(state.rules, thrown), *explain(state.rules, allowed, start)]
    changes = tuple(_changes(viewer, state, account, facts))
    # An event always says how it left the character. To players, an edit does only if they see a difference.
    if not (result.origin or viewer.is_gm or lines or changes):
        return None
    closing = list(_closing(viewer, state, name, account))
    if not (result.origin or lines or changes):
        summary = closing[0].text.rstrip(".")  # someone has joined, with every default
    elif lines and not (result.origin or any(isinstance(fact, Changed | Afflicted) for fact in facts)):
        summary = "; ".join(line.text.rstrip(".") for line in lines[:3])  # an edit that moved no counter
    else:
        summary = _summary(viewer, state, account, facts, thrown, changes)
    counters = account.counters if viewer.detail(state) == "numbers" else {}
    telling = Telling(name, summary, (*lines, *closing), facts, counters, changes)
    if viewer.is_gm:
        telling.own_roll = _own_roll(state.rules, (*facts, *result.answers))
        telling.secret_out = any(line.tone == "secret" for line in remarks)
        telling.summary += "; a secret is out" if telling.secret_out else ""
    return telling


def net_changes(facts: Iterable[Fact]) -> dict[str, int]:
    """How far each counter moved in all, if it did."""
    moved: dict[str, int] = {}
    for fact in facts:
        if isinstance(fact, Changed):
            moved[fact.counter] = moved.get(fact.counter, 0) + fact.after - fact.before
    return {counter: amount for counter, amount in moved.items() if amount}


def _secrets_out(result: Result) -> Iterator[Line]:
    told = [audience for audience, account in result.believed.items() if account.gave_away]
    if told:
        who = "Everyone" if "table" in told else "Their player"
        yield Line("secret", f"A secret is out. {who} now sees the true numbers, though not the cause.")


def _facts_for(viewer: Viewer, state: State, account: Account) -> Iterator[Fact]:
    """The allow-list."""
    detail = viewer.detail(state)
    for fact in account.facts:
        if viewer.is_gm:
            yield fact
        elif isinstance(fact, Afflicted) and detail != "nothing":
            yield Afflicted(fact.rule if detail == "numbers" else "", condition_for(viewer, detail, fact.condition))
        elif detail == "numbers" and (
            isinstance(fact, Rolled | Checked | Changed)
            or (isinstance(fact, Noted) and not fact.gm_only)
            or (isinstance(fact, Elapsed) and not account.gave_away)  # true time includes what passed in secret
        ):
            yield fact


def _not_among(facts: Iterable[Fact], asked: Iterable[Rolled]) -> Iterator[Rolled]:
    told = {(fact.purpose, fact.total) for fact in facts if isinstance(fact, Rolled)}
    return (structs.replace(roll, dice=bare(roll.dice)) for roll in asked if (roll.purpose, roll.total) not in told)


def _own_roll(rules: AnyRuleSet, facts: Iterable[Fact]) -> Rolled | None:
    return next((fact for fact in facts if isinstance(fact, Rolled) and fact.purpose not in rules.monster_rolls), None)


def _changes(viewer: Viewer, state: State, account: Account, facts: tuple[Fact, ...]) -> Iterator[str]:
    moved = net_changes(facts)
    for counter in account.counters | moved:
        if counter in moved:
            yield f"{state.rules.counter_field(counter).label} {moved[counter]:+}"
    if viewer.detail(state) != "nothing" and account.band != account.band_before:
        yield f"now {account.band}"
    yield from dict.fromkeys(fact.condition.name for fact in facts if isinstance(fact, Afflicted))


def _summary(
    viewer: Viewer,
    state: State,
    account: Account,
    facts: tuple[Fact, ...],
    thrown: list[Rolled],
    changes: tuple[str, ...],
) -> str:
    """'Failure, SP -2, now shaken, dazed': what can be taken in at a glance."""
    verdicts = ["success" if fact.succeeded else "failure" for fact in facts if isinstance(fact, Checked)]
    parts = [*(verdicts if len(verdicts) == 1 else ()), *changes, *(["pending"] if account.waiting else ())]
    parts = parts or ["no change" if viewer.detail(state) == "numbers" else "no change to be seen"]
    rolled = [f"rolled {' and '.join(map(shown, thrown))}"] if 0 < len(thrown) <= _MOST_ROLLS_IN_A_SUMMARY else []
    return capitalised(", ".join(rolled + parts))


def _closing(viewer: Viewer, state: State, name: str, account: Account) -> Iterator[Line]:
    detail = viewer.detail(state)
    if detail != "nothing":
        worth_saying = {*state.rules.counters, *net_changes(account.facts)} if detail == "numbers" else ()
        counters = (
            (state.rules.counter_field(key).label, value)
            for key, value in account.counters.items()
            if key in worth_saying
        )
        numbers = [f"{label} {value}" for label, value in counters]
        passed = time_passed(account.facts) if viewer.is_gm else 0
        when = f"{format_duration(passed)} later" if passed else "Now"
        was = f" (was {account.band_before})" if account.band != account.band_before else ""
        yield Line("standing", f"{when}: {', '.join([*numbers, account.band])}{was}.")
        for condition in account.in_force:
            yield Line("condition", f"In force: {condition_in_words(condition_for(viewer, detail, condition))}.")
    if account.waiting:
        question = question_for(viewer, detail, account.waiting)
        if question and viewer.audience_for(name) == "table" and _is_personal(question, detail):
            yield Line("waiting", "Waiting for their player.")
        else:
            yield Line("waiting", f"Pending: {question_in_words(question)}" if question else "Waiting for the GM.")


def _is_personal(question: Question, detail: Detail) -> bool:
    """The options of a choice are that player's business, and the size of a pool can be a hidden counter."""
    return isinstance(question, ChoiceWanted) or (bool(question.dice.hits) and detail != "numbers")
