"""A campaign holds its rule file, and takes a changed one without losing anything."""

import pytest

from tests.rule_files.small_files import NERVES
from witsend import Campaign, WitsEndError


@pytest.fixture
def campaign(tmp_path):
    (file := tmp_path / "nerves.yaml").write_text(NERVES, "utf-8", newline="\n")
    campaign = Campaign.create(tmp_path / "night.witsend", str(file))
    file.unlink()
    campaign.add("Ada", grit=10)
    campaign.do("scare", "Ada", dice=[12, 3])
    return Campaign.open(campaign.path)


def counters(campaign):
    return campaign.status().characters["Ada"].counters


def test_a_changed_file_applies_from_now_on_and_can_be_undone(campaign):
    past = [str(report) for report in campaign.log()]
    campaign.import_files(("nerves.yaml", NERVES.replace("{stress: shock}", "{stress: shock * 2}").encode()))
    assert [str(report) for report in campaign.log()][: len(past)] == past
    campaign.do("scare", "Ada", dice=[12, 1])
    assert counters(campaign)["stress"] == 5
    campaign.undo()
    campaign.undo()
    assert campaign.rules.rule_file == NERVES
    assert campaign.check() == []


def test_a_renamed_counter_and_field_keep_their_values_and_a_new_counter_starts_fresh(campaign):
    text = NERVES.replace("stress", "strain").replace("grit", "pluck").replace("counters:", "counters:\n  scars: 2")
    text = text.replace("strain: {start", "strain: {was: stress, start").replace("pluck: {", "pluck: {was: grit, ")
    campaign.update_rules(text)
    assert counters(campaign) == {"scars": 2, "strain": 3, "resolve": 5}
    campaign.update_rules(f"{text}# and again\n")
    assert counters(campaign)["strain"] == 3
    assert "Stress 0 to 3" in "".join(map(str, campaign.log()))
    assert Campaign.restore(campaign.dump(), campaign.path.with_stem("copy")).check() == []


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("stress", "strain", "no counter stress, which stands at 3"),
        ("grit", "pluck", "no field grit"),
        ("max: 10", "max: 2", "Stress can be 0 to 2"),
        ("max: 12", "max: 9", "grit: 10 is out of range"),
        ("rule_set: nerves", "rule_set: other", "this campaign uses nerves"),
        ("cost", "price", "The cellar"),
        ("panicked", "screamed", "omens"),
    ],
)
def test_a_change_that_would_strand_something_is_refused(campaign, old, new, reason):
    campaign.save_horror("The cellar", "scare", {"cost": "1d6"})
    campaign.import_files(
        ("omens.yaml", b"table: omens\ndice: d2\nrows: [{roll: 1-2, name: A, do: {reach: panicked}}]")
    )
    before = campaign.state()
    with pytest.raises(WitsEndError, match=reason):
        campaign.update_rules(NERVES.replace(old, new))
    assert campaign.state() == before


def test_a_pending_roll_is_answered_first(campaign):
    campaign.do("scare", "Ada", ask=True)
    with pytest.raises(WitsEndError, match="pending"):
        campaign.update_rules(NERVES.replace("2d6, as", "3d6, as"))
    campaign.answer("Ada", dice=2)
    assert not campaign.status().pending
