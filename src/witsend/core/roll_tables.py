"""Roll tables: data that a GM can replace."""

from bisect import bisect_left
from operator import attrgetter

from msgspec import Struct

from witsend.core.actions.model import Actions
from witsend.core.dice import Dice
from witsend.core.limits import MAX_DICE, MAX_NUMBER
from witsend.core.names import folded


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
    modifier: int = 0
    """To rolls to resist, for as long as it lasts."""
    do: Actions = ()

    def touches(self, folded_topics: frozenset[str]) -> bool:
        return bool(folded_topics) and not folded_topics.isdisjoint(map(folded, self.topics))


class RollTable(Struct, frozen=True, cache_hash=True):
    name: str
    dice: Dice
    rows: tuple[Row, ...]
    """In order and without gaps."""

    def __post_init__(self) -> None:
        """Tables come in other people's campaigns too, where no reader has checked them."""
        dice = self.dice
        if not (self.rows and 0 < dice.count <= MAX_DICE and all(sides > 0 for sides in dice.each_die)):
            raise ValueError("A table needs rows and dice")
        if sum(dice.each_die) > MAX_NUMBER or (dice.digits and dice.each_die != (6, 6)):
            raise ValueError("A table's dice have too many totals")

    def row_at(self, total: int) -> Row:
        """The first and last rows also take everything beyond them."""
        return self.rows[bisect_left(self.rows, total, hi=len(self.rows) - 1, key=attrgetter("high"))]
