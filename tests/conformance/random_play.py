"""Long stretches of random play, kept as moments that the tests can examine or play again."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from random import Random

from tests.conformance.inputs import some_choices, some_values
from witsend.core.answers import TableAnswers
from witsend.core.errors import WitsEndError
from witsend.core.names import public_name
from witsend.core.play import play
from witsend.core.values import build

LIVES = 40
FEWEST_MOMENTS = 10
MOST_ATTEMPTS = 5_000
MOST_QUESTIONS = 20_000


@dataclass(frozen=True)
class Life:
    """One of the demo party, under some options and with some counters to start from."""

    rules: object = field(repr=False)
    name: str
    options: dict
    counters: dict
    setting: object = field(repr=False)


@dataclass(frozen=True)
class Moment:
    """A character about to go through an event."""

    life: Life
    past: tuple = field(repr=False)
    """The moments that led to this mind."""
    mind: object
    event: str
    fields: dict
    choices: dict
    seed: int

    @property
    def steps(self):
        return self.life.rules.event(self.event, self.fields).chain()

    def play(self, seed):
        answers, asked = TableAnswers((), self.choices, Random(seed)), iter(range(MOST_QUESTIONS))

        def answer(question):
            assert next(asked, None) is not None, f"{self} does not end"
            return answers(question)

        return play(self.life.rules, self.life.setting, self.mind, self.steps, answer)


@cache
def random_play(rules):
    """Each moment with what came of it. A life goes through all of the set's events, twice and in any order."""
    random, history, met = Random(rules.name), [], []

    def attempt(kind, life, past, mind):
        """Where to go on from: the same place if the event is refused, or puts them out of play."""
        fields, choices = some_values(rules, kind, random), some_choices(rules, random)
        moment = Moment(life, past, mind, public_name(kind), fields, choices, seed=len(history))
        with suppress(WitsEndError):
            played = moment.play(moment.seed)
            history.append((moment, played))
            if played.mind != mind and not rules.out_of_play(life.setting.sheet, played.mind):
                met.append((life, (*past, moment), played.mind))
                return met[-1]
        return life, past, mind

    for _ in range(LIVES):
        place = _new_life(rules, random)
        for kind in random.sample(rules.events * 2, 2 * len(rules.events)):
            place = attempt(kind, *place)

    # Some events are refused in all but a rare state, so wander on from the states met so far until one turns up.
    for kind in rules.events:
        accepted = sum(moment.event == public_name(kind) for moment, _ in history)
        for _ in range(MOST_ATTEMPTS):
            if accepted >= FEWEST_MOMENTS:
                break
            place = attempt(random.choice(rules.events), *random.choice(met))
            before = len(history)
            attempt(kind, *place)
            accepted += len(history) - before
    return history


def richest_moments(rules, event, most_answers):
    """The event's moments, first those with the most kinds of roll and choice, and among them the earliest in life."""
    moments = [
        (moment, played)
        for moment, played in random_play(rules)
        if moment.event == event and len(played.answers) <= most_answers
    ]
    return sorted(moments, key=lambda pair: (-len({answer.purpose for answer in pair[1].answers}), len(pair[0].past)))


def _new_life(rules, random):
    """It starts anywhere along the gauges, since the rarest rules lie at their far ends."""
    name, values = random.choice(list(rules.demo.party.items()))
    chosen = some_values(rules, rules.options_type, random)
    options = build(rules.options_type, chosen)
    _, sheet, mind = rules.new_character(values, options)
    while True:
        gauges = rules.gauges(sheet, mind)
        counters = {gauge.counter: random.randint(*sorted((gauge.empty, gauge.full))) for gauge in gauges}
        with suppress(WitsEndError):
            worn = rules.override(sheet, mind, counters)
            if not rules.out_of_play(sheet, worn):
                return Life(rules, name, chosen, counters, rules.setting(sheet, options)), (), worn
