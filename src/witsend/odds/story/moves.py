"""What one character does in one step of an adventure: takes the event, or waits for those who do."""

from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from witsend.adventure.counter_tests import CounterTest
from witsend.adventure.party import is_in_play
from witsend.core.events import Event
from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind, Outcome, Step, Steps
from witsend.core.turn import Turn
from witsend.odds.markov.chain import Chain

Keys = NDArray[np.int64]
Mask = NDArray[np.bool_]


class Move(Struct, frozen=True, cache_hash=True):
    steps: Steps
    otherwise: Steps = ()
    """For someone who fails `when` or `chance`."""
    when: tuple[CounterTest, ...] = ()
    chance: float = 1.0
    variant: int = 0
    """Which value the stand-ins in its steps have, if it is one of several that were merged."""

    def can_go_with(self, other: "Move") -> bool:
        """Whether they differ at most in their variant. Steps must be the same objects: stand-ins do not compare."""
        same_steps = self.steps is other.steps and self.otherwise is other.otherwise
        return same_steps and (self.when, self.chance) == (other.when, other.chance)

    def tests_pass(self, chain: Chain, keys: Keys) -> Mask:
        passed = np.ones(len(keys), bool)
        for test in self.when:
            passed &= test.holds(chain.counter(test.counter, keys))
        return passed


class SitOut(Step, frozen=True):
    """Whoever skips an event waits for as long as it takes."""

    rules: AnyRuleSet
    event: Event

    def run(self, turn: Turn[Any, Any], mind: Mind) -> Outcome[Mind]:
        return Outcome(mind, waiting(self.rules, self.event.time_taken(turn, mind)))


def sitting_out(rules: AnyRuleSet, event: Event) -> Steps:
    takes_no_time = type(event).time_taken is Event.time_taken
    return () if takes_no_time else (SitOut(rules, event),)


def waiting(rules: AnyRuleSet, seconds: int) -> Steps:
    return rules.wait(seconds).chain() if seconds else ()


def in_play(chain: Chain, keys: Keys, stop_at: str) -> Mask:
    stopped = chain.reached(stop_at, keys) if stop_at else False
    playing: Mask = is_in_play(~chain.in_play(keys), stopped)
    return playing
