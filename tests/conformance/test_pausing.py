"""Every kind of chain that random play meets is stored and read back at each of its questions."""

from tests.conformance.inputs import every_set
from tests.conformance.random_play import random_play
from witsend.core.play import play
from witsend.core.record import Record
from witsend.table.state.codec import documents_of, state_of
from witsend.table.state.current import Character, Profile, Standing, State, TableOptions


def stored_and_read(life, standing):
    character = Character(Profile(life.name, 0, 0, life.setting.sheet, ()), standing)
    state = State(life.rules, life.setting.options, TableOptions(), characters={life.name: character})
    return state_of(documents_of(state)).characters[life.name].standing


def answering(*answers):
    left = iter(answers)
    return lambda question: next(left, None)


@every_set
def test_a_chain_comes_out_the_same_if_it_is_stored_at_every_question(rules):
    by_outline = {
        (moment.event, frozenset(answer.purpose for answer in whole.answers)): (moment, whole)
        for moment, whole in random_play(rules)
        if len(whole.answers) <= 30
    }
    for moment, whole in by_outline.values():
        setting = moment.life.setting
        played = play(rules, setting, moment.mind, moment.steps, answering())
        facts = played.facts
        for answer in whole.answers:
            standing = Standing(played.mind, Record().after(facts), played.pause)
            read = stored_and_read(moment.life, standing)
            assert read == standing, moment
            played = play(rules, setting, read.mind, read.pause.steps, answering(answer), read.pause.answered)
            facts += played.facts
        assert (played.pause, played.mind, facts) == (None, whole.mind, whole.facts), moment
