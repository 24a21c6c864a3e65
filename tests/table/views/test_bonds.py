"""The rule set with the most to give away."""

import pytest

from tests.table.looking import seen
from witsend import Campaign, Viewer

ADA = Viewer.player("Ada")


def agent(path, players_see, **counters):
    campaign = Campaign.create(path, "bonds", {"players_see": players_see})
    campaign.add("Ada", pow=12, bonds="Sister, Partner 8", **counters)
    return campaign


@pytest.mark.parametrize("players_see", ["bands", "nothing"])
def test_nothing_gives_away_san_or_the_breaking_point(tmp_path, players_see):
    """The same dice bring one near their Breaking Point, where projecting would matter, and not the other."""
    near = agent(tmp_path / "near.witsend", players_see, san=52, breaking_point=50)
    far = agent(tmp_path / "far.witsend", players_see, san=59, breaking_point=20)
    for answer in (None, {"dice": 90}, {"dice": 3}, {"choose": {"project": "Sister"}}, {"dice": 2}):
        for campaign in (near, far):
            if answer:
                campaign.used_by(ADA).answer(**answer)
            else:
                campaign.do("check", fields={"loss": "0/1d6", "source": "violence"}, ask=True)
        assert seen(near, ADA) == seen(far, ADA)


def test_history_keeps_the_source_of_a_loss_and_the_bond_that_took_it(tmp_path):
    campaign = agent(tmp_path / "ours.witsend", "bands")
    campaign.do("lose", fields={"amount": 4, "source": "helplessness"}, choose={"project": "Partner"}, dice=2)
    (report,) = campaign.log("Ada", limit=1)
    assert "helplessness" in report.details
    assert "Bond: Partner -2" in report.results[0].summary
    notes = [note.text for note in campaign.status().characters["Ada"].notes()]
    assert notes[0] == "Breaking Point 48, Bond: Sister 10, Bond: Partner 6, Marks: helplessness 1"


def test_a_bond_that_was_offered_can_be_chosen_after_an_edit(tmp_path):
    campaign = agent(tmp_path / "ours.witsend", "numbers")
    campaign.do("lose", fields={"amount": 4}, ask=True)
    campaign.set("Ada", wp=1)
    campaign.answer(choose={"project": "Sister"})
    assert [one.question.purpose for one in campaign.status().pending] == ["WP to project"]
