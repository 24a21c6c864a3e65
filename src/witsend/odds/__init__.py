"""Exact odds and simulation, by running the rules of play with other dice. docs/odds-engine.md explains how."""

from witsend.odds.character import event_odds
from witsend.odds.figures import Odds

__all__ = ["Odds", "event_odds"]
