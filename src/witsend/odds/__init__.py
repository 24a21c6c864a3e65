"""Exact odds and simulation, by running the rules of play with other dice."""

from collections.abc import Mapping
from typing import Any

from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind, Steps
from witsend.core.turn import Setting
from witsend.odds.course import Odds
from witsend.odds.courses import courses_of
from witsend.odds.progress import Watcher
from witsend.odds.scenes import Journey, Scene
from witsend.odds.turns import Subject

__all__ = ["Odds", "event_odds"]

_TOLERANCE_OF_ONE_EVENT = 1e-9


def event_odds(
    rules: AnyRuleSet,
    setting: Setting[Any, Any],
    mind: Mind,
    steps: Steps,
    choices: Mapping[str, str],
    watcher: Watcher | None = None,
) -> Odds:
    """The chances of what `play` would do with these steps. What it would refuse is refused here too."""
    journey = Journey(Subject(rules, setting, choices, refuses=True), mind, (Scene(steps),))
    return courses_of([journey], tolerance=_TOLERANCE_OF_ONE_EVENT, watcher=watcher)[0].odds()
