"""Long stretches of random play, kept as moments that the checks can examine or play again."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any, NamedTuple

from witsend.conformance.inputs import own_table, some_choices, some_values
from witsend.core.answers import TableAnswers
from witsend.core.errors import InvalidInput, Refused, RuleSetError
from witsend.core.events import Event
from witsend.core.facts import Answer, Chosen
from witsend.core.names import public_name
from witsend.core.play import Allowance, ChoiceWanted, Played, Question, play
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind, Steps
from witsend.core.turn import Setting
from witsend.core.values import build, show_values

TURNED_DOWN = (InvalidInput, Refused)
"""What random input may rightly meet with."""

_LIVES = 40
_FEWEST_MOMENTS = 10
_MOST_ATTEMPTS = 5_000
_MOST_STEPS = 1_000_000


@dataclass(frozen=True)
class Life:
    """One of the demo party, under some options and with some counters to start from."""

    rules: AnyRuleSet
    name: str
    options: dict[str, object]
    counters: dict[str, int]
    setting: Setting[Any, Any]


@dataclass(frozen=True)
class Moment:
    """A character about to go through an event."""

    life: Life
    past: tuple["Moment", ...] = field(repr=False)
    """The moments that led to this mind."""
    mind: Mind
    event: str
    fields: dict[str, object]
    choices: dict[str, str]
    seed: int

    def __str__(self) -> str:
        given = show_values(self.fields | self.choices)
        counters = show_values(self.life.rules.counters_of(self.mind))
        return f"{self.life.name} at {counters}, in {self.event}{f' ({given})' if given else ''}"

    @property
    def steps(self) -> Steps:
        return self.life.rules.event(self.event, self.fields).chain()

    def play(self, steps: Steps | None = None) -> Played:
        dice = TableAnswers((), {}, Random(self.seed))

        def answer(question: Question) -> Answer | None:
            if not isinstance(question, ChoiceWanted):
                return dice(question)
            choice = question.choice
            given = choice.answer_for(self.choices.get(choice.name)) or choice.answer_for(choice.assumed)
            return Chosen(choice.name, given) if given else None

        steps = self.steps if steps is None else steps
        return play(self.life.rules, self.life.setting, self.mind, steps, answer, allowance=_Patience(self))


class _Patience(Allowance):
    def __init__(self, moment: Moment) -> None:
        self._moment, self._left = moment, _MOST_STEPS

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise RuleSetError(self._moment.life.rules.name, f"{self._moment} does not end", "Every event must")


class _Place(NamedTuple):
    life: Life
    past: tuple[Moment, ...]
    mind: Mind


@cache
def random_play(rules: AnyRuleSet) -> list[tuple[Moment, Played]]:
    """Each moment with what came of it. A life goes through all of the set's events, twice and in any order."""
    random = Random(rules.name)
    history: list[tuple[Moment, Played]] = []
    met: list[_Place] = []

    def attempt(kind: type[Event], place: _Place) -> _Place:
        """Where to go on from: the same place if the event is refused, or puts them out of play."""
        fields, choices = some_values(rules, kind, random), some_choices(rules, random)
        moment = Moment(*place, public_name(kind), fields, choices, seed=len(history))
        with suppress(*TURNED_DOWN):
            played = moment.play()
            history.append((moment, played))
            if played.mind != place.mind and not rules.out_of_play(place.life.setting.sheet, played.mind):
                met.append(_Place(place.life, (*place.past, moment), played.mind))
                return met[-1]
        return place

    for _ in range(_LIVES):
        met.append(place := _new_life(rules, random))
        for kind in random.sample(rules.events * 2, 2 * len(rules.events)):
            place = attempt(kind, place)

    # Some events are refused in all but a rare state, so wander on from the states met so far until one turns up.
    for kind in rules.events:
        accepted = sum(moment.event == public_name(kind) for moment, _ in history)
        for _ in range(_MOST_ATTEMPTS):
            if accepted >= _FEWEST_MOMENTS:
                break
            place = attempt(random.choice(rules.events), random.choice(met))
            before = len(history)
            attempt(kind, place)
            accepted += len(history) - before
    return history


def richest_moments(rules: AnyRuleSet, event: type[Event], most_answers: int) -> list[Moment]:
    """The event's moments, first those with the most kinds of roll and choice, and among them the earliest in life."""
    name = public_name(event)
    moments = [pair for pair in random_play(rules) if pair[0].event == name and len(pair[1].answers) <= most_answers]
    moments.sort(key=lambda pair: (-len({answer.purpose for answer in pair[1].answers}), len(pair[0].past)))
    return [moment for moment, _ in moments]


def _new_life(rules: AnyRuleSet, random: Random) -> _Place:
    """It starts anywhere along the gauges, since the rarest rules lie at their far ends."""
    name, values = random.choice(list(rules.demo.party.items()))
    chosen = some_values(rules, rules.options_type, random)
    options = build(rules.options_type, chosen)
    _, sheet, mind = rules.new_character(values, options)
    setting = rules.setting(sheet, options, [own_table(rules)])
    for _ in range(_MOST_ATTEMPTS):
        gauges = rules.gauges(sheet, mind)
        counters = {gauge.counter: random.randint(*sorted((gauge.empty, gauge.full))) for gauge in gauges}
        with suppress(*TURNED_DOWN):
            worn = rules.override(sheet, mind, counters)
            if not rules.out_of_play(sheet, worn):
                return _Place(Life(rules, name, chosen, counters, setting), (), worn)
    return _Place(Life(rules, name, chosen, {}, setting), (), mind)
