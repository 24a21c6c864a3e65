"""The adventures that a campaign keeps: editing them, and playing them step by step."""

from witsend.table.adventures.api import Adventures
from witsend.table.adventures.outlines import outline, particulars, standing_rules
from witsend.table.adventures.playthrough import Playthrough
from witsend.table.adventures.up_next import NextEvent, PickWanted, TimesWanted, UpNext, WayWanted

__all__ = [
    "Adventures",
    "NextEvent",
    "PickWanted",
    "Playthrough",
    "TimesWanted",
    "UpNext",
    "WayWanted",
    "outline",
    "particulars",
    "standing_rules",
]
