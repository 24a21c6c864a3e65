"""Fields that several events share: how hard a blow falls (S4), and where they recover (S39)."""

from typing import Annotated

from witsend.core.fields import About

Severity = Annotated[int, About("Multiplies the blow: 2 or 3 for something extreme", 1, 3)]
Maddening = Annotated[bool, About("The blow costs twice the SP")]
SanityBlasting = Annotated[bool, About("The blow gives LSP in place of costing SP")]
CombatZone = Annotated[bool, About("This is a combat zone, which counts if the option Combat stress is zone")]
