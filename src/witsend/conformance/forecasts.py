"""Checks that the odds are those of play."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from witsend.conformance.random_play import TURNED_DOWN, Moment, richest_moments
from witsend.core.facts import Reached
from witsend.core.play import Played
from witsend.core.rule_set import AnyRuleSet
from witsend.odds import Odds, event_odds

_RUNS = 200


def odds_agree_with_play(rules: AnyRuleSet) -> Iterator[str]:
    """The odds of each event sum to 1, and agree with sampled play."""
    for event in rules.events:
        for moment, odds, runs in islice(_both_ways(richest_moments(rules, event, most_answers=6)), 1):
            for counter, chances in odds.final.items():
                if abs(sum(chances.values()) - 1) > odds.error_bound + 1e-9:
                    yield f"{moment}: the chances of {counter} do not sum to 1."
                seen = Counter(getattr(run.mind, counter) for run in runs)
                for value in {*chances, *seen}:
                    if not _agrees(seen[value], chances.get(value, 0)):
                        yield f"{moment}: {counter} was {value} in {seen[value]} of {_RUNS} plays, against the odds."
            held = set(rules.milestones_at(moment.life.setting.sheet, moment.mind))
            for name, chance in odds.ever.items():
                if not _agrees(count := sum(name in held or Reached(name) in run.facts for run in runs), chance):
                    yield f"{moment}: {name} was reached in {count} of {_RUNS} plays, but its chance is {chance:.1%}."


def _both_ways(moments: list[Moment]) -> Iterator[tuple[Moment, Odds, list[Played]]]:
    for moment in moments:
        # Other rolls than the moment's own can lead to a refusal.
        with suppress(*TURNED_DOWN):
            odds = event_odds(moment.life.rules, moment.life.setting, moment.mind, moment.steps, moment.choices)
            yield moment, odds, [replace(moment, seed=seed).play() for seed in range(_RUNS)]


def _agrees(count: int, chance: float) -> bool:
    """Within 4.5 standard deviations, and a little more for the rare outcomes to which that does not apply."""
    spread: float = (_RUNS * chance * max(0, 1 - chance)) ** 0.5
    return abs(count - _RUNS * chance) <= 4.5 * spread + (2 if 0 < chance < 1 - 1e-9 else 1e-3)


CHECKS = (odds_agree_with_play,)
