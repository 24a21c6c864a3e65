from random import Random

from tests.conformance.inputs import every_event, every_set
from tests.conformance.random_play import random_play
from witsend.core.answers import TableAnswers
from witsend.core.events import Event
from witsend.core.facts import Changed, Reached, Tallied
from witsend.core.play import play
from witsend.core.record import Record
from witsend.core.rulebook import rulebook_of
from witsend.core.steps import Elapse, Outcome, Step


@every_event
def test_every_event_can_be_played_to_its_end(rules, event):
    outcomes = [played for moment, played in random_play(rules) if moment.event == event]
    assert outcomes, "it was refused every time"
    assert [played.pause.question for played in outcomes if played.pause] == []


@every_set
def test_counters_stay_in_range(rules):
    for moment, played in random_play(rules):
        counters = rules.counters_of(played.mind)
        for name, about in rules.counters.items():
            assert about.low <= counters[name] <= about.high, moment
        # An override brings a mind within what the sheet allows, so it must find nothing to correct.
        assert rules.counters_of(rules.override(moment.life.setting.sheet, played.mind, {})) == counters, moment


@every_set
def test_every_mind_can_be_described(rules):
    for moment, played in random_play(rules):
        sheet, mind = moment.life.setting.sheet, played.mind
        band = rules.band(sheet, mind)
        assert band.severity in range(5)
        assert band.severity == 4 or not rules.out_of_play(sheet, mind)
        assert not any(letter.isdigit() for letter in band.name + band.prompt), "a band gives no number away"
        assert {gauge.counter for gauge in rules.gauges(sheet, mind) if gauge.empty != gauge.full} <= {*rules.counters}
        for condition in (
            *rules.conditions(sheet, moment.life.setting.options, mind),
            *Record().after(played.facts).conditions,
        ):
            assert condition.name
            assert condition.seconds is None or condition.seconds >= 0, moment


@every_set
def test_all_that_is_told_is_declared(rules):
    facts = [fact for _, played in random_play(rules) for fact in played.facts]
    assert {fact.rule for fact in facts if getattr(fact, "rule", "")} <= rulebook_of(rules).keys()
    assert {fact.milestone for fact in facts if isinstance(fact, Reached)} <= rules.milestones.keys()
    assert {fact.tally for fact in facts if isinstance(fact, Tallied)} <= rules.tallies.keys()


@every_set
def test_every_change_is_put_down_to_a_rule(rules):
    for moment, played in random_play(rules):
        assert all(fact.rule for fact in played.facts if isinstance(fact, Changed)), moment


class SitOut(Step, frozen=True):
    event: Event

    def run(self, turn, mind):
        return Outcome(mind, (Elapse(self.event.time_taken(turn, mind)),))


@every_set
def test_an_event_takes_as_long_as_sitting_it_out(rules):
    for moment, played in random_play(rules):
        setting = moment.life.setting
        waited = play(
            rules,
            setting,
            moment.mind,
            (SitOut(rules.event(moment.event, moment.fields)),),
            TableAnswers((), moment.choices, Random(0)),
        )
        if not any(rules.out_of_play(setting.sheet, one.mind) for one in (played, waited)):
            assert Record().after(played.facts).time == Record().after(waited.facts).time, moment
