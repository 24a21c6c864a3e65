"""Exact odds and simulation, by running the rules of play with other dice."""

from collections.abc import Mapping
from typing import Any

from witsend.core.rule_set import AnyRuleSet
from witsend.core.steps import Mind, Steps
from witsend.core.turn import Setting
from witsend.odds.course import Course, Follower, Odds
from witsend.odds.exact import ExactFlow
from witsend.odds.graph import Graph
from witsend.odds.scenes import Journey, Scene
from witsend.odds.turns import Subject

__all__ = ["Odds", "event_odds"]


def event_odds(
    rules: AnyRuleSet, setting: Setting[Any, Any], mind: Mind, steps: Steps, choices: Mapping[str, str]
) -> Odds:
    """The chances of what `play` would do with these steps. What it would refuse is refused here too."""
    journey = Journey(Subject(rules, setting, choices, refuses=True), mind, (Scene(steps),))
    flow = ExactFlow(Graph(journey.subject), lambda: None, 1e-9)
    standings = list(Follower(journey, flow).standings(lambda done: None))
    return Course(standings, flow.graph.assumptions, flow.dropped).odds()
