"""Each event in a real campaign file, at a moment where it calls for many kinds of roll."""

import shutil
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

import pytest

from tests.conformance.inputs import EVENTS, every_set
from tests.conformance.random_play import richest_moments
from witsend import Campaign, WitsEndError
from witsend.core.facts import Chosen, Rolled
from witsend.table.demo import create_demo

COPIES = count()


def copy_of(campaign):
    return Campaign.open(shutil.copy(campaign.path, campaign.path.with_stem(str(next(COPIES)))))


def standings(campaign):
    return {name: (one.standing, one.underway) for name, one in campaign.state().characters.items()}


def do(campaign, moment, **how):
    how = {"choose": moment.choices, "seed": moment.seed} | how
    return campaign.do(moment.event, moment.life.name, fields=moment.fields, **how)


@dataclass
class Staged:
    moment: object
    before: Campaign
    after: Campaign
    answers: dict
    """By character, since an event can pass on to another."""


@pytest.fixture(scope="module")
def demos(tmp_path_factory):
    return {}, tmp_path_factory.mktemp("campaigns")


@pytest.fixture(scope="module", params=EVENTS, ids=lambda pair: f"{pair[0].name}-{pair[1]}")
def staged(request, demos):
    (rules, event), (made, folder) = request.param, demos
    if rules not in made:
        made[rules] = create_demo(folder / f"{rules.name}.witsend", rules.name)
    for moment, _ in richest_moments(rules, event, most_answers=10):
        # A campaign refuses more than the rules do, such as a healer who is not in the party.
        with suppress(WitsEndError):
            return stage(copy_of(made[rules]), moment)
    pytest.fail("A campaign refused it every time.")


def stage(before, moment):
    before.configure(**moment.life.options)
    before.set(moment.life.name, **moment.life.counters)
    for earlier in moment.past:
        do(before, earlier)
    after, answers = copy_of(before), defaultdict(list)
    for telling in do(after, moment).results:
        answers[telling.character] += [fact for fact in telling.facts if isinstance(fact, Rolled | Chosen)]
    return Staged(moment, before, after, answers)


def test_typed_dice_give_the_same_result_as_rolled_ones(staged):
    campaign = copy_of(staged.before)
    dice = [answer.total for answers in staged.answers.values() for answer in answers if isinstance(answer, Rolled)]
    do(campaign, staged.moment, dice=dice, ask=True)
    assert standings(campaign) == standings(staged.after)


def test_a_secret_event_gives_the_same_state_as_a_public_one(staged):
    campaign = copy_of(staged.before)
    do(campaign, staged.moment, audience="gm")
    assert standings(campaign) == standings(staged.after)


def test_the_state_survives_reopening_at_every_pending_step(staged):
    campaign = copy_of(staged.before)
    owed = {name: deque(answers) for name, answers in staged.answers.items()}
    do(campaign, staged.moment, ask=True, choose={})
    while pending := campaign.status().pending:
        name = pending[0].character
        answer = owed[name].popleft()
        assert answer.purpose == pending[0].question.purpose
        given = {"dice": answer.total} if isinstance(answer, Rolled) else {"choose": {answer.purpose: answer.answer}}
        Campaign.open(campaign.path).answer(name, **given)
    assert not any(owed.values())
    assert standings(campaign) == standings(staged.after)
    assert campaign.check() == []


def test_undo_and_redo_restore_exactly_and_the_log_leads_to_the_state(staged):
    campaign = copy_of(staged.after)
    campaign.undo()
    assert campaign.state() == staged.before.state()
    campaign.redo()
    assert campaign.state() == staged.after.state()
    assert campaign.check() == []


@every_set
def test_the_demo_party_can_face_every_saved_horror(rules, tmp_path):
    campaign = create_demo(tmp_path / "demo.witsend", rules.name)
    assumed = {choice.name: choice.assumed for choice in rules.choices}
    for horror in rules.demo.horrors:
        report = campaign.do(horror, choose=assumed, seed=1)
        assert {telling.character for telling in report.results if telling.lines} == rules.demo.party.keys()


@every_set
def test_a_foreign_event_or_field_is_refused_with_what_there_is(rules, tmp_path):
    campaign = create_demo(tmp_path / "demo.witsend", rules.name)
    with pytest.raises(WitsEndError, match=r"Choose from: .*\bwait\b"):
        campaign.do("summon")
    with pytest.raises(WitsEndError, match="Choose from: duration"):
        campaign.do("wait", fields={"duration": "1h", "tentacles": 8})
