"""`cypher`: a mental damage track for the Cypher System."""

from witsend.core.events import Wait
from witsend.core.rows import RollOnTable
from witsend.rules.cypher.recovery import Downtime, Recovery
from witsend.rules.cypher.rule_set import Cypher
from witsend.rules.cypher.tasks import Spend
from witsend.rules.cypher.track import Attack, Intrusion, ResistImpulse

__all__ = ["RULES", "Attack", "Downtime", "Intrusion", "Recovery", "ResistImpulse", "RollOnTable", "Spend", "Wait"]

RULES = Cypher()
