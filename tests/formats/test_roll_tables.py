import io
import re
from datetime import date

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from tests.formats.making import contents_of, refusal_of, workbook
from witsend.core.actions.writing import actions_in_words
from witsend.core.dice import Dice
from witsend.core.names import folded
from witsend.core.roll_tables import RollTable, Row
from witsend.formats.tables.yaml_tables import table_as_yaml
from witsend.rules import PACKAGES, rule_set

TABLE = RollTable(
    "cosmic",
    Dice(3),
    (
        Row(4, 5, "Frozen", "Stands, and stares.", lasts="1d seconds"),
        Row(6, 39, "Café voices", topics=("self harm", "voices")),
        Row(40, 40, "Gone", lasts="for good"),
    ),
)
CSV = """Roll;Result;Effect;Topics;Lasts
4\u20135;Frozen;Stands, and stares.;;1d seconds
6 to 39;Café voices;;Self-Harm, voices;
40+;Gone;;;for good
"""
WRITTEN_AS = {
    "YAML": """
table: cosmic
rows:
  - {roll: 40+, name: Gone, lasts: for good}
  - {roll: 4-5, name: Frozen, text: "Stands, and stares.", lasts: 1d seconds}
  - range: [6, 39]
    name: Café voices
    topics: [Self-Harm, voices]
""",
    "YAML with capitals": """
Rows:
  - {Roll: 4-5, Name: Frozen, Text: "Stands, and stares.", Lasts: 1d seconds}
  - {Roll: 6 to 39, Name: Café voices, Topics: [Self-Harm, voices]}
  - {Roll: "> 39", Name: Gone, Lasts: for good}
""",
    "CSV": CSV,
    "Windows CSV with a title": f"My table, version 2\r\n\r\n{CSV}".encode("cp1252"),
    "xlsx that made a date of 4-5": workbook(
        Sheet=[
            ["3d6", "Name", "Text", "Topics", "Lasts"],
            [date(2026, 5, 4), "Frozen", "Stands, and stares.", None, "1d seconds"],
            ["6-39", "Café voices", None, "self_harm; voices"],
            ["40 or more", "Gone", None, None, "for good"],
        ]
    ),
}
BUILT_IN = [(name, table) for name in PACKAGES for table in rule_set(name).tables.values() if table]


@pytest.mark.parametrize("content", WRITTEN_AS.values(), ids=WRITTEN_AS)
def test_every_way_of_writing_gives_the_same_table(content):
    assert contents_of(content, "fearfulness", table="cosmic").tables == (TABLE,)


@pytest.mark.parametrize(("rules", "table"), BUILT_IN, ids=[table.name for _, table in BUILT_IN])
def test_a_built_in_table_written_out_reads_back_the_same(rules, table):
    rows = tuple(replace(row, topics=tuple(map(folded, row.topics))) for row in table.rows)
    assert contents_of(table_as_yaml(table), rules).tables == (replace(table, rows=rows),)


def test_foundry_results_old_and_new():
    results = [
        {"range": [1, 3], "text": "Runs. As far as @UUID[Item.x]{the gate}."},
        {"range": [4, 6], "name": "Weeps", "description": "<p>Loud &amp; <b>long</b></p><p>again</p>"},
    ]
    (table,) = contents_of({"name": "Normal", "formula": "1d6", "results": results}, "fearfulness").tables
    rows = (Row(1, 3, "Runs", "Runs. As far as the gate."), Row(4, 6, "Weeps", "Loud & long again"))
    assert table == RollTable("normal", Dice(1), rows)


def test_a_table_with_no_built_in_one_takes_its_dice_from_its_range():
    (table,) = contents_of("roll,name\n2-6,Runs\n7-12,Weeps").tables
    assert (table.name, table.dice) == ("breakdown", Dice(2))
    assert "Say what to roll" in refusal_of("roll,name\n2-6,Runs\n7+,Weeps")


