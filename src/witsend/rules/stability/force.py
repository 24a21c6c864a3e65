"""The fields that say how hard a blow falls (S4), for each event that deals one."""

from typing import Annotated

from witsend.core.fields import About

Severity = Annotated[int, About("Multiplies the blow: 2 or 3 for something extreme", 1, 3)]
Maddening = Annotated[bool, About("The blow costs twice the SP")]
SanityBlasting = Annotated[bool, About("The blow gives LSP in place of costing SP")]
