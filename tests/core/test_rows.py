import pytest

from witsend.core.actions.lengths import parse_lasts
from witsend.core.errors import InvalidInput
from witsend.core.facts import Afflicted, Condition, Noted
from witsend.core.roll_tables import Row
from witsend.core.rows import suffer_row
from witsend.core.turn import Setting, Turn


class TypedTurn(Turn):
    def __init__(self, dice):
        super().__init__(Setting(None, None, 10, {}, frozenset(), None))
        self.dice, self.told = list(dice), []

    def throw(self, purpose, dice, target, again_on):
        return dice.read(self.dice.pop(0))[0]

    def tell(self, fact):
        self.told.append(fact)

    choose = refuse = None


def suffered(lasts, *dice):
    turn = TypedTurn(dice)
    suffer_row(turn, "X1", Row(1, 1, "Shakes", "-1 to aim.", lasts=lasts), "fright")
    assert not turn.dice
    assert turn.told[0] == Noted("X1", "Shakes: -1 to aim.")
    return turn.told[1:]


@pytest.mark.parametrize(
    ("lasts", "dice", "seconds"),
    [
        ("1d minutes", [4], 240),
        ("2d6 s", [12], 12),
        ("1d6h", [2], 7200),
        ("D20 + 2 Rounds", [20], 220),
        ("1d10 x 10 hours", [3], 108000),
        ("1d6+6 turns", [1], 70),
        ("1W6 days", [2], 172800),
        ("d% minutes", [50], 3000),
        ("for 2 turns", [], 20),
        ("2 weeks", [], 1209600),
        ("1w 2d", [], 777600),
        ("6h", [], 21600),
        ("3days", [], 259200),
        ("1d", [], 86400),
        ("1d 1h", [], 90000),
    ],
)
def test_a_row_lasts_as_long_as_it_says(lasts, dice, seconds):
    assert suffered(lasts, *dice) == [Afflicted("X1", Condition("Shakes", "-1 to aim.", seconds, "fright"))]


@pytest.mark.parametrize("lasts", ["For good", "Permanent", "indefinite"])
def test_a_row_can_last_for_good(lasts):
    assert suffered(lasts) == [Afflicted("X1", Condition("Shakes", "-1 to aim.", None, "fright", lasting=True))]


def test_a_row_that_takes_no_time_leaves_no_condition():
    assert suffered("") == suffered("1d-3 minutes", 2) == []


@pytest.mark.parametrize("lasts", ["a while", "2d6", "1d6 parsecs", "101d6 s", "1d1 s", "500 years"])
def test_a_length_that_cannot_be_read_is_refused(lasts):
    with pytest.raises(InvalidInput):
        parse_lasts(lasts)


@pytest.mark.parametrize(("most", "more"), [("2d100 s", "3d67 s"), ("10d10 years", "10d10+1 years")])
def test_the_highest_roll_of_a_length_is_bounded(most, more):
    assert parse_lasts(most)
    with pytest.raises(InvalidInput):
        parse_lasts(more)
