import pytest
from msgspec.structs import replace

from tests.rules.demonlord.party import gone_mad, insanity, net_boons, stages
from witsend.core.dice import Dice
from witsend.core.roll_tables import RollTable, Row
from witsend.rules.demonlord.character.tables import LONG_TERM_TABLE, SHORT_TERM_TABLE


def only(table, name, **details):
    """A table of the GM's own with a single row, for which a d6 is rolled."""
    return [RollTable(table, Dice(1), (Row(1, 6, name, **details),))]


@pytest.mark.parametrize("row", [{"name": "Bolting", "acts_as": "panic"}, {"name": "PANIC"}])
def test_a_short_term_row_borrows_mechanics_by_acts_as_or_by_name(row):
    ada = gone_mad(3, 1, tables=only("short_term", text="Runs for the trees.", **row))
    assert ada.conditions[row["name"]].effect == "Runs for the trees. Ends on a d6 of 5+, rolled each round."
    assert net_boons(ada) == -1
    assert insanity(ada.do("wait", [5, 2], duration="1m")) == 8


@pytest.mark.parametrize("acts_as", ["", "Stricken"])
def test_a_short_term_row_with_a_time_lasts_that_long(acts_as):
    ada = gone_mad(3, 1, 2, tables=only("short_term", "Weeping", lasts="1d3 minutes", acts_as=acts_as))
    assert ada.do("gain").do("wait", duration="119s").conditions["Weeping"].seconds == 1
    assert (insanity(ada.do("wait", [3], duration="1s")), ada.conditions) == (7, {})


@pytest.mark.parametrize(("lasts", "conditions"), [("", set()), ("for good", {"White hair"})])
def test_any_other_short_term_row_is_over_at_once(lasts, conditions):
    ada = gone_mad(3, 1, 4, tables=only("short_term", "White hair", lasts=lasts))
    assert (insanity(ada), set(ada.conditions), ada.reached) == (6, conditions, {"mad"})


def test_a_long_term_row_borrows_mechanics():
    ada = gone_mad(1, 1, 2, tables=only("long_term", "Black dog", acts_as="Glooms")).do("wait", duration="1h")
    assert (stages(ada), net_boons(ada)) == ({"Black dog": 2}, -1)


def test_any_other_long_term_row_has_stages_and_is_shown():
    ada = gone_mad(1, 1, 1, tables=only("long_term", "Hoarding", text="Keeps everything."))
    assert ada.conditions["Hoarding"].effect == "Stage 1. Keeps everything."
    assert "Stunned" in ada.do("gain", [1, 1], amount=10).conditions
    assert not stages(ada.do("rest", [20], recover=True))


def test_rows_on_a_ruled_out_topic_are_rolled_again():
    assert set(gone_mad(3, 3, 8, 10, 14, ruled_out=["self-harm", "harm to allies"]).conditions) == {"Confusion"}
    assert stages(gone_mad(1, 15, 16, 18, 6, 1, ruled_out=["self-harm", "harm to allies"])) == {"Ennui": 1}


def reworded(table):
    """A built-in table after a GM has copied it and changed the name and the opening words of each row."""
    rows = tuple(replace(row, name=f"Row {row.low}", text=f"Ours. {row.text}") for row in table.rows)
    return [replace(table, rows=rows)]


def test_a_reworded_short_term_row_keeps_its_mechanics_and_says_once_how_it_ends():
    ada = gone_mad(3, 4, tables=reworded(SHORT_TERM_TABLE))
    assert ada.conditions["Row 4"].effect == "Ours. They are stunned. Ends on a d6 of 5+, rolled each minute."
    assert insanity(ada.do("wait", [4, 5, 3], duration="2m")) == 7


def test_a_reworded_long_term_row_keeps_its_mechanics():
    ada = gone_mad(1, 7, 2, tables=reworded(LONG_TERM_TABLE)).do("wait", duration="1h")
    assert (stages(ada), net_boons(ada)) == ({"Row 7": 2}, -1)
