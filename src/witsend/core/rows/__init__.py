"""Suffering a row of a roll table: the condition that it shows, its modifier and its actions."""

from typing import Annotated, Any

from witsend.core.actions.model import RollOn
from witsend.core.events import Event
from witsend.core.fields import About
from witsend.core.names import find_name
from witsend.core.roll_tables import Row
from witsend.core.rows.performing import Perform, show_row
from witsend.core.steps import MindT, Outcome
from witsend.core.turn import Turn


def suffer_row(turn: Turn[Any, Any], rule: str, row: Row, source: str) -> None:
    """Say what the row does and, if it lasts, put the character under a condition of its name. Its actions follow."""
    show_row(turn, rule, row, source)
    if row.do:
        turn.follow_with(Perform(row.do, rule))


class RollOnTable(Event, frozen=True, kw_only=True):
    """Roll on one of the campaign's tables, and suffer the row."""

    rule = "H1"

    table: Annotated[str, About("The table's name", common=True, picks_from="tables")]
    plus: Annotated[int, About("Added to the roll", common=True)] = 0

    def run(self, turn: Turn[Any, Any], mind: MindT) -> Outcome[MindT]:
        table = find_name("table", self.table, turn.tables, "in this campaign", prefix=True)
        return Outcome(mind, (Perform((RollOn(table, str(self.plus)),), self.rule),))
