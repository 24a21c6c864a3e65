"""Checks in a real campaign file, with each event at a moment where it calls for many kinds of roll."""

import shutil
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from witsend.conformance.inputs import own_table
from witsend.conformance.random_play import TURNED_DOWN, Moment, richest_moments
from witsend.core.facts import Answer, Chosen, Rolled
from witsend.core.names import public_name
from witsend.core.rule_set import AnyRuleSet
from witsend.formats.tables.yaml_tables import table_as_yaml
from witsend.table import Campaign, Report
from witsend.table.demo import create_demo

_MOST_ANSWERS = 10


def campaigns_keep_every_event(rules: AnyRuleSet) -> Iterator[str]:
    """In a campaign, an event gives one result in secret or not and with real dice or not, and undo takes it back."""
    with TemporaryDirectory() as folder:
        demo = create_demo(Path(folder, "demo.witsend"), rules)
        demo.import_files(("trial.yaml", table_as_yaml(own_table(rules)).encode()))
        for event in rules.events:
            for moment in richest_moments(rules, event, _MOST_ANSWERS):
                # A campaign refuses more than the rules do, such as a healer who is not in the party.
                with suppress(*TURNED_DOWN):
                    trial = _Trial(demo, moment)
                    break
            else:
                yield f"A campaign refused {public_name(event)} every time."
                continue
            yield from (f"{moment}: {fault}." for fault in trial.faults())


def the_demo_plays(rules: AnyRuleSet) -> Iterator[str]:
    """The demo party can face every saved horror."""
    with TemporaryDirectory() as folder:
        campaign = create_demo(Path(folder, "demo.witsend"), rules)
        assumed = {choice.name: choice.assumed for choice in rules.choices}
        for horror in rules.demo.horrors:
            report = campaign.do(horror, choose=assumed, seed=1)
            if spared := rules.demo.party.keys() - {result.character for result in report.results if result.lines}:
                yield f"{horror} did nothing at all to {min(spared)}."


class _Trial:
    """A campaign before and after one event."""

    _copies = count()

    def __init__(self, demo: Campaign, moment: Moment) -> None:
        self._moment = moment
        self._before = self._copy(demo)
        self._before.configure(**moment.life.options)
        self._before.set(moment.life.name, moment.life.counters)
        for earlier in moment.past:
            _do(self._before, earlier)
        self._after = self._copy(self._before)
        self._answers: dict[str, list[Answer]] = defaultdict(list)
        """By character, since an event can pass on to another."""
        for result in _do(self._after, moment).results:
            self._answers[result.character] += [fact for fact in result.facts if isinstance(fact, Rolled | Chosen)]

    def faults(self) -> Iterator[str]:
        secret, asked, undone = self._copy(self._before), self._copy(self._before), self._copy(self._after)
        _do(secret, self._moment, audience="gm")
        if _standings(secret) != _standings(self._after):
            yield "in secret it gave another result"
        if not self._answer_one_by_one(asked) or _standings(asked) != _standings(self._after):
            yield "with the same dice typed in one by one, it gave another result"
        undone.undo()
        if undone.state() != self._before.state():
            yield "undo did not restore the campaign"
        undone.redo()
        if undone.state() != self._after.state():
            yield "redo did not restore the campaign"
        yield from asked.check() + undone.check()

    def _answer_one_by_one(self, campaign: Campaign) -> bool:
        """Whether it asks the same questions, with the file opened afresh for each."""
        owed = {name: deque(answers) for name, answers in self._answers.items()}
        _do(campaign, self._moment, ask=True, choose={})
        while pending := campaign.status().pending:
            name = pending[0].character
            if not owed.get(name) or (answer := owed[name].popleft()).purpose != pending[0].question.purpose:
                return False
            if isinstance(answer, Rolled):
                Campaign.open(campaign.path).answer(name, dice=[answer.typed])
            else:
                Campaign.open(campaign.path).answer(name, choose={answer.purpose: answer.answer})
        return not any(owed.values())

    def _copy(self, campaign: Campaign) -> Campaign:
        return Campaign.open(shutil.copy(campaign.path, campaign.path.with_stem(str(next(self._copies)))))


def _do(campaign: Campaign, moment: Moment, **how: Any) -> Report:
    usual: dict[str, Any] = {"choose": moment.choices, "seed": moment.seed}
    return campaign.do(moment.event, moment.life.name, fields=moment.fields, **usual | how)


def _standings(campaign: Campaign) -> dict[str, object]:
    return {name: (one.standing, one.underway) for name, one in campaign.state().characters.items()}


CHECKS = (campaigns_keep_every_event, the_demo_plays)
