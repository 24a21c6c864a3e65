"""Keeping a secret event out of what players see afterwards.

An audience that misses an event goes on believing in the character as they were. Open events then happen to that
belief as well, with the same dice. When the two stories no longer look the same from outside, the audience gets the
true numbers. The scars and conditions that the secret left, and the names of its causes, stay hidden even then.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from msgspec import structs

from witsend.core.errors import Refused
from witsend.core.facts import Afflicted, Changed, Checked, Condition, Fact, Modifier, Noted, PassedOn, Rolled
from witsend.core.play import Question, RollWanted
from witsend.core.steps import Mind
from witsend.table.state.current import Audience, Character, Standing, State
from witsend.table.state.results import Account, account_of, band_of, conditions_of

FactT = TypeVar("FactT", bound=Fact)
RollT = TypeVar("RollT", Checked, RollWanted)
Roll = Rolled | Checked | RollWanted
Outcome = tuple[Standing, Account]
Retelling = Callable[[Audience], Outcome | None]
"""The same change made to what an audience believes, or None if they see it as it is."""

WIDEST_FIRST: tuple[Audience, ...] = ("table", "player", "gm")

_UNEXPLAINED = "unexplained"


def may_know(audience: Audience, meant_for: Audience) -> bool:
    return WIDEST_FIRST.index(audience) >= WIDEST_FIRST.index(meant_for)


def kept_from(state: State, character: Character) -> list[Audience]:
    """The audiences that see the character as they are not. Being wrong about the time alone does not count."""

    def as_shown(standing: Standing) -> object:
        counters = state.rules.counters_of(standing.mind)
        return counters, conditions_of(state, character, standing), standing.record.tallies, standing.pause is None

    truth = as_shown(character.standing)
    return [one for one in WIDEST_FIRST if one in character.believed and as_shown(character.believed[one]) != truth]


def may_give_away(state: State, character: Character) -> bool:
    """Whether an open event could go otherwise than believed. A secret that nobody can see yet counts too."""
    return bool(kept_from(state, character)) or any(one.mind != character.mind for one in character.believed.values())


def move_on(character: Character, truth: Standing, meant_for: Audience, retell: Retelling) -> dict[Audience, Account]:
    """Give the character their new standing, and return the accounts of those who believe otherwise."""
    beliefs: dict[Audience, Standing] = {}
    accounts: dict[Audience, Account] = {}
    for audience in WIDEST_FIRST:
        if not may_know(audience, meant_for):
            beliefs[audience] = character.standing_for(audience)
        elif retold := retell(audience):
            beliefs[audience], accounts[audience] = retold
    character.standing = truth
    character.believed = {audience: belief for audience, belief in beliefs.items() if belief != truth}
    return accounts


def as_believed(
    state: State, character: Character, audience: Audience, story: Outcome | None, truth: Outcome
) -> Outcome:
    """What an audience makes of an open event. `story` is the event played on their belief, if the rules allowed it."""
    if story and _holds_up(story[1], truth[1]):
        return story
    (standing, account), before = truth, character.standing_for(audience)
    expected = list(_rolls_in(story[1])) if story else []
    facts = tuple(_without_causes(account.facts, expected))
    pause = standing.pause
    if pause and isinstance(pause.question, RollWanted):
        pause = structs.replace(pause, question=_unexplained(pause.question, expected))
    known = (before, story[0]) if story else (before,)
    mind = _without_secret_conditions(state, character, _remembering(standing, known[-1]).mind, known)
    belief = Standing(mind, before.record.after(facts), pause)
    told = account_of(state, character, band_of(state, character, before), belief, facts)
    return belief, structs.replace(told, gave_away=True)


def reveal(character: Character) -> None:
    """Let everyone see how the character stands. That still names no cause."""
    beliefs = {audience: _remembering(character.standing, belief) for audience, belief in character.believed.items()}
    character.believed = {audience: belief for audience, belief in beliefs.items() if belief != character.standing}


def stamped(facts: Iterable[Fact], entry: int) -> tuple[Fact, ...]:
    """With the entry on each lasting condition, so that a secret scar is never taken for an open one of its kind."""
    return tuple(
        structs.replace(fact, condition=structs.replace(fact.condition, since=entry))
        if isinstance(fact, Afflicted) and fact.condition.lasting
        else fact
        for fact in facts
    )


def known_as(condition: Condition, truth: Standing, belief: Standing) -> Condition | None:
    """A condition in the true record as a belief has it. None if it is not known there, or might not be."""
    held, known = (
        [one for one in standing.record.conditions if (one.name, one.since) == (condition.name, condition.since)]
        for standing in (truth, belief)
    )
    if not condition.lasting:
        return next((one for one in known if one.effect == condition.effect), None)
    return known[held.index(condition)] if len(known) == len(held) else None


def _holds_up(story: Account, truth: Account) -> bool:
    """A belief ends if it would ask, judge or pass on otherwise than the truth, or leave a scar that is not there."""
    verdicts, true_verdicts = _verdicts(story), _verdicts(truth)
    scars, true_scars = (
        Counter(fact.condition.name for fact in _facts(Afflicted, one) if fact.condition.lasting)
        for one in (story, truth)
    )
    return (
        _outline(story.waiting) == _outline(truth.waiting)
        and all(told == true_verdicts[purpose][: len(told)] for purpose, told in verdicts.items())
        and _facts(PassedOn, story) == _facts(PassedOn, truth)
        and scars <= true_scars
    )


def _verdicts(account: Account) -> defaultdict[str, list[bool]]:
    """By purpose, so that the rolls of a secret ordeal can fall in between the others."""
    verdicts = defaultdict(list)
    for check in _facts(Checked, account):
        verdicts[check.purpose].append(check.succeeded)
    return verdicts


def _facts(kind: type[FactT], account: Account) -> list[FactT]:
    return [fact for fact in account.facts if isinstance(fact, kind)]


def _outline(question: Question | None) -> object:
    """Equal for questions that take the same answers."""
    if isinstance(question, RollWanted):
        return question.purpose, structs.replace(question.dice, add=0)
    return question and (question.purpose, list(dict(question.choice.options)))


def _remembering(standing: Standing, belief: Standing) -> Standing:
    """The standing, but for what its mind remembers of causes, which is as believed."""
    memories = {name: getattr(belief.mind, name) for name in belief.mind.remembers}
    return structs.replace(standing, mind=structs.replace(standing.mind, **memories))


def _without_secret_conditions(state: State, character: Character, mind: Mind, known: Iterable[Standing]) -> Mind:
    """The true mind, less each condition that it held in secret before the event and that the numbers do not imply."""
    rules, sheet = state.rules, character.sheet
    names = {one.name for standing in known for one in conditions_of(state, character, standing)}
    for condition in rules.conditions_of(sheet, state.options, character.mind):
        if condition.name not in names and condition.name in {
            one.name for one in rules.conditions_of(sheet, state.options, mind)
        }:
            with suppress(Refused):
                without = rules.without_condition(sheet, mind, condition.name)
                mind = without if rules.counters_of(without) == rules.counters_of(mind) else mind
    return mind


def _rolls_in(account: Account) -> Iterator[Roll]:
    return (roll for roll in (*account.facts, account.waiting) if isinstance(roll, Rolled | Checked | RollWanted))


def _without_causes(facts: Iterable[Fact], expected: list[Roll]) -> Iterator[Fact]:
    """What came of the event, and the rolls that were expected. Another roll, or a note, could name the secret."""
    purposes = {roll.purpose for roll in expected}
    for fact in facts:
        if isinstance(fact, Rolled | Checked):
            if fact.purpose in purposes:
                yield _unexplained(fact, expected) if isinstance(fact, Checked) else fact
        elif isinstance(fact, Changed | Afflicted):
            yield structs.replace(fact, rule="")
        elif not isinstance(fact, Noted):
            yield fact


def _unexplained(roll: RollT, expected: list[Roll]) -> RollT:
    """Without the reason for any modifier that the audience did not expect."""
    known = {add for one in expected if isinstance(one, Checked) for add in one.adds}
    known |= {each for one in expected if not isinstance(one, Rolled) and one.target for each in one.target.modifiers}

    def masked(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
        return tuple(one if one in known else Modifier(one.amount, _UNEXPLAINED) for one in modifiers)

    if roll.target:
        roll = structs.replace(roll, target=structs.replace(roll.target, modifiers=masked(roll.target.modifiers)))
    return structs.replace(roll, adds=masked(roll.adds)) if isinstance(roll, Checked) else roll
