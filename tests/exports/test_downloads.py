import csv
import io

import pytest
from markdown_it import MarkdownIt

from witsend.core.errors import Refused
from witsend.table import SCREEN, Campaign, exports

AWKWARD = "=1+1 <b>*Zoë*</b> [a](http://b.c) &amp;"


def played(folder, *, secret=False, players_see="numbers"):
    folder.mkdir(exist_ok=True)
    campaign = Campaign.create(folder / "night.witsend", "stability", options={"players_see": players_see})
    campaign.add("Ada", iq=12, traits="Greed (9)")
    campaign.add(AWKWARD)
    campaign.do("lose", "Ada", fields={"sp": 2}, note="@GM;=only")
    campaign.do("lose", AWKWARD, fields={"sp": 1})
    campaign.do("battle", "Ada", audience="player")
    if secret:
        campaign.add("The Butler", npc=True)
        campaign.do("lose", "Ada", fields={"sp": 4}, audience="gm")
    return campaign


def test_the_log_has_numbers_as_numbers_and_no_formulas(tmp_path):
    campaign = played(tmp_path)
    campaign.set("Ada", sp=-3)
    rows = list(csv.DictReader(io.StringIO(exports.log(campaign).content.decode("utf-8-sig"))))
    assert [(row["character"], row["sp"]) for row in rows[3:]] == [
        ("Ada", "10"),
        (f"'{AWKWARD}", "9"),
        ("Ada", "9"),
        ("Ada", "-3"),
    ]
    assert rows[3]["note"] == "'@GM;'=only"


@pytest.mark.parametrize("players_see", ["numbers", "bands", "nothing"])
@pytest.mark.parametrize(
    "export",
    [exports.recap, lambda one: exports.recap(one, "Ada"), lambda one: exports.party_sheet(one, for_players=True)],
    ids=["recap", "a player's recap", "party sheet"],
)
def test_a_secret_changes_nothing_that_players_get(tmp_path, export, players_see):
    without, kept = (
        export(played(tmp_path / str(secret), secret=secret, players_see=players_see)) for secret in (0, 1)
    )
    assert without == kept
    assert b"Ada" in kept.content
    assert b"only" not in kept.content


def test_a_players_recap_adds_their_private_events(tmp_path):
    campaign = played(tmp_path)
    assert [b"Battle" in exports.recap(campaign, player).content for player in (None, AWKWARD, "ada")] == [0, 0, 1]


def test_users_text_stays_text(tmp_path):
    campaign = played(tmp_path)
    shown = "=1+1 &lt;b&gt;*Zoë*&lt;/b&gt; [a](http://b.c) &amp;amp;"
    assert f"<strong>{shown}</strong>" in MarkdownIt().render(exports.recap(campaign).content.decode())
    assert f"<h3>{shown}</h3>" in exports.recap(campaign, html=True).content.decode()
    assert f"<h2>{shown} " in exports.party_sheet(campaign).content.decode()


def test_the_party_sheet_rings_the_present_value(tmp_path):
    page = exports.party_sheet(played(tmp_path, secret=True)).content.decode()
    assert '<li>3</li><li class="now">4</li><li>5</li>' in page
    assert "IQ 12" in page
    assert "Greed (9)" in page


@pytest.mark.parametrize(
    "export",
    [exports.campaign_json, lambda one: exports.recap(one, "Ada"), lambda one: exports.gcs_copy(one, "Ada", "a", b"")],
)
def test_only_the_gm_gets_what_may_hold_secrets(tmp_path, export):
    with pytest.raises(Refused):
        export(played(tmp_path).used_by(SCREEN))
