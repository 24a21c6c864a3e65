from collections import Counter
from contextlib import suppress
from itertools import islice

import pytest

from tests.conformance.inputs import every_event
from tests.conformance.random_play import richest_moments
from witsend.core.errors import WitsEndError
from witsend.core.facts import Reached
from witsend.odds import event_odds

RUNS = 400


def both_ways(moments):
    for moment, played in moments:
        # Other rolls than the moment's own can lead to a refusal, or to a choice that does not offer its answer.
        with suppress(WitsEndError):
            odds = event_odds(moment.life.rules, moment.life.setting, moment.mind, moment.steps, moment.choices)
            yield moment, odds, [moment.play(seed) for seed in range(RUNS if played.answers else 1)]


def assert_agrees(count, runs, chance, what):
    """Within 4.5 standard deviations, and a little more for the rare outcomes to which that does not apply."""
    spread = (runs * chance * max(0, 1 - chance)) ** 0.5
    assert abs(count - runs * chance) <= 4.5 * spread + (2 if 0 < chance < 1 - 1e-9 else 1e-3), what


@every_event
def test_the_odds_sum_to_1_and_agree_with_sampled_play(rules, event):
    cases = list(islice(both_ways(richest_moments(rules, event, most_answers=6)), 2))
    assert cases
    for moment, odds, runs in cases:
        for counter, chances in odds.final.items():
            assert sum(chances.values()) + odds.error_bound == pytest.approx(1, abs=1e-9)
            seen = Counter(getattr(run.mind, counter) for run in runs)
            for value in {*chances, *seen}:
                assert_agrees(seen[value], len(runs), chances.get(value, 0), (moment, counter, value))
        held = set(rules.milestones_at(moment.life.setting.sheet, moment.mind))
        for milestone in rules.milestones:
            count = sum(milestone in held or Reached(milestone) in run.facts for run in runs)
            assert_agrees(count, len(runs), odds.ever[milestone], (moment, milestone))
