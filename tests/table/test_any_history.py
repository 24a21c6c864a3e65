"""Random evenings under every rule set, full of secrets, pending rolls and corrections."""

import os
import re
import shutil
from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test
from msgspec import json, structs

from tests.table.looking import everything, seen
from witsend import SCREEN, Amendment, Campaign, Refused, Viewer, WitsEndError
from witsend.conformance.inputs import some_values
from witsend.core.facts import Rolled
from witsend.core.names import public_name
from witsend.core.play import ChoiceWanted
from witsend.rules import PACKAGES, rule_set
from witsend.store import CampaignFile
from witsend.table.commands.overrides import Set
from witsend.table.commands.party import Add, Remove
from witsend.table.commands.setup import Configure
from witsend.table.corrections.differences import Differences
from witsend.table.corrections.logged_dice import answers_in
from witsend.table.corrections.timeline import Timeline
from witsend.table.play.do import Do

EVENINGS = int(os.environ.get("EVENINGS", "4"))
FILES = count()
seeds = st.integers(0, 2**32)


def standing_actions(campaign):
    with CampaignFile(campaign.path).reading() as transaction:
        timeline = Timeline(transaction)
        return list(filter(None, map(timeline.action, range(2, timeline.last_id + 1))))


def every_roll(campaign):
    held = (answers for action in standing_actions(campaign) for answers in answers_in(action).values())
    return Counter((one.purpose, one.total) for answers in held for one in answers if isinstance(one, Rolled))


def standings(campaign):
    """Entries are numbered differently when a history is typed in again."""
    stored = json.encode(
        {
            name: (one.profile, one.standing.mind, one.standing.record)
            for name, one in campaign.state().characters.items()
        }
    )
    return re.sub(rb'"(seat|joined|since|until)":\d+', b"", stored), [one.question for one in campaign.status().pending]


def as_told(campaign, names):
    """All that the GM, the screen and each player can see, but for the amendments themselves."""
    entries = [str(report) for report in campaign.log(limit=None) if report.kind not in ("amend", "undo", "redo")]
    return standings(campaign), entries, [seen(campaign, viewer) for viewer in (SCREEN, *map(Viewer.player, names))]


def amended_in_full(campaign, path, entry, amendment):
    """On a copy, with every later action replayed for everyone."""
    copy = Campaign.open(shutil.copy(campaign.path, path))
    with (
        patch.object(Differences, "_affect_every_event", lambda self: bool(self._keys)),
        patch("witsend.table.corrections.replay.logged_outcomes", return_value={}),
    ):
        copy.amend(entry, amendment)
    return copy


def play_afresh(actions, campaign):
    """The slow and obvious way to get a corrected history: type it all in again."""
    for action in (action for action in actions if not action.struck):
        match command := action.command:
            case Add():
                campaign.add(command.name, command.fields)
            case Remove():
                campaign.remove(command.name)
            case Configure():
                campaign.configure(**command.options)
            case Set():
                campaign.set(command.who, command.fields, start=command.start, audience=command.audience)
            case Do():
                campaign.do(command.event, *command.who, fields=command.fields, ask=True, audience=command.audience)
        for result in action.results:
            for answer in result.answers:
                if isinstance(answer, Rolled):
                    campaign.answer(result.character, dice=answer.total)
                else:
                    campaign.answer(result.character, choose={answer.purpose: answer.answer})


