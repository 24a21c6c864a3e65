"""The book's numbers as options, and rows and conditions that change rolls, in the built-in sets."""

import pytest

from tests.subject import Subject
from witsend.core.dice import D6
from witsend.core.errors import InvalidInput
from witsend.core.facts import Condition
from witsend.core.roll_tables import RollTable, Row
from witsend.core.rows.conditions import with_condition
from witsend.core.rule_set.row_actions import read_actions
from witsend.rules import rule_set

# The set, the option, the character, the event, and a counter by the book and by the house rule.
NUMBERS = [
    ("stability", {"shock_at": "50%"}, {"iq": 12, "sp": 5}, ("fear", {"dice": [13]}), "sp", 4, 3),
    ("stability", {"margin_per_point": 2}, {}, ("fear", {"dice": [13]}), "sp", 9, 8),
    ("stability", {"fails_on": 16}, {"will": 15}, ("strain", {"duration": "24h", "dice": [15]}), "lsp", 1, 0),
    ("stability", {"rest_period": "1h"}, {"sp": 4}, ("rest", {"duration": "1h"}), "sp", 10, 5),
    ("stability", {"rest_period": "2h"}, {"sp": -4}, ("rest", {"duration": "4h"}), "sp", 0, -2),
    (
        "stability",
        {"lsp_period": "1 week"},
        {"lsp": 2, "will": 30},
        ("rest", {"duration": "1 week", "seed": 1}),
        "lsp",
        0,
        1,
    ),
    ("fearfulness", {"free_margin": 1}, {}, ("fright", {"dice": [14], "seed": 1}), "fearfulness", 1, 3),
    (
        "fearfulness",
        {"cosmic_cap": False},
        {"iq": 16},
        ("fright", {"kind": "cosmic", "dice": [17], "seed": 1}),
        "fearfulness",
        1,
        0,
    ),
    ("demonlord", {"long_term_on": 3}, {"insanity": 9}, ("gain", {"dice": [3, 14], "seed": 1}), "insanity", 10, 0),
    ("demonlord", {"no_madness_on": 5}, {"insanity": 9}, ("gain", {"dice": [5, 4]}), "insanity", 10, 6),
    ("cypher", {"track_at": "3/4"}, {"intellect": 12}, ("attack", {"damage": 4}), "track", 0, 1),
]


@pytest.mark.parametrize(("rules", "option", "values", "event", "counter", "by_book", "by_house"), NUMBERS)
def test_a_house_number_decides_and_says_so(rules, option, values, event, counter, by_book, by_house):
    for options, expected in (({}, by_book), (option, by_house)):
        subject = Subject(rules, options=options, **values).do(event[0], **event[1])
        assert (subject.counters[counter], "house rule" in subject.notes) == (expected, bool(options))


def test_shock_at_half_moves_the_milestone_and_the_band():
    subject = Subject("stability", options={"shock_at": "1/2"}, iq=12, sp=6, lsp=1)
    assert "mental shock" not in subject.conditions
    assert subject.do("lose", sp=1).reached == {"shock"}
    assert "house rule" in subject.notes
    assert subject.rules.band(subject.sheet, subject.mind).name == "in shock"


def test_a_shorter_downtime():
    subject = Subject("fearfulness", options={"downtime_period": "1 month"}).do("fright", dice=[16], seed=1)
    assert subject.do("downtime", duration="2 months").counters == {"fearfulness": 1}
    assert "house rule" in subject.notes


def test_the_books_period_in_other_words_is_no_house_rule():
    assert not Subject("stability", options={"rest_period": "10 minutes"}, sp=4).do("rest", duration="1h").notes


@pytest.mark.parametrize(
    ("rules", "option"),
    [
        ("stability", {"rest_period": "0"}),
        ("fearfulness", {"downtime_period": "1s"}),
        ("demonlord", {"long_term_on": 6}),
    ],
)
def test_numbers_that_make_no_rule_are_refused(rules, option):
    with pytest.raises(InvalidInput):
        Subject(rules, options=option)


@pytest.mark.parametrize(
    ("rules", "values", "event", "fields", "target"),
    [
        ("stability", {}, "fear", {}, 8),
        ("stability", {}, "disturbance", {}, 8),
        ("stability", {}, "abyss-stares-back", {}, 3),
        ("stability", {}, "isolation", {"duration": "24h"}, 8),
        ("stability", {}, "strain", {"duration": "24h"}, 8),
        ("stability", {}, "withdrawal", {"duration": "24h"}, 8),
        ("stability", {}, "exertion", {"duration": "12h", "resist": True}, 8),
        ("stability", {"lsp": 1}, "rest", {"duration": "24h"}, 10),
        ("fearfulness", {}, "fright", {}, 8),
        ("fearfulness", {}, "fright", {"kind": "cosmic"}, 8),
        ("cypher", {"intellect": 9}, "attack", {"damage": 1, "level": 2}, 12),
    ],
)
def test_a_conditions_modifier_counts_in_rolls_to_resist(rules, values, event, fields, target):
    subject = Subject(rules, **values)
    subject.mind = with_condition(subject.mind, Condition("Shakes", modifier=-2))
    assert subject.do(event, dice=[3], **fields).checks[0].target.total == target


def one_row(table, **row):
    return [RollTable(table, D6, (Row(1, 6, **row),))]


def test_a_breakdown_row_gives_sp_and_so_a_grip():
    tables = one_row("breakdown", name="Catharsis", do=read_actions([{"change": {"sp": "1d"}}], rule_set("stability")))
    subject = Subject("stability", tables=tables).do("lose", sp=12, dice=[15, 1, 3], choose={"breakdown": "table"})
    assert subject.counters["sp"] == -1
    assert "fragile grip" in subject.conditions


def test_first_aid_ends_a_rows_modifier():
    tables = one_row("breakdown", name="Shakes", lasts="1h", modifier=-2)
    subject = Subject("stability", tables=tables).do("lose", sp=9, dice=[15, 1], choose={"breakdown": "table"})
    assert subject.mind.modifying
    assert not subject.do("first-aid", skill=12, dice=[9]).mind.modifying


@pytest.mark.parametrize(("table", "dice", "insanity"), [("short_term", [3, 1], 8), ("long_term", [1, 1, 1], 0)])
def test_a_madness_row_acts_and_gives_banes(table, dice, insanity):
    tables = one_row(
        table,
        name="Dread",
        lasts="1h",
        modifier=-2,
        do=read_actions([{"change": {"insanity": -2}}], rule_set("demonlord")),
    )
    subject = Subject("demonlord", tables=tables, insanity=9).do("gain", dice=dice).do("wait", duration="10m")
    assert subject.counters == {"insanity": insanity}
    assert "2 banes (Dread)" in subject.do("horror", dice=[20, 1]).checks[0].adds[0].reason


def test_a_rows_sp_wait_for_a_hazard_like_any_others():
    tables = one_row("balm", name="Balm", do=read_actions([{"change": {"sp": 9}}], rule_set("stability")))
    subject = Subject("stability", tables=tables, sp=8).do("attack", damage=2, hazard="thirst")
    assert subject.do("roll-on-table", table="balm", dice=[1]).counters["sp"] == 8
