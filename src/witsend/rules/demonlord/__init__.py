"""Unhinge the Mind, for Shadow of the Demon Lord."""

from witsend.rules.demonlord.horrors import Creatures, Horror
from witsend.rules.demonlord.sheet import Options, Sheet

__all__ = ["Creatures", "Horror", "Options", "Sheet"]
