import json

import pytest
from msgspec import structs

from tests.formats.making import gcs_sheet
from tests.table.looking import counters
from witsend import Campaign, InvalidInput

GHOUL = ("ghoul.yaml", b"horrors: {Ghoul: {do: fear}}")
WORSE_GHOUL = ("worse.yaml", b"horrors: {ghoul: {do: fear, modifier: -3}}")
PAIR = ("pair.yaml", b"horrors: {Rats: {do: fear}, Bats: {do: fear}}")
CALM, WILD = ((f"{row}.csv", f"3d6,name\n3-18,{row}".encode()) for row in ("Calm", "Wild"))


@pytest.mark.parametrize(
    ("files", "name", "message"),
    [
        ([GHOUL, WORSE_GHOUL], None, "Two different horrors are called ghoul"),
        ([CALM, WILD], None, "Two files would each replace the breakdown table"),
        ([GHOUL, WORSE_GHOUL], "Thing", "this import has 2"),
        ([PAIR], "Thing", "this import has 2"),
        ([CALM], "Thing", "this import has none"),
    ],
)
def test_nothing_that_was_given_is_dropped_in_silence(campaign, files, name, message):
    with pytest.raises(InvalidInput, match=message):
        campaign.import_files(*files, name=name)


def test_the_same_horror_can_be_in_two_files_and_a_lone_one_can_be_renamed(campaign):
    campaign.import_files(GHOUL, GHOUL)
    campaign.import_files(WORSE_GHOUL, name="Thing")
    assert list(campaign.status().horrors) == ["Ghoul", "Thing"]


def test_a_files_name_need_not_be_valid_text(campaign):
    assert "caf?.yaml: saved horrors." in campaign.import_files(("caf\udce9.yaml", GHOUL[1])).remarks


def test_a_horror_that_no_campaign_could_import_is_not_shared(campaign, tmp_path):
    with pytest.raises(InvalidInput, match="is the name of an event"):
        campaign.share_horror(tmp_path / "bestiary.yaml", "Rest", "fear")


def sheet_file(*traits):
    return ("ada.gcs", json.dumps(gcs_sheet(*traits, skills=[{"name": "Law", "calc": {"level": 11}}])).encode())


def sheet_of(campaign):
    return campaign.state().characters["Ada"].sheet


def test_importing_again_takes_away_only_what_the_file_gave(campaign):
    greed, loner, fearless = {"name": "Greed"}, {"name": "Loner"}, {"name": "Fearlessness", "levels": 2}
    campaign.import_files(sheet_file(greed, loner, fearless, {"name": "Unhinged"}))
    campaign.set("Ada", {"traits+": "Chummy, Greed destabilizing 2", "unfazeable": True, "unhinged": 2})
    campaign.import_files(sheet_file(greed, {"name": "Luck"}))
    sheet = sheet_of(campaign)
    assert list(map(str, sheet.traits)) == ["Greed destabilizing 2", "Luck", "Chummy"]
    assert (sheet.fearlessness, sheet.unfazeable, sheet.unhinged) == (0, True, 2)


def test_a_spreadsheet_changes_only_the_cells_that_it_has(campaign):
    campaign.import_files(sheet_file({"name": "Greed"}, {"name": "Fearlessness", "levels": 2}))
    before, points = sheet_of(campaign), counters(campaign, "Ada")
    campaign.import_files(("will.csv", b"Name,Will,Per\nAda,15,"))
    assert (sheet_of(campaign), counters(campaign, "Ada")) == (structs.replace(before, will=15), points)


def test_a_row_for_someone_in_play_need_not_be_a_whole_character(tmp_path):
    campaign = Campaign.create(tmp_path / "cypher.witsend", "cypher")
    campaign.add("Ada", intellect=14)
    report = campaign.import_files(("edge.csv", b"Name,Edge,Pool\nada,2,12"))
    assert (sheet_of(campaign).intellect, sheet_of(campaign).edge, counters(campaign, "Ada")[0]) == (14, 2, 14)
    assert "12. That was not taken" in str(report)


def test_a_row_that_leads_nowhere_is_pointed_out(campaign):
    table = b"dice: d2\nrows: [{roll: 1-2, name: Worse, do: [{table: omnes}]}]"
    assert "'omnes', which the campaign does not have" in str(campaign.import_files(("t.yaml", table)))
