"""`fearfulness`: a spiral of fear for GURPS, in which each bad fright makes the next one harder."""

from witsend.core.events import Wait
from witsend.core.rows import RollOnTable
from witsend.rules.fearfulness.fright import Fright
from witsend.rules.fearfulness.prices import CosmicFearlessness
from witsend.rules.fearfulness.recovery import Downtime, EndAdventure, Treatment
from witsend.rules.fearfulness.rule_set import Fearfulness

__all__ = ["RULES", "CosmicFearlessness", "Downtime", "EndAdventure", "Fright", "RollOnTable", "Treatment", "Wait"]

RULES = Fearfulness()
