"""The GM's pages and forms, over plain HTTP."""

import json
import re
from html import unescape

import pytest

from tests.formats.making import gcs_sheet
from tests.web.forms import Untouched
from tests.web.serving import GM, home, listening, seat_of
from witsend import Campaign
from witsend.core.fields import fields_of
from witsend.core.names import public_name
from witsend.rules import PACKAGES
from witsend.table.demo import create_demo

ADA = f"/characters/{seat_of('Ada')}"


@pytest.mark.parametrize("rules", PACKAGES)
def test_every_event_has_a_form_with_all_of_its_fields(serve, tmp_path, rules):
    campaign = create_demo(tmp_path / "demo.witsend", rules)
    gm = serve(campaign).client(GM)
    for event in campaign.rules.events:
        query = {"event": public_name(event), "who": "Ada"}
        html, own = gm.get("/event", params=query).text, gm.get("/event/adjustment", params=query).text
        assert all(f'name="f.{name}"' in html and f'.{name}"' in own for name in fields_of(event))


@pytest.mark.parametrize("rules", PACKAGES)
def test_a_horror_does_the_same_on_the_page_as_in_the_library(serve, tmp_path, rules):
    on_page, in_library = (create_demo(tmp_path / f"{name}.witsend", rules) for name in ("one", "other"))
    gm = serve(on_page).client(GM)
    for horror in on_page.status().horrors:
        form = Untouched(gm.get("/event", params={"event": horror})).having("event") | {"seed": "5"}
        assert "%" in gm.post("/event/odds", data=form).text
        assert gm.post("/event/do", data=form).status_code == 200
        assert str(on_page.log(limit=1)[0]) == str(in_library.do(horror, seed=5)).replace(
            f"#{in_library.last_entry()} ", f"#{on_page.last_entry()} ", 1
        )
        entry = on_page.last_entry()
        unchanged = gm.post(f"/entries/{entry}", data=Untouched(gm.get(f"/entries/{entry}")).having("seed"))
        assert "would change nothing" in unchanged.text
        on_page.undo(), in_library.undo()


@pytest.mark.parametrize("rules", PACKAGES)
def test_saving_untouched_forms_changes_no_value(serve, tmp_path, rules):
    campaign = create_demo(tmp_path / "demo.witsend", rules)
    campaign.configure(ruled_out="spiders, self-harm")
    gm, before = serve(campaign).client(GM), campaign.state()
    assert gm.post("/campaign", data=Untouched(gm.get("/campaign")).having("f.players_see")).status_code == 200
    for name in before.characters:
        path = f"/characters/{seat_of(name)}"
        for form in Untouched(gm.get(path)).forms:
            if any(key.startswith("f.") for key in form):
                assert "Nothing" in gm.post(path, data=form).text
    assert campaign.state() == before


