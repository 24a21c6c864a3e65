import pytest

from witsend import Campaign


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "nightfall.witsend", "stability")
    campaign.add("Ada", iq=12, will=11)
    campaign.add("Bram", iq=10)
    return campaign
