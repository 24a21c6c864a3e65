import pytest
from hypothesis import settings

from witsend import Campaign

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "nightfall.witsend", "stability")
    campaign.add("Ada", iq=12, will=11)
    campaign.add("Bram", iq=10)
    return campaign
