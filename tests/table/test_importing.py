import pytest

from witsend import InvalidInput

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
        campaign.import_files(*files, name=name, table="breakdown")


def test_the_same_horror_can_be_in_two_files_and_a_lone_one_can_be_renamed(campaign):
    campaign.import_files(GHOUL, GHOUL)
    campaign.import_files(WORSE_GHOUL, name="Thing")
    assert list(campaign.status().horrors) == ["Ghoul", "Thing"]


def test_a_files_name_need_not_be_valid_text(campaign):
    assert "caf?.yaml: saved horrors." in campaign.import_files(("caf\udce9.yaml", GHOUL[1])).remarks


def test_a_horror_that_no_campaign_could_import_is_not_shared(campaign, tmp_path):
    with pytest.raises(InvalidInput, match="is the name of an event"):
        campaign.share_horror(tmp_path / "bestiary.yaml", "Rest", "fear")
