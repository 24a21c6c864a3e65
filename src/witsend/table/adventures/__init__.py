"""The adventures that a campaign keeps: editing them, and playing them step by step."""

from witsend.table.adventures.api import Adventures
from witsend.table.adventures.playthrough import Playthrough
from witsend.table.adventures.up_next import Decision, NextEvent, PickWanted, TimesWanted, UpNext, Way, WayWanted

__all__ = [
    "Adventures",
    "Decision",
    "NextEvent",
    "PickWanted",
    "Playthrough",
    "TimesWanted",
    "UpNext",
    "Way",
    "WayWanted",
]
