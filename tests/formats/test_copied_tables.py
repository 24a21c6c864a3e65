"""Tables as people copy them from books, PDFs, pages and Foundry."""

import pytest

from tests.formats.making import contents_of, refusal_of, workbook


def table_of(content, rules="stability", **keywords):
    (table,) = contents_of(content, rules, **keywords).tables
    return table


def outline(table):
    return str(table.dice), [(row.low, row.high, row.text or row.name) for row in table.rows]


FREEZE, RUN = "You freeze, and cannot speak", "You run"
COPIES = {
    "wrapped": "1-3 You freeze, and\ncannot speak.\n4-6 You run.",
    "a title": "Table 3-1: Panic\n\nd6 Madness\n1\u20133 You freeze, and cannot speak.\n4\u20136 You run.\n",
    "ranges on their own lines": "Panic\nRoll\nEffect\n1-3\nYou freeze, and\ncannot speak.\n4-6\nYou run.",
    "blank lines between cells": "1d6\n\nResult\n\n1 - 3\n\nYou freeze, and cannot speak.\n\n4 - 6\n\nYou run.\n",
    "a split word and a page number": "1-3. You freeze, and can-\nnot speak.\n118\n4-6. You run.\n119",
    "a list": "- 1-3: You freeze, and cannot speak.\n- 4-6.You run.\n\nSee page 12.",
    "colons": "Roll 1W6:\r\n1 to 3: You freeze, and cannot speak.\r\n4+: You run.",
    "any heading": "d6\tMadness\n1-3\tYou freeze, and cannot speak.\n4-6\tYou run.",
    "any heading, wrapped": "d6\tMadness\n1-3\tYou freeze, and\ncannot speak.\n4-6\tYou run.",
    "tabs and no heading": "1-3\tYou freeze, and cannot speak.\n4-6\tYou run.",
    "rolls headed Result": "Result\tEffect\n1-3\tYou freeze, and cannot speak.\n4-6\tYou run.",
    "Markdown": "| d6 | What |\n|--|--|\n| 1-3 | You **freeze**, and cannot speak. |\n| 4-6 | You run. |",
    "side by side": "d6\tFate\td6\tFate\n1-3\tYou freeze, and cannot speak.\t4-6\tYou run.",
    "no-break spaces": "1-3\u00a0You freeze, and cannot speak.\n4-6\u00a0You run.",
    "a workbook in German": workbook(Sheet=[["Wurf", "Wirkung"], ["1-3", f"{FREEZE}."], ["4-6", "You run."]]),
    "a workbook": workbook(Sheet=[["d6", "Madness"], ["1-3", f"{FREEZE}."], ["4-6", "You run."]]),
}


@pytest.mark.parametrize("content", COPIES.values(), ids=COPIES)
def test_every_copy_gives_the_same_table(content):
    assert outline(table_of(content)) == ("1d6", [(1, 3, FREEZE), (4, 6, RUN)])


def test_a_wrapped_line_may_start_with_a_number_or_read_like_a_heading():
    text = "1 You lose\n2 SP and your\nwill, name and all.\n2 You wait for\n10 minutes.\n3 You lose\n3 SP.\n4 You run."
    assert [row.name for row in table_of(text).rows] == [
        "You lose 2 SP and your will, name and all",
        "You wait for 10 minutes",
        "You lose 3 SP",
        "You run",
    ]


@pytest.mark.parametrize(
    "text", ["1 Hides.\n2 Runs.\n4 Weeps.", "1 hides\n2 runs\n4 weeps", "1\nHides.\n2\nRuns.\n4\nWeeps.\n5\nX."]
)
def test_a_missing_row_is_a_gap_and_not_a_wrapped_line(text):
    assert "no row covers 3" in refusal_of(text)


@pytest.mark.parametrize("heading", ["d66\tOmen\n", ""])
def test_d66(heading):
    table = table_of(f"{heading}11-36\tCrows\n41-66\tBells")
    assert outline(table) == ("d66", [(11, 36, "Crows"), (41, 66, "Bells")])
    assert "no row covers 36-40" in refusal_of(f"{heading}11-35\tCrows\n41-66\tBells")


@pytest.mark.parametrize("heading", ["d%,Omen\n", "d100,Omen\n", ""])
def test_percentiles_from_00_give_that_row_to_100(heading):
    table = table_of(f"{heading}00-49,Crows\n50-99,Bells")
    assert outline(table) == ("1d100", [(1, 49, "Crows"), (50, 99, "Bells"), (100, 100, "Crows")])
    assert outline(table_of(f"{heading}01-50,Crows\n51-00,Bells"))[1] == [(1, 50, "Crows"), (51, 100, "Bells")]


