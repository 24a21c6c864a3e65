"""Checks that the odds are those of play."""

from collections.abc import Iterator
from contextlib import suppress

from witsend.conformance.random_play import TURNED_DOWN, Moment, random_play
from witsend.core.facts import Checked
from witsend.core.names import public_name
from witsend.core.play import Played
from witsend.core.rule_set import AnyRuleSet
from witsend.odds.oracle import disagreements
from witsend.odds.subject import Subject

_CHAIN_LENGTH = 3
_MOST_ANSWERS = 4
"""In a whole chain. The oracle follows every face of every roll, so its time grows by a factor with each."""
_LEAST_CHANCE = 1e-7


def odds_agree_with_play(rules: AnyRuleSet) -> Iterator[str]:
    """The odds of chains of events are those of play along every path, with each of the engine's shortcuts or not."""
    for event in map(public_name, rules.events):
        for chain in _chains_ending_in(rules, event):
            first = chain[0]
            # Other rolls than the chain's own can lead to a refusal.
            with suppress(*TURNED_DOWN):
                subject = Subject(rules, first.life.setting, first.choices)
                found = list(disagreements(subject, first.mind, [moment.steps for moment in chain], _LEAST_CHANCE))
                later = "".join(f", then {moment.event}" for moment in chain[1:])
                yield from (f"{first}{later}: {difference}" for difference in found)
                break


def forgetting_changes_nothing(rules: AnyRuleSet) -> Iterator[str]:
    """An event goes the same way once the mind is cleared of all that the set says it cannot read."""
    for moment, played in random_play(rules):
        forgetting = rules.forgetting([rules.event(moment.event, moment.fields)])
        if forgetting and not rules.may_run_events(moment.life.setting.tables.values()):
            again = moment.play((*forgetting, *moment.steps))
            if _verdicts(again) != _verdicts(played) or rules.counters_of(again.mind) != rules.counters_of(played.mind):
                yield f"{moment}: it goes another way after `forgetting`."


def _verdicts(played: Played) -> list[Checked]:
    return [fact for fact in played.facts if isinstance(fact, Checked)]


def _chains_ending_in(rules: AnyRuleSet, event: str) -> list[tuple[Moment, ...]]:
    """Stretches of random play that roll little enough: first the longest, and among them those that roll most."""
    answers = {moment.seed: len(played.answers) for moment, played in random_play(rules)}

    def rolled(chain: tuple[Moment, ...]) -> int:
        return sum(answers[moment.seed] for moment in chain)

    lives = ((*moment.past, moment) for moment, _ in random_play(rules) if moment.event == event)
    chains = [life[-length:] for life in lives for length in range(1, _CHAIN_LENGTH + 1)]
    most = max(_MOST_ANSWERS, min(map(rolled, chains), default=0))
    short_enough = [chain for chain in chains if rolled(chain) <= most]
    return sorted(short_enough, key=lambda chain: (-min(answers[chain[-1].seed], 2), -len(chain), -rolled(chain)))


CHECKS = (odds_agree_with_play, forgetting_changes_nothing)
