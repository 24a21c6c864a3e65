import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from msgspec import structs

from witsend import SCREEN, Campaign, Refused
from witsend.store import CampaignFile
from witsend.table import exports
from witsend.table.exports.recaps.chronicle import chronicle_for
from witsend.table.log.history import newest_first


def recap(campaign, **how):
    return exports.recap(campaign, **how).content.decode()


@pytest.fixture
def played(campaign):
    campaign.configure(players_see="numbers")
    campaign.start_night("The ferry")
    campaign.narrate("The bell rang *twice*.")
    campaign.do("fear", title="The cellar", ask=True, note="It is her brother")
    for name, roll in (("Ada", 14), ("Bram", 13)):
        campaign.answer(name, dice=roll)
    campaign.do("wait", fields={"duration": "1m"})
    campaign.do("battle")
    campaign.undo()
    campaign.start_night("The nave")
    campaign.do("lose", "Ada", fields={"sp": 1}, title="The font")
    campaign.do("lose", "Bram", fields={"sp": 3}, title="The mirror", audience="gm")
    return campaign


def test_each_night_is_a_chapter_and_each_event_is_told_once(played):
    assert [line for line in recap(played).splitlines() if line and not line.startswith("*2")] == [
        "# nightfall: the story so far",
        "With Ada and Bram",
        "## Night 1: The ferry",
        r"The bell rang \*twice\*.",
        "### The cellar",
        "- **Ada and Bram**: SP -1",
        "## Night 2: The nave",
        "### The font",
        "- **Ada**: SP -1",
        "## What became of them",
        "- **Ada**: steady; SP 12 to 10, LSP 0",
        "- **Bram**: steady; SP 10 to 9, LSP 0",
    ]


@pytest.mark.parametrize("html", [False, True])
def test_the_last_night_is_the_last_chapter(played, html):
    text = recap(played, last_night=True, html=html)
    assert [title for title in ("ferry", "cellar", "nave", "font", "mirror") if title in text] == ["nave", "font"]
    assert "SP 11 to 10" in text


def test_a_scar_comes_with_its_name_and_its_cause(campaign):
    campaign.start_night()
    for seed in range(40):
        campaign.set("Ada", sp=-11, lsp=0)
        campaign.do("lose", "Ada", fields={"sp": 2}, title=f"Door {seed}", seed=seed, choose={"breakdown": "lsp"})
        if campaign.status().characters["Ada"].scars:
            break
    campaign.set("Ada", call={"scar": "Fear of doors"})
    assert f"Scar: Fear of doors (from Door {seed}, night 1)" in recap(campaign)


def test_without_game_nights_a_long_pause_starts_a_chapter(campaign):
    for title in ("Cellar", "Attic", "Crypt"):
        campaign.do("battle", title=title)
    dusk = datetime(2026, 10, 30, 22, tzinfo=UTC)
    with CampaignFile(campaign.path).reading() as transaction:
        log = [
            structs.replace(past, entry=structs.replace(past.entry, at=(dusk + timedelta(hours=hours)).isoformat()))
            for past, hours in zip(newest_first(transaction), (27, 24, 0), strict=False)
        ]
    chapters = chronicle_for(SCREEN, campaign.state(), log, last_night=False).chapters
    assert [[passage.title for passage in one.passages] for one in chapters] == [["Cellar"], ["Attic", "Crypt"]]


@pytest.mark.parametrize("export", [exports.recap, exports.log, exports.party_sheet])
def test_a_campaign_of_the_first_format_can_be_exported(export, tmp_path):
    released = Path(__file__).parents[1] / "formats_released" / "1-stability.witsend"
    assert b"Ada" in export(Campaign.open(shutil.copy(released, tmp_path))).content


def test_a_player_can_fetch_the_tables_recap_but_not_anothers(played):
    assert recap(played.used_by(SCREEN)) == recap(played)
    with pytest.raises(Refused):
        recap(played.used_by(SCREEN), player="Ada")
