"""Stability Points, for GURPS: `campaign.do(stability.Fear(body="mutilated", dark=True), "Ada")`."""

from witsend.core.events import Wait
from witsend.core.rows import RollOnTable
from witsend.rules.stability.ordeals.culture_shock import BeginCultureShock, CultureShock, EndCultureShock
from witsend.rules.stability.ordeals.exertion import Exertion
from witsend.rules.stability.ordeals.isolation import BeginIsolation, EndIsolation, Isolation
from witsend.rules.stability.ordeals.strain import BeginStrain, EndStrain, Strain
from witsend.rules.stability.ordeals.withdrawal import BeginWithdrawal, EndWithdrawal, Withdrawal
from witsend.rules.stability.recovery.aid import FirstAid, Meditate
from witsend.rules.stability.recovery.healing import Heal
from witsend.rules.stability.recovery.rest import Rest, Therapy
from witsend.rules.stability.rule_set import Stability
from witsend.rules.stability.sheet import Options, Sheet
from witsend.rules.stability.shocks.attacks import AbyssStaresBack, Attack, AuraOfMadness, BreathOfTheElderOne, Mend
from witsend.rules.stability.shocks.battle import Battle
from witsend.rules.stability.shocks.direct import Lose, Spend
from witsend.rules.stability.shocks.dread import Dread
from witsend.rules.stability.shocks.fear import Disturbance, Fear
from witsend.rules.stability.shocks.grip import Fugue, Push
from witsend.rules.stability.shocks.impulses import GiveIn, SelfControl

RULES = Stability()

__all__ = [
    "RULES",
    "AbyssStaresBack",
    "Attack",
    "AuraOfMadness",
    "Battle",
    "BeginCultureShock",
    "BeginIsolation",
    "BeginStrain",
    "BeginWithdrawal",
    "BreathOfTheElderOne",
    "CultureShock",
    "Disturbance",
    "Dread",
    "EndCultureShock",
    "EndIsolation",
    "EndStrain",
    "EndWithdrawal",
    "Exertion",
    "Fear",
    "FirstAid",
    "Fugue",
    "GiveIn",
    "Heal",
    "Isolation",
    "Lose",
    "Meditate",
    "Mend",
    "Options",
    "Push",
    "Rest",
    "RollOnTable",
    "SelfControl",
    "Sheet",
    "Spend",
    "Strain",
    "Therapy",
    "Wait",
    "Withdrawal",
]
