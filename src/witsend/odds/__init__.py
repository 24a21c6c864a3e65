"""Exact odds and simulation, by running the rules of play with other dice. docs/odds-engine.md explains how."""

from witsend.odds.character import event_odds
from witsend.odds.figures import Odds
from witsend.odds.workings import Workings

__all__ = ["Odds", "Workings", "event_odds"]
