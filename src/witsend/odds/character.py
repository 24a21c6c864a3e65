"""The odds of one character by themselves."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind, Steps
from witsend.core.turn import Setting
from witsend.odds.arrays import indices
from witsend.odds.figures import Odds, Standing, standing_of
from witsend.odds.markov.chain import Chain
from witsend.odds.methods.distribution import Distribution
from witsend.odds.methods.exact import TooManyStates, advance
from witsend.odds.methods.simulation import sample, seeds_for
from witsend.odds.progress import Meter, Watcher
from witsend.odds.subject import Subject
from witsend.odds.workings import Workings

_TOLERANCE = 1e-9
_RUNS = 10_000


def event_odds(
    rules: AnyRuleSet,
    setting: Setting[Any, Any],
    mind: Mind,
    steps: Steps,
    choices: Mapping[str, str],
    watcher: Watcher | None = None,
    workings: Workings | None = None,
) -> Odds:
    """The chances of what `play` would do with these steps. What it would refuse is refused here too.

    Characters who are given the same `workings` share the work, and the choices that were assumed.
    """
    chain = (workings or Workings()).chain(Subject(rules, setting, choices, refuses=True))
    with suppress(TooManyStates):
        return exact_odds(chain, mind, [steps], _TOLERANCE, watcher)
    return simulated_odds(chain, mind, [steps], _RUNS, watcher)


def exact_odds(
    chain: Chain, mind: Mind, events: Sequence[Steps], tolerance: float, watcher: Watcher | None = None
) -> Odds:
    """After these events, one after another. Raises TooManyStates."""
    distribution, pulse = Distribution.certain(chain.key_of(mind)), Meter(watcher, "exact", 1).pulse
    dropped, tallies = 0.0, dict.fromkeys(chain.subject.rules.tallies, 0.0)
    for steps in events:
        advanced = advance(chain, distribution, steps, tolerance / len(events), pulse)
        distribution, dropped = advanced.distribution, dropped + float(advanced.dropped[0])
        tallies = {name: so_far + float(advanced.tallies[name][0]) for name, so_far in tallies.items()}
    return _odds(chain, standing_of(chain, distribution, tallies), dropped)


def simulated_odds(
    chain: Chain, mind: Mind, events: Sequence[Steps], runs: int, watcher: Watcher | None = None
) -> Odds:
    """After these events, one after another."""
    keys, pulse = 0 * indices(runs) + chain.key_of(mind), Meter(watcher, "simulated", 1).pulse
    tallies = dict.fromkeys(chain.subject.rules.tallies, 0.0)
    for place, steps in enumerate(events):
        keys, added = sample(chain, keys, steps, seeds_for(indices(runs), place), pulse)
        tallies = {name: so_far + float(added[name].mean()) for name, so_far in tallies.items()}
    return _odds(chain, standing_of(chain, Distribution.of_runs(keys), tallies), 0.0, runs)


def _odds(chain: Chain, standing: Standing, dropped: float, runs: int | None = None) -> Odds:
    final = {name: spread.as_dict() for name, spread in standing.counters.items()}
    return Odds(final, standing.ever, standing.tallies, dropped, dict(chain.assumptions.choices), runs)
