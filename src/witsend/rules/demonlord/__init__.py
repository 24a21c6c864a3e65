"""Unhinge the Mind, for Shadow of the Demon Lord (D1-D15)."""

from witsend.core.rows import RollOnTable
from witsend.rules.demonlord.character.sheet import Options, Sheet
from witsend.rules.demonlord.insanity.gaining import Challenge, Gain
from witsend.rules.demonlord.insanity.horrors import Creatures, Horror
from witsend.rules.demonlord.insanity.long_term import AddMadness, Personality
from witsend.rules.demonlord.insanity.short_term import Wait
from witsend.rules.demonlord.recovery.coping import Quirk, Suppress
from witsend.rules.demonlord.recovery.magic import Cure, RestoreMind
from witsend.rules.demonlord.recovery.resting import Downtime, Rest
from witsend.rules.demonlord.rule_set import DemonLord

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
    "RollOnTable",
    "Sheet",
    "Suppress",
    "Wait",
]
