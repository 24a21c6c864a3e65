import pytest

from tests.table.looking import conditions, counters
from witsend import InvalidInput, Refused, stability


def sheet(campaign, name):
    return campaign.status().characters[name].sheet


def test_defaults_follow_iq_until_they_are_given(campaign):
    campaign.set(["Ada", "Bram"], iq=14)
    assert (sheet(campaign, "Ada")["will"], sheet(campaign, "Bram")["will"]) == (11, 14)
    campaign.set("Ada", will="")
    assert sheet(campaign, "Ada")["will"] == 14


def test_an_override_fires_no_rule_and_keeps_its_reason(campaign):
    campaign.set("Ada", sp=-5, why="the amulet")
    assert counters(campaign, "Ada") == (-5, 0)
    assert campaign.status().pending == []
    assert "the amulet" in str(campaign.log("Ada")[-1])


def test_a_band_follows_the_counters_back(campaign):
    campaign.set("Ada", sp=1)
    assert conditions(campaign, "Ada") == ["mental shock"]
    campaign.set("Ada", {"sp+": 9})
    assert (counters(campaign, "Ada"), conditions(campaign, "Ada")) == ((10, 0), [])


def test_a_lower_sheet_brings_sp_down_to_the_cap(campaign):
    assert "SP: 12 to 9" in str(campaign.set("Ada", iq=9))


def test_traits_are_added_and_dropped_one_at_a_time(campaign):
    campaign.set("Ada", traits="Cowardice (9), Chummy")
    campaign.set("Ada", {"traits+": "Cowardice (6)", "traits-": "chummy"})
    assert list(map(str, campaign.state().characters["Ada"].sheet.traits)) == ["Cowardice (6)"]


def test_the_gm_ends_a_condition(campaign):
    campaign.do(stability.Lose(sp=9), "Bram", dice=15, choose={"breakdown": "drunk"})
    campaign.set("Bram", end="DRUNK")
    assert "drunk" not in conditions(campaign, "Bram")


def test_a_scar_is_named_later_and_can_be_taken_away_by_that_name(campaign):
    campaign.set("Bram", sp=-9, lsp=4)
    campaign.do(stability.Lose(sp=1), "Bram", dice=[15, 1])
    campaign.set("Bram", call={"scar": "Fear of cellars"})
    assert [scar.called for scar in campaign.status().characters["Bram"].scars] == ["Fear of cellars"]
    campaign.set("Bram", end="fear of cellars", scar_points=0)
    bram = campaign.status().characters["Bram"]
    assert (bram.scars, bram.tallies) == ((), {"scar_points": 0})


def test_the_status_shows_what_the_last_game_night_changed(campaign):
    campaign.do("battle", "Bram")
    campaign.start_night("The cellar")
    campaign.do("battle", "Ada", fields={"injured": True})
    assert [view.tonight for view in campaign.status().characters.values()] == [{"sp": -2}, {}]


def test_an_option_applies_from_now_on(campaign):
    campaign.set("Ada", sp=7)
    campaign.configure(harsh_penalties="yes")
    assert "against 6" in str(campaign.do("fear", "Ada", dice=5))


def test_importing_again_updates_the_sheet_and_keeps_the_rest(campaign):
    campaign.import_files(("party.csv", b"name,iq,fearlessness\nCleo,11,2\n"))
    campaign.set("Cleo", resilience=1)
    campaign.do(stability.Lose(sp=4), "Cleo")
    report = campaign.import_files(("party.csv", b"name,iq,sp\ncleo,13,13\n"))
    assert "IQ: 11 to 13" in str(report)
    assert counters(campaign, "Cleo") == (10, 0)  # still 4 below full
    assert (sheet(campaign, "Cleo")["fearlessness"], sheet(campaign, "Cleo")["resilience"]) == (2, 1)
    assert len(campaign.log("Cleo")) == 4


def test_one_bad_file_keeps_all_of_them_out(campaign):
    with pytest.raises(InvalidInput, match=r"broken\.gcs"):
        campaign.import_files(("party.csv", b"name,iq\nCleo,11\n"), ("broken.gcs", b'{"version": 5, "profi'))
    assert list(campaign.status().characters) == ["Ada", "Bram"]


@pytest.mark.parametrize(
    ("name", "values", "error", "message"),
    [
        ("ADA", {}, Refused, "already a character called Ada"),
        ("All", {}, InvalidInput, "whole party"),
        (" ", {}, InvalidInput, "needs a name"),
        ("x" * 101, {}, InvalidInput, "at most 100"),
        ("Cleo\x1b[2J", {}, InvalidInput, "cannot be printed"),
        ("Cleo", {"wil": 3}, InvalidInput, "Did you mean 'will'"),
        ("Cleo", {"iq": 10, "sp": 11}, Refused, "not 11"),
    ],
)
def test_a_bad_character_is_refused(campaign, name, values, error, message):
    with pytest.raises(error, match=message):
        campaign.add(name, values)
    assert list(campaign.status().characters) == ["Ada", "Bram"]


def test_the_history_of_someone_who_left_can_still_be_read(campaign):
    campaign.do("battle", "Bram")
    campaign.remove("Bram")
    assert [report.title for report in campaign.log("br")] == ["Add Bram", "Battle", "Remove Bram"]


def test_a_newcomer_starts_the_night_afresh_even_under_an_old_name(campaign):
    campaign.start_night()
    campaign.remove("Bram")
    campaign.add("Bram", iq=14)
    campaign.do("battle", "Bram")
    assert campaign.status().characters["Bram"].tonight == {"sp": -1}


def test_a_name_that_nobody_could_see_is_refused(campaign):
    with pytest.raises(InvalidInput, match="name"):
        campaign.add("\u200b")


def test_an_adjustment_is_not_taken_for_a_value_where_there_is_nothing_to_adjust(campaign):
    with pytest.raises(InvalidInput, match="'will-=' has no value to adjust"):
        campaign.add("Cleo", {"will-": 1})
    with pytest.raises(InvalidInput, match="'modifier-=' has no value to adjust"):
        campaign.do("fear", exceptions={"Ada": {"modifier-": 2}})
