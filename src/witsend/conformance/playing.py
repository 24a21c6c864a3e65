"""Checks on what random play does."""

import pickle
from collections.abc import Iterator
from typing import Any

from msgspec import ValidationError, convert, json

from witsend.conformance.random_play import Moment, random_play
from witsend.core.facts import Answer, Changed, Tallied
from witsend.core.names import public_name
from witsend.core.play import Answerer, play
from witsend.core.record import Record
from witsend.core.rule_set import AnyRuleSet
from witsend.core.rule_set.stored_steps import load_steps, store_steps
from witsend.core.rulebook import own_rulebook, rulebook_of
from witsend.core.steps import Elapse, Outcome, Step

_MOST_ANSWERS_TO_STORE = 30


def events_end(rules: AnyRuleSet) -> Iterator[str]:
    """Every event can be played to its end."""
    accepted = {moment.event for moment, _ in random_play(rules)}
    yield from (f"{name} was refused every time." for name in map(public_name, rules.events) if name not in accepted)
    for moment, played in random_play(rules):
        if played.pause:
            yield f"{moment}: the choice '{played.pause.question.purpose}' assumes an answer that it does not offer."


def steps_are_pure(rules: AnyRuleSet) -> Iterator[str]:
    """The same dice always give the same result."""
    for moment, played in random_play(rules):
        if moment.play() != played:
            yield f"{moment}: the same dice gave another result. A step may read only its turn, its mind and itself."


def counters_stay_in_range(rules: AnyRuleSet) -> Iterator[str]:
    """Counters stay within their bounds."""
    for moment, played in random_play(rules):
        counters = rules.counters_of(played.mind)
        # An override brings a mind within what the sheet allows, so it must find nothing to correct.
        allowed = rules.counters_of(rules.override(moment.life.setting.sheet, played.mind, {}))
        for key, value in counters.items():
            about = rules.counter_field(key).about
            if not about.low <= value <= about.high or allowed.get(key) != value:
                yield f"{moment}: {key} came to {value}, which is out of bounds."


def minds_can_be_described(rules: AnyRuleSet) -> Iterator[str]:
    """Every state has a band that gives no number away, bars and conditions."""
    for moment, played in random_play(rules):
        setting, mind = moment.life.setting, played.mind
        band = rules.band(setting.sheet, mind)
        if band.severity not in range(5) or (band.severity != 4 and rules.out_of_play(setting.sheet, mind)):
            yield f"{moment}: the band {band.name} has severity {band.severity}. It is 0 to 4, and 4 when out of play."
        if any(letter.isdigit() for letter in band.name + band.prompt):
            yield f"The band {band.name} has a number in its name or help, which players are shown."
        if strays := {gauge.counter for gauge in rules.gauges(setting.sheet, mind)} - rules.counters_of(mind).keys():
            yield f"There is a gauge for '{min(strays)}', which is not a counter."
        shown = Record().after(played.facts).conditions
        for condition in (*rules.conditions_of(setting.sheet, setting.options, mind), *shown):
            if not condition.name or (condition.seconds or 0) < 0:
                yield f"{moment}: a condition has no name, or less than no time left."


def results_cite_the_rulebook(rules: AnyRuleSet) -> Iterator[str]:
    """Every change is put down to a rule, and every rule and tally in a result is declared."""
    rulebook, has_written_one = rulebook_of(rules), bool(own_rulebook(rules))
    for moment, played in random_play(rules):
        for fact in played.facts:
            rule = getattr(fact, "rule", "")
            if rule and has_written_one and rule not in rulebook:
                yield f"{moment}: a result cites '{rule}', which is not in the rulebook."
            if isinstance(fact, Changed) and not rule:
                yield f"{moment}: {fact.counter} changed in a step that has no `rule`."
            if isinstance(fact, Tallied) and fact.tally not in rules.tallies:
                yield f"{moment}: the tally '{fact.tally}' is not listed in `tallies`."


def time_is_kept(rules: AnyRuleSet) -> Iterator[str]:
    """An event takes as long as sitting it out."""
    for moment, played in random_play(rules):
        waited = moment.play((_SitOut(rules.event(moment.event, moment.fields)),))
        if not any(rules.out_of_play(moment.life.setting.sheet, one.mind) for one in (played, waited)):
            taken, expected = (Record().after(one.facts).time for one in (played, waited))
            if taken != expected:
                yield f"{moment}: it took {taken} seconds, but someone who sits it out waits {expected}."


def pauses_can_be_stored(rules: AnyRuleSet) -> Iterator[str]:
    """An event comes out the same if it is stored at every question."""
    by_outline = {
        (moment.event, frozenset(answer.purpose for answer in whole.answers)): (moment, whole)
        for moment, whole in random_play(rules)
        if len(whole.answers) <= _MOST_ANSWERS_TO_STORE
    }
    for moment, whole in by_outline.values():
        setting = moment.life.setting
        played = play(rules, setting, moment.mind, moment.steps, _answering())
        facts = played.facts
        for answer in whole.answers:
            if played.pause:
                mind, steps = (
                    _stored_mind(rules, played.mind),
                    load_steps(rules, store_steps(rules, played.pause.steps)),
                )
                if mind != played.mind:
                    yield f"{moment}: the mind does not come back from JSON as it was. Check its fields' annotations."
                    return
                played = play(rules, setting, mind, steps, _answering(answer), played.pause.answered)
                facts += played.facts
        if (played.pause, played.mind, facts) != (None, whole.mind, whole.facts):
            yield f"{moment}: it came out differently after waiting for its dice."


def work_can_be_shared(rules: AnyRuleSet) -> Iterator[str]:
    """The set and its sheets, minds and events can be sent to another process."""
    by_event: dict[str, Moment] = {moment.event: moment for moment, _ in random_play(rules)}
    for moment in by_event.values():
        parts = (rules, moment.life.setting.sheet, moment.life.setting.options, moment.mind, moment.steps)
        try:
            if hash(pickle.loads(pickle.dumps(parts))) != hash(parts):
                yield f"{moment}: it is not the same after pickling."
        except (TypeError, AttributeError, pickle.PicklingError) as error:
            yield f"{moment}: {error}. Use tuples and frozen structs, declared at the top of a module."


class _SitOut(Step, frozen=True):
    event: Any

    def run(self, turn: Any, mind: Any) -> Outcome[Any]:
        return Outcome(mind, (Elapse(self.event.time_taken(turn, mind)),))


def _answering(*answers: Answer) -> Answerer:
    left = iter(answers)
    return lambda question: next(left, None)


def _stored_mind(rules: AnyRuleSet, mind: Any) -> Any:
    try:
        return convert(json.decode(json.encode(mind)), rules.mind_type)
    except (TypeError, ValidationError):
        return None


CHECKS = (
    *(events_end, steps_are_pure, counters_stay_in_range, minds_can_be_described),
    *(results_cite_the_rulebook, time_is_kept, pauses_can_be_stored, work_can_be_shared),
)
