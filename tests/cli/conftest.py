import pytest

from tests.terminal import Terminal
from witsend import Campaign


@pytest.fixture
def terminal(tmp_path):
    return Terminal(tmp_path)


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "nightfall.witsend", "stability")
    campaign.add("Ada", iq=12, will=11)
    campaign.add("Bram", iq=10)
    return campaign
