"""A sample party, and the horrors that wait for it."""

from witsend.core.rule_set import Demo
from witsend.rules.stability.shocks.attacks import Attack
from witsend.rules.stability.shocks.dread import Dread
from witsend.rules.stability.shocks.fear import Disturbance, Fear

DEMO = Demo(
    party={
        "Ada": {"iq": 12, "will": 11, "fearlessness": 2, "traits": "Curious (9), Single-Minded"},
        "Bram": {"iq": 10, "will": 12, "combat_reflexes": True, "traits": "Bad Temper (12) destabilizing 1, Daredevil"},
        "Cleo": {"iq": 13, "will": 10, "fearfulness": 2, "unhinged": 1, "traits": "Cowardice (12), Chummy"},
        "Dov": {"iq": 11, "will": 13, "grounded": 1, "grit": 1, "skills": "Meditation 13, Psychology 12"},
    },
    horrors={
        "The body in the cellar": Fear(body="mutilated", gore=2, dark=True),
        "Ghoul pack": Fear(looks="disgusting", count=6, danger=True, threat="ghouls"),
        "The ferryman's diary": Disturbance(modifier=-2),
        "Whispers in the wall": Attack(damage="1d6", mental_only=True),
        "The thing in the well": Dread(level=14, monster_will=15, size="huge", looks="alien"),
    },
)
