"""`bonds`: percentile Sanity with Bonds: `campaign.do(bonds.Check(loss="0/1d6", source="violence"), "Ada")`."""

from witsend.core.events import Wait
from witsend.core.rows import RollOnTable
from witsend.rules.bonds.character.sheet import Bond, Options, Sheet
from witsend.rules.bonds.losses.checks import Check, Episode, Lose
from witsend.rules.bonds.recovery.home import Home
from witsend.rules.bonds.recovery.rest import Downtime, Motivation, Reward, Sleep
from witsend.rules.bonds.rule_set import SanityWithBonds

RULES = SanityWithBonds()

__all__ = [
    "RULES",
    "Bond",
    "Check",
    "Downtime",
    "Episode",
    "Home",
    "Lose",
    "Motivation",
    "Options",
    "Reward",
    "RollOnTable",
    "Sheet",
    "Sleep",
    "Wait",
]
