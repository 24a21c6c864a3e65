"""The campaign: commands, pending rolls, undo, and who may see what."""

from witsend.table.campaign import Campaign
from witsend.table.commands.horrors import NameTaken
from witsend.table.corrections.amendment import Amendment
from witsend.table.costs import cost
from witsend.table.views.event_odds import Chances
from witsend.table.views.reports import Report
from witsend.table.views.status import CharacterView, Pending, Status
from witsend.table.views.tellings import Telling
from witsend.table.views.viewers import GM, SCREEN, Viewer

__all__ = [
    "GM",
    "SCREEN",
    "Amendment",
    "Campaign",
    "Chances",
    "CharacterView",
    "NameTaken",
    "Pending",
    "Report",
    "Status",
    "Telling",
    "Viewer",
    "cost",
]