def test_a_saved_value_can_be_changed_or_taken_away_for_once(gm, campaign):
    gm.post("/event/do", data={"event": "Ghoul pack", "who": "Ada", "f.count": "", "f.dark": ["false", "true"]})
    assert campaign.log(limit=1)[0].details == "fear, dark"
    assert campaign.status().horrors["Ghoul pack"].fields == {"count": 6}


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"who": []}, "Tick who"),
        ({"f.modifier": "lots"}, "not a whole number"),
        ({"seed": "-1"}, "not a whole number"),
        ({"audience": "nobody"}, "Choose from: table, player, gm"),
        ({"event": "picnic"}, "no event or saved horror 'picnic'"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(gm, campaign, form, message):
    before = campaign.last_entry()
    response = gm.post("/event/do", data={"event": "fear", "who": "Ada"} | form)
    assert (response.status_code, campaign.last_entry()) == (422, before)
    assert message in response.text


def test_a_repeated_request_applies_once(gm, campaign):
    before = campaign.last_entry()
    first, again = (gm.post("/event/do", data={"event": "fear", "who": "Ada", "request": "1"}) for _ in range(2))
    assert (first.text, campaign.last_entry()) == (again.text, before + 1)


@pytest.mark.parametrize(
    ("path", "form"),
    [
        (ADA, {"f.sp": "12"}),
        ("/undo", {}),
        ("/campaign", {"f.players_see": "bands"}),
        ("/entries/2", {"strike": "true"}),
    ],
)
def test_a_stale_page_cannot_put_an_old_value_back(gm, campaign, path, form):
    seen = campaign.revision()
    campaign.set("Ada", sp=5)
    before = campaign.dump()
    assert gm.post(path, data=form | {"seen": seen}).status_code == 409
    assert campaign.dump() == before


def test_overrides_conditions_scars_marks_and_secrets(gm, campaign):
    campaign.set("Ada", sp=-11)
    campaign.do("lose", "Ada", fields={"sp": 1}, dice=[18, 3], choose={"breakdown": "disadvantage"}, seed=1)
    scar = campaign.status().characters["Ada"].scars[0].name
    for form in (
        {"scar": scar, "called": "Fears cellars"},
        {"f.sp": "4", "f.lsp": "0", "audience": "gm"},
        {"start": "Haunted", "duration": "1h"},
        {"absent": "true"},
        {"f.will": "", "f.iq": "14"},
    ):
        assert gm.post(ADA, data=form).status_code == 200
    ada = campaign.status().characters["Ada"]
    # SP is 4 and the 2 that came with IQ, since an edit keeps the points lost.
    assert (ada.counters["sp"], ada.absent, ada.sheet["will"], ada.scars[0].called) == (6, True, 14, "Fears cellars")
    assert "A secret is being kept" in gm.get(ADA).text
    gm.post(ADA, data={"reveal": "true", "end": "Haunted"})
    ada = campaign.status().characters["Ada"]
    assert not ada.believed
    assert "Haunted" not in [condition.name for condition in ada.conditions]


def test_removing_a_character_revokes_their_link(gm, table, campaign):
    ada = table.client("Ada")
    assert gm.post(f"{ADA}/remove").headers["location"] == "/"
    campaign.add("Ada")
    assert ada.get(home("Ada")).status_code == 403


def test_the_chart_follows_the_history(gm, campaign):
    before = gm.get(f"{ADA}/history.svg")
    campaign.set("Ada", sp=3)
    assert before.headers["content-type"] == "image/svg+xml"
    assert f"#{campaign.last_entry()}" in gm.get(f"{ADA}/history.svg").text
    campaign.undo()
    assert gm.get(f"{ADA}/history.svg").text.count("<path") == before.text.count("<path")


def test_a_write_by_another_program_reaches_a_stream(gm, campaign):
    with listening(gm, "/log?who=Bram") as events:
        next(events)
        campaign.set("Bram", sp=5, why="The amulet")
        assert "The amulet" in next(events)[1]


def test_a_missing_file_is_explained_to_the_gm_alone_and_may_come_back(gm, table, campaign):
    ada, away = table.client("Ada"), campaign.path.rename(campaign.path.with_suffix(".away"))
    page = gm.get("/", headers={"Accept": "text/html"}).text
    assert ("nightfall" in page, "<code>" in page, 'href="/backups"' in page) == (True, False, True)
    assert gm.get("/backups").is_success
    refusal = ada.get(home("Ada"))
    assert (refusal.status_code, "nightfall" in refusal.text) == (503, False)
    away.rename(campaign.path)
    assert ada.get(home("Ada")).status_code == 200


def test_a_damaged_campaign_is_not_opened_in_place_of_a_sound_one(gm, table, campaign):
    campaign.path.with_stem("torn").write_bytes(campaign.path.read_bytes()[:5000])
    assert "torn.witsend is damaged" in gm.post("/start/open", data={"name": "torn"}).text
    assert "Bram" in gm.get("/").text


def test_names_in_a_rule_are_set_as_code(gm):
    assert "<code>sp</code>" in gm.get("/rule?topic=S1").text


def test_files_come_in_all_or_none(gm, campaign):
    party, broken = ("files", ("party.csv", b"name,iq\nCleo,13\n")), ("files", ("broken.gcs", b"{"))
    assert "broken.gcs" in gm.post("/import", files=[party, broken]).text
    assert "Cleo" not in campaign.status().characters
    assert "Cleo" in gm.post("/import", files=[party]).text


def test_downloads(gm, campaign):
    campaign.set("Ada", sp=7, why="In the crypt", audience="gm")
    texts = {kind: gm.get(f"/download/{kind}").text for kind in ("json", "log", "recap", "sheet", "horrors")}
    assert [kind for kind, text in texts.items() if "In the crypt" in text] == ["json", "log"]
    assert "Ghoul pack: {do: fear, count: 6}" in texts["horrors"]
    copy = gm.post("/gcs", data={"who": "Ada"}, files={"files": ("ada.gcs", json.dumps(gcs_sheet()).encode())})
    assert copy.headers["content-disposition"] == "attachment; filename*=UTF-8''ada-stability.gcs"


def test_a_roll_table_goes_out_and_comes_back(serve, tmp_path):
    campaign = Campaign.create(tmp_path / "pit.witsend", "demonlord")
    gm = serve(campaign).client(GM)
    gm.post("/import", files={"files": ("mine.yaml", gm.get("/download/table?table=short_term").content)})
    assert campaign.status().tables == ("short_term",)
    gm.post("/forget-table", data={"table": "short_term"})
    assert campaign.status().tables == ()


@pytest.mark.parametrize("kind", ["backup", "json"])
def test_a_download_is_restored_as_another_campaign(gm, table, campaign, kind):
    saved = gm.get(f"/download/{kind}").content
    gm.post("/start/restore", data={"name": "again"}, files={"files": ("saved", saved)})
    assert (table.site.campaign.path.name, table.site.campaign.dump()) == (
        "again.witsend",
        campaign.dump(),
    )
    assert "sound" in gm.post("/check").text


def test_what_cannot_be_restored_is_called_by_its_own_name(gm, campaign):
    for content in (b"Notes", campaign.path.read_bytes()[:5000]):
        assert gm.post("/start/restore", files={"files": ("old.witsend", content)}).text.startswith("old.witsend is ")


def test_a_players_link_does_not_follow_into_another_campaign(gm, table):
    ada = table.client("Ada")
    gm.post("/start/demo", data={"rules": "cypher"})
    refusal = ada.get(home("Ada"))
    assert (refusal.status_code, "has not opened your campaign" in refusal.text) == (503, True)
    gm.post("/start/open", data={"name": "nightfall"})
    assert ada.get(home("Ada")).status_code == 200


@pytest.mark.parametrize("name", ["../outside", "C:\\outside", ".hidden", " ", "nightfall", "x" * 101, "語" * 100])
def test_a_new_campaign_stays_in_its_folder_and_replaces_nothing(gm, table, campaign, name):
    before = campaign.dump()
    assert gm.post("/start", data={"name": name, "rules": "cypher"}).is_error
    assert [path.name for path in table.folder.glob("*.witsend")] == ["nightfall.witsend"]
    assert table.site.campaign.dump() == before


@pytest.mark.parametrize("rules", ["stability", "demonlord"])
@pytest.mark.parametrize("played", [False, True], ids=["new", "played"])
def test_no_link_or_panel_that_a_page_offers_is_refused(serve, tmp_path, rules, played):
    campaign = (create_demo if played else Campaign.create)(tmp_path / "pit.witsend", rules)
    if played:
        campaign.do(next(iter(campaign.status().horrors)), seed=1)
    gm, tried = serve(campaign).client(GM), set()
    for page in ("/", "/log", "/campaign", "/players", "/events", *([ADA] if played else [])):
        offered = re.findall(r'(?:href|data-panel)="(/(?!static|join)[^"#]*)[^"]*"(?! disabled)', gm.get(page).text)
        for address in set(map(unescape, offered)) - tried:
            tried.add(address)
            response = gm.get(address)
            assert not response.is_error, (address, response.text)