class Evening(RuleBasedStateMachine):
    def __init__(self, rules, folder):
        super().__init__()
        self.rules, self.folder = rules, folder
        self.campaign = self.new_campaign()
        self.names = list(rules.demo.party)[:3]
        for name in self.names:
            self.campaign.add(name, rules.demo.party[name])

    def new_campaign(self):
        return Campaign.create(self.folder / f"{next(FILES)}.witsend", self.rules)

    def attempt(self, action, *, hidden_from=()):
        """It happens whole and can be taken back exactly, or is refused and leaves no trace."""
        campaign = self.campaign
        before, revision = everything(campaign), campaign.revision()
        views = [seen(campaign, viewer) for viewer in hidden_from]
        try:
            report = action()
        except WitsEndError:
            assert (everything(campaign), campaign.revision()) == (before, revision)
            return None
        assert [seen(campaign, viewer) for viewer in hidden_from] == views
        if report.kind not in ("undo", "redo"):
            after = everything(campaign)
            campaign.undo()
            assert everything(campaign) == before
            campaign.redo()
            assert everything(campaign) == after
        return report

    def kept_from(self, audience):
        return {"table": [], "player": [SCREEN], "gm": [SCREEN, *map(Viewer.player, self.names)]}[audience]

    def some_entry(self, random):
        actions = standing_actions(self.campaign)
        events = [action for action in actions if isinstance(action.command, Do)]
        return random.choice(events if events and random.random() < 0.8 else actions) if actions else None

    @rule(seed=seeds, times=st.integers(1, 3))
    def do(self, seed, times):
        random = Random(seed)
        for _ in range(times):
            common = [event for event in self.rules.events if event.common]
            event = random.choice(random.choice((common, self.rules.events)))
            who = random.choice((["all"], random.sample(self.names, 1), random.sample(self.names, 2)))
            how = {
                "fields": some_values(self.rules, event, random),
                "audience": random.choice(("table", "table", "player", "gm")),
                "ask": random.random() < 0.4,
                "seed": random.randrange(1000),
            }
            self.attempt(
                lambda event=event, who=who, how=how: self.campaign.do(public_name(event), *who, **how),
                hidden_from=self.kept_from(how["audience"]),
            )

    @precondition(lambda self: self.campaign.status().pending)
    @rule(seed=seeds)
    def answer(self, seed):
        random = Random(seed)
        self.attempt(lambda: self.reply(random.choice(self.campaign.status().pending), random))

    def reply(self, pending, random):
        question, seed = pending.question, random.randrange(1000)
        if isinstance(question, ChoiceWanted):
            choose = {question.purpose: random.choice(question.choice.options)[0]}
            return self.campaign.answer(pending.character, choose=choose, seed=seed)
        return self.campaign.answer(pending.character, dice=random.choice(question.dice.totals), seed=seed)

    @rule(seed=seeds)
    def override(self, seed):
        random = Random(seed)
        name, counter = random.choice(self.names), random.choice(list(self.rules.counters))
        busy = name in [pending.character for pending in self.campaign.status().pending]
        audience = "table" if busy else random.choice(("table", "gm"))
        start = random.choice(({}, {"shaky": "1h", "cold": ""}))
        self.attempt(
            lambda: self.campaign.set(name, {counter: random.randint(0, 14)}, start=start, audience=audience),
            hidden_from=self.kept_from(audience),
        )

    @rule(seed=seeds)
    def rearrange(self, seed):
        random, campaign = Random(seed), self.campaign
        name = random.choice(self.names)
        if name not in campaign.status().characters:
            self.attempt(lambda: campaign.add(name, self.rules.demo.party[name]))
        elif random.random() < 0.3:
            self.attempt(lambda: campaign.remove(name))
        else:
            options = some_values(self.rules, self.rules.options_type, random)
            self.attempt(lambda: campaign.configure(players_see=random.choice(("numbers", "bands")), **options))

    @rule(again=st.booleans())
    def undo(self, again):
        self.attempt(self.campaign.undo)
        if again:
            self.attempt(self.campaign.redo)

    @rule(seed=seeds)
    def amend(self, seed):
        random = Random(seed)
        if not (action := self.some_entry(random)):
            return
        amendments = [Amendment(strike=not action.struck)]
        if isinstance(action.command, Do):
            amendments += [
                Amendment(audience=random.choice(("table", "player", "gm"))),
                Amendment(who=random.sample(self.names, random.randint(1, 2)), keep_dice=random.random() < 0.5),
                Amendment(fields=some_values(self.rules, self.rules.event_type(action.command.event), random)),
                Amendment(rolls={random.choice(action.command.who): None}, seed=seed),
            ]
        amendment, rolls = random.choice(amendments), every_roll(self.campaign)
        in_full = None
        with suppress(WitsEndError):
            in_full = amended_in_full(self.campaign, self.folder / "in-full.witsend", action.id, amendment)
        report = self.attempt(lambda: self.campaign.amend(action.id, amendment))
        assert bool(report) == bool(in_full)
        if report:
            assert as_told(self.campaign, self.names) == as_told(in_full, self.names)
            # Nobody loses a die, and none is rolled for them.
            assert (every_roll(self.campaign) - rolls).total() <= len(amendment.rolls)
            assert every_roll(self.campaign).total() == rolls.total()

    @rule()
    def amend_something_irrelevant(self):
        campaign = self.campaign
        if not (actions := standing_actions(campaign)) or not isinstance(first := actions[0].command, Add):
            return
        before = campaign.state()
        # Restating a value in other words: the command differs, and nothing that follows from it does.
        name, value = next(iter(first.fields.items()))
        if not actions[0].struck:
            report = campaign.amend(actions[0].id, Amendment(fields={name: f"{value} "}))
            assert [entry.entry for entry in report.revised] == [actions[0].id]
            assert standings_and_questions(campaign.state()) == standings_and_questions(before)

    def teardown(self):
        campaign, random = self.campaign, Random(0)
        for _ in range(40):
            if not (pending := campaign.status().pending):
                break
            # Only the rules themselves may turn an answer down, and then the event can be struck.
            with suppress(Refused):
                self.reply(pending[0], random)
                continue
            with suppress(Refused):
                campaign.amend(pending[0].entry, Amendment(strike=True))
        assert campaign.check() == []
        actions = standing_actions(campaign)
        held = {result.character for action in actions for result in action.results if "Held" in str(result.remarks)}
        assert held <= {one.character for one in campaign.status().pending} | self.ever_cut_short(actions)
        if not held:
            afresh = self.new_campaign()
            play_afresh(actions, afresh)
            assert standings(afresh) == standings(campaign)

    @staticmethod
    def ever_cut_short(actions):
        dropped = {result.character for one in actions for result in one.results if "dropped" in str(result.remarks)}
        return dropped | {action.command.name for action in actions if isinstance(action.command, Remove)}


def standings_and_questions(state):
    return {
        name: (one.sheet, one.standing, one.believed, one.underway and structs.astuple(one.underway))
        for name, one in state.characters.items()
    }


@pytest.mark.parametrize("name", PACKAGES)
def test_any_history_holds_together(name, tmp_path, monkeypatch):
    monkeypatch.setattr("witsend.table.session.back_up_if_due", lambda *_: None)
    short = settings(max_examples=EVENINGS, stateful_step_count=20)
    run_state_machine_as_test(lambda: Evening(rule_set(name), tmp_path), settings=short)
