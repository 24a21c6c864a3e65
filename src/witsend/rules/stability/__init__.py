"""Stability Points, for GURPS: `campaign.do(stability.Fear(body="mutilated", dark=True), "Ada")`."""

from witsend.core.events import Wait
from witsend.rules.stability.aid import FirstAid, Meditate
from witsend.rules.stability.attacks import AbyssStaresBack, Attack, AuraOfMadness, BreathOfTheElderOne, Mend
from witsend.rules.stability.battle import Battle
from witsend.rules.stability.direct import Lose, Spend
from witsend.rules.stability.grip import Fugue, Push
from witsend.rules.stability.healing import Heal
from witsend.rules.stability.impulses import GiveIn, SelfControl
from witsend.rules.stability.ordeals import (
    BeginCultureShock,
    BeginIsolation,
    BeginStrain,
    CultureShock,
    EndCultureShock,
    EndIsolation,
    EndStrain,
    Exertion,
    Isolation,
    Strain,
)
from witsend.rules.stability.rest import Rest, Therapy
from witsend.rules.stability.rule_set import Stability
from witsend.rules.stability.sheet import Options, Sheet
from witsend.rules.stability.shocks import Disturbance, Dread, Fear
from witsend.rules.stability.withdrawal import BeginWithdrawal, EndWithdrawal, Withdrawal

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
    "SelfControl",
    "Sheet",
    "Spend",
    "Strain",
    "Therapy",
    "Wait",
    "Withdrawal",
]
