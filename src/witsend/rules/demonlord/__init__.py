"""Unhinge the Mind, for Shadow of the Demon Lord (D1-D15)."""

from witsend.rules.demonlord.coping import Quirk, Suppress
from witsend.rules.demonlord.gaining import Challenge, Gain
from witsend.rules.demonlord.horrors import Creatures, Horror
from witsend.rules.demonlord.long_term import AddMadness, Personality
from witsend.rules.demonlord.magic import Cure, RestoreMind
from witsend.rules.demonlord.resting import Downtime, Rest
from witsend.rules.demonlord.rule_set import DemonLord
from witsend.rules.demonlord.sheet import Options, Sheet
from witsend.rules.demonlord.short_term import Wait

RULES = DemonLord()

__all__ = [
    "RULES",
    "AddMadness",
    "Challenge",
    "Creatures",
    "Cure",
    "Downtime",
    "Gain",
    "Horror",
    "Options",
    "Personality",
    "Quirk",
    "Rest",
    "RestoreMind",
    "Sheet",
    "Suppress",
    "Wait",
]