def test_lengths_as_books_print_them():
    table = table_of("d3\tMadness\tDuration\n1\tA\t1d10 x 10 hours\n2\tB\t1d6+6 turns\n3\tC\tPermanent")
    assert [row.lasts for row in table.rows] == ["1d10 x 10 hours", "1d6+6 turns", "Permanent"]
    for gap in " \t":
        table = table_of(f"d100{gap}Effect (lasts 1d10 minutes)\n01-50{gap}Hides.\n51-00{gap}Runs.")
        assert (str(table.dice), {row.lasts for row in table.rows}) == ("1d100", {"1d10 minutes"})


def test_foundrys_rolls_and_links_become_their_words():
    text = "Lose [[/r 1d6[fear] # shock]] SP, gain @UUID[Item.aaaabbbbccccdddd]{a phobia} for [[2d4]]{a while}"
    table = table_of(
        {"name": "x", "formula": "1d2", "results": [{"range": [1, 2], "name": "@Item[Dread]", "text": text}]}
    )
    assert (table.rows[0].name, table.rows[0].text) == ("Dread", "Lose 1d6 SP, gain a phobia for a while")


@pytest.mark.parametrize(
    ("rules", "table"), [("stability", None), ("demonlord", "short_term"), ("fearfulness", "normal")]
)
def test_rows_that_can_never_come_up_are_refused(rules, table):
    refusal = refusal_of("d20,name\n1-20,A\n21-60,B\n61-100,C", rules, table=table)
    assert "row 3: 21-100 can never come up on 1d20" in refusal


def test_a_table_can_have_any_name_but_a_slip_is_not_one():
    assert table_of("d6,name\n1-6,A\n7+,B", "cypher", filename="Bad Omens.csv").name == "bad_omens"
    assert table_of("d6,name\n1-6,A", table="Omens").name == "omens"
    assert table_of("d6,name\n1-6,A", filename="omens.csv", own_tables=["omens"]).name == "omens"
    assert "Did you mean 'breakdown'" in refusal_of("d6,name\n1-6,A", table="brakedown")


def test_a_numbered_party_is_not_a_table():
    assert len(contents_of("No,Name,IQ\n1,Ada,9\n2,Bram,").characters) == 2


def test_spreadsheet_numbers_and_no_break_spaces():
    assert outline(table_of("d2,name\n1.0E+00,A\n2.00E+00,B"))[1] == [(1, 1, "A"), (2, 2, "B")]
    assert contents_of("name,iq\nAda,1.4E+01").characters[0].sheet == {"iq": 14}
    assert contents_of("horrors:\u00a0\n\u00a0\u00a0Rats:\u00a0{do:\u00a0fear}").horrors.keys() == {"Rats"}


def test_the_order_of_columns_and_a_chats_fence_make_no_difference():
    table = table_of("d2,Madness,Effect,Page\n1-2,Frozen,Stares.,118")
    assert table_of("Page,Effect,Madness,d2\n118,Stares.,Frozen,1-2") == table
    assert table_of("```yaml\nrows: [{roll: 1-2, name: Frozen, text: Stares.}]\n```\n") == table


def test_a_row_of_00_can_come_first():
    assert outline(table_of("00 Calm\n01-49% Panic\n50-99 Gone"))[1] == [
        (1, 49, "Panic"),
        (50, 99, "Gone"),
        (100, 100, "Calm"),
    ]


def test_quotation_marks_from_a_page_are_text_and_a_column_of_lengths_needs_no_known_heading():
    rows = table_of('d2\tMadness\tHow long\n1\t"Help, you cry\t1d6 rounds\n2\tYou "run"\tPermanent').rows
    assert [(row.name, row.lasts) for row in rows] == [('"Help, you cry', "1d6 rounds"), ('You "run"', "Permanent")]


def test_a_result_column_may_be_headed_like_a_field_of_the_sheet():
    assert table_of("d2,Sanity\n1,Slips\n2,Holds").rows[0].name == "Slips"


def test_a_last_row_that_runs_past_the_dice_is_refused():
    assert "21-100 can never come up on 1d20" in refusal_of("d20,Result\n1-10,A\n11-100,B")
