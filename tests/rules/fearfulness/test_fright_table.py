import pytest

from tests.subject import Subject
from witsend.core.dice import THREE_D6
from witsend.core.game_time import DAY, HOUR, MINUTE
from witsend.core.roll_tables import RollTable, Row

LASTING = "for good"


def result_of(total, *dice, **values):
    """Fail a check, and then roll so that the table's total is this."""
    margin = max(1, total - 18)
    ada = Subject("fearfulness", iq=100, will=10, ht=11, **values)
    return ada.do("fright", [11, total - margin, *dice], modifier=1 - margin)


def recorded(ada):
    return {held.name: LASTING if held.lasting else held.seconds for held in ada.record.conditions}


@pytest.mark.parametrize(
    ("totals", "dice", "conditions"),
    [
        (range(4, 10), [], {"stunned": 1}),
        ([10, 14, 15], [6], {"stunned": 6}),
        ([11], [12], {"stunned": 12}),
        ([12], [], {"retching": 14}),
        ([13], [], {"quirk": LASTING}),
        ([16], [2], {"stunned": 2, "quirk": LASTING}),
        ([17, 18], [1], {"unconscious": MINUTE}),
        ([19], ["6+6"], {"unconscious": 12 * MINUTE}),
        ([20], [24], {"unconscious": 24 * MINUTE}),
        ([21], [1], {"panicking": MINUTE}),
        ([22, 34], [], {"delusion": LASTING}),
        ([23, 35], [], {"phobia": LASTING}),
        ([24, 36, 37], [], {"bodily change": LASTING}),
        ([25], [], {"weakened self-control": LASTING}),
        ([26], [1], {"unconscious": MINUTE, "delusion": LASTING}),
        ([27], [1], {"unconscious": MINUTE, "phobia": LASTING}),
        ([28], [], {"unconscious": 30 * MINUTE, "drained": 30 * MINUTE + 6 * HOUR}),
        ([29], [1], {"unconscious": HOUR}),
        ([30], [3], {"catatonic": 3 * DAY, "drained": 6 * DAY}),
        ([31], [1], {"in a seizure": MINUTE}),
        ([32], [], {}),
        ([33], [], {"in total panic": None}),
        ([38], [1], {"unconscious": HOUR, "delusion": LASTING}),
        ([39], [1], {"unconscious": HOUR, "phobia": LASTING}),
        ([40, 55], [1], {"unconscious": HOUR, "phobia": LASTING, "dulled mind": LASTING}),
    ],
)
def test_g9_each_row_rolls_its_duration_and_records_what_lasts(totals, dice, conditions):
    for total in totals:
        assert recorded(result_of(total, *dice)) == conditions


@pytest.mark.parametrize(("total", "points"), {22: 10, 23: 10, 24: 15, 34: 15, 35: 15, 36: 20, 37: 30}.items())
def test_g9_a_new_disadvantage_says_what_it_is_worth(total, points):
    assert f"-{points} points" in result_of(total).record.conditions[0].effect


def test_g9_fatigue_and_injury_are_left_to_the_table():
    assert "Lose 1d FP" in result_of(14, 1).notes
    assert "2d of injury" in result_of(32).notes


def test_g9_a_row_that_is_ruled_out_is_rolled_again():
    assert recorded(result_of(12, 12, ruled_out=["vomiting"])) == {"quirk": LASTING}


def test_f6_the_gm_can_replace_the_table_for_one_kind():
    rows = (Row(4, 10, "Nosebleed", lasts="1d minutes"), Row(11, 40, "The angles", acts_as="a delusion"))
    ada = Subject("fearfulness", tables=[RollTable("cosmic", THREE_D6, rows)])
    ada.do("fright", [11, 9, 2], kind="cosmic").do("fright", [11, 10], kind="cosmic").do("fright", [11, 3])
    assert recorded(ada) == {"Nosebleed": 2 * MINUTE, "delusion": LASTING, "stunned": 1}
