"""Roll tables: data that a GM can replace."""

from msgspec import Struct

from witsend.core.dice import Dice


class Row(Struct, frozen=True, omit_defaults=True):
    low: int
    high: int
    name: str
    text: str = ""
    topics: tuple[str, ...] = ()
    """What the row touches on, so that a group can rule it out."""
    lasts: str = ""
    """How long it lasts, such as '1d minutes', or 'for good'. Empty if it is over at once."""
    acts_as: str = ""
    """The built-in row whose mechanics it has, in a table whose rows do more than show a condition."""


class RollTable(Struct, frozen=True):
    name: str
    dice: Dice
    rows: tuple[Row, ...]
    """In order and without gaps."""

    def row_at(self, total: int) -> Row:
        """The first and last rows also take everything beyond them."""
        return next((row for row in self.rows if total <= row.high), self.rows[-1])
