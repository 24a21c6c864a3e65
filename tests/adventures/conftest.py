import pytest

from witsend import Campaign


@pytest.fixture
def party(tmp_path):
    campaign = Campaign.create(tmp_path / "party.witsend", "stability", {"players_see": "numbers"})
    for name, iq in {"Ada": 12, "Bram": 10, "Cleo": 11}.items():
        campaign.add(name, iq=iq)
    campaign.save_horror("Ghouls", "fear", {"count": 6, "looks": "alien"})
    return campaign