def test_all_gaps_and_overlaps_are_reported():
    assert refusal_of("d20,name\n2-5,A\n4-9,B\n12-15,C\n13,D\n16-18,E").splitlines()[1:] == [
        "  row 2: There is a gap before it: no row covers 1.",
        "  row 3: It overlaps row 2 on 4-5.",
        "  row 4: There is a gap before it: no row covers 10-11.",
        "  row 5: It overlaps row 4 on 13.",
        "  row 6: There is a gap after it: no row covers 19-20 on 1d20.",
    ]


def test_all_bad_cells_are_reported():
    refusal = refusal_of("roll,name,lasts,acts as\n05-Apr,A\n6,,soon\n9-7,C,,Giggles", "fearfulness", table="normal")
    places = [line.strip().partition(" (")[0] for line in refusal.splitlines()[1:]]
    assert places == ["row 2, column A", "row 3, column B", "row 3, column C", "row 4, column A", "row 4, column D"]


def test_acts_as_names_a_built_in_row():
    rules = rule_set("demonlord")
    name = next(name for name, table in rules.tables.items() if table.rows[0].name == "Death")
    (table,) = contents_of("roll,name,acts_as\n1+,Fading,catatonia", "demonlord", table=name).tables
    assert table.rows == (Row(1, 20, "Fading", acts_as="Catatonia"),)


@pytest.mark.parametrize(
    ("text", "rules", "message"),
    [
        (CSV, "fearfulness", "Say which table it replaces: normal, cosmic"),
        ("table: cosmik\nrows: []", "fearfulness", "Did you mean 'cosmic'"),
        ("rows:\n- {roll: 1-6, name: A}\n- {roll: 7, nmae: B}", "stability", "line 3: There is no key 'nmae'"),
        ("d6,name\n1+,A\n5,B", "stability", "row 3: It overlaps row 2 on 5"),
    ],
)
def test_refusals(text, rules, message):
    assert message in refusal_of(text, rules)


def test_a_range_that_became_a_month_and_a_year_is_undone():
    rows = [["d100", "name"], ["1-10", "Dazed"], [date(1950, 11, 1), "Frozen"], ["51+", "Gone"]]
    book, saved = load_workbook(io.BytesIO(workbook(Sheet=rows))), io.BytesIO()
    book.active["A3"].number_format = "mmm-yy"
    book.save(saved)
    frozen = contents_of(saved.getvalue()).tables[0].rows[1]
    assert (frozen.low, frozen.high) == (11, 50)


@pytest.mark.parametrize("mangled", ["04-May", "4/5/2026", "04.05.2026", "46146"])
def test_a_date_in_a_csv_file_is_named_as_the_cause(mangled):
    assert "made a date of it" in refusal_of(f"d6;name\n1 to 3;Dazed\n{mangled};Frozen\n6;Gone\n")


@pytest.mark.parametrize("dice", ["1d6-1", "1d6+1"])
def test_the_dice_in_a_heading_keep_their_sign(dice):
    assert str(contents_of(f"{dice},name\n<3,Dazed\n3+,Frozen\n").tables[0].dice) == dice


def test_the_dice_of_a_table_are_bounded():
    assert contents_of("10d100,name\n1+,Dazed\n").tables
    assert "at most 1,000" in refusal_of("11d91,name\n1+,Dazed\n")


CATHARSIS = {
    "YAML": "dice: d6\nrows:\n- {roll: 1-6, name: Catharsis, lasts: 1h, modifier: -1, do: [{change: {sp: 1d}}]}",
    "CSV": "d6;name;lasts;modifier;do\n1-6;Catharsis;1h;\u20131;[{change: {sp: 1d}}]",
}


@pytest.mark.parametrize("content", CATHARSIS.values(), ids=CATHARSIS)
def test_rows_that_do_things_are_read_and_written(content):
    (table,) = contents_of(content).tables
    assert (table.rows[0].modifier, actions_in_words(table.rows[0].do)) == (-1, "sp rises by 1d6")
    assert contents_of(table_as_yaml(table)).tables == (table,)
    assert re.match(
        r"upload: (line 3|row 2, column E \(do\)): There is no counter 'hp'", refusal_of(content.replace("sp:", "hp:"))
    )
    assert "as long as its row lasts" in refusal_of(content.replace("1h", ""))
