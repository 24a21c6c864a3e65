"""Standing ordeals, and catching up with the clock."""

import pytest

from tests.table.looking import conditions, counters
from witsend import Refused, stability


def test_an_ordeal_stands_through_other_events_until_it_is_ended(campaign):
    campaign.begin("strain", "Ada")
    assert conditions(campaign, "Ada") == ["strain"]
    assert "strain roll" in str(campaign.do("wait", fields={"duration": "1 day"}, dice=9)).lower()
    campaign.end("strain", "Ada")
    assert "strain roll" not in str(campaign.do("wait", fields={"duration": "1 day"})).lower()


def test_someone_back_from_a_missed_night_is_offered_the_rest_that_they_missed(campaign):
    campaign.do(stability.Lose(sp=4))
    campaign.set("Bram", absent=True)
    campaign.do(stability.Rest(duration="14 days"), seed=1)
    assert "14 days behind the clock, and can be rested" in str(campaign.set("Bram", absent=False))
    campaign.catch_up("Bram", seed=1)
    assert (counters(campaign, "Bram"), campaign.status().characters["Bram"].time) == ((10, 0), campaign.status().clock)
    with pytest.raises(Refused, match="not behind"):
        campaign.catch_up("Bram")


def test_a_helper_can_be_named(campaign):
    campaign.add("William", skills="Psychology 14")
    entry = campaign.do("first-aid", "Ada", fields={"skill": "Will"}, seed=1).entry
    assert campaign.amendable(entry).command.fields["skill"] == 14
