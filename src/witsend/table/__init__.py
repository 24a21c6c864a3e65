"""The campaign: commands, pending rolls, undo, and who may see what."""

from witsend.table.amending import Amendment
from witsend.table.campaign import Campaign
from witsend.table.chances import Chances
from witsend.table.costs import cost
from witsend.table.reports import Report, Telling
from witsend.table.status import CharacterView, Pending, Status
from witsend.table.viewers import GM, SCREEN, Viewer

__all__ = [
    "GM",
    "SCREEN",
    "Amendment",
    "Campaign",
    "Chances",
    "CharacterView",
    "Pending",
    "Report",
    "Status",
    "Telling",
    "Viewer",
    "cost",
]
