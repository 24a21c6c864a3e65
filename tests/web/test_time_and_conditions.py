"""Standing ordeals, resting up to the clock, and conditions by hand."""

import re

from tests.web.forms import Untouched
from tests.web.serving import listening, seat_of
from witsend import Campaign

ADA = f"/characters/{seat_of('Ada')}"


def conditions(campaign, name):
    return [condition.name for condition in campaign.status().characters[name].conditions]


def test_an_ordeal_is_begun_rolls_as_time_passes_and_is_ended_for_those_under_it(gm, campaign):
    assert "/ordeals/end/strain" not in gm.get("/ordeals").text
    gm.post("/event/do", data=Untouched(gm.get("/ordeals/begin/strain")).having("event") | {"who": "Ada"})
    gm.post("/wait", data={"duration": "1 day"})
    assert [bool(told.own_roll) for told in campaign.log(limit=1)[0].results] == [True, False]
    assert "/ordeals/end/strain" in gm.get("/ordeals").text
    ending = Untouched(gm.get("/ordeals/end/strain")).having("event")
    assert ending["who"] == ["Ada"]
    gm.post("/event/do", data=ending)
    assert "strain" not in conditions(campaign, "Ada")


def test_an_ordeal_that_was_begun_in_secret_is_ended_in_secret(gm, campaign):
    campaign.begin("withdrawal", "Ada", audience="player")
    assert Untouched(gm.get("/ordeals/end/withdrawal")).having("event")["audience"] == ["player"]


def test_bringing_someone_back_offers_to_rest_them_up_to_the_clock(gm, campaign):
    campaign.set("Ada", sp=3, absent=True)
    campaign.do("wait", fields={"duration": "2 weeks"})
    assert f'action="{ADA}/catch-up"' in gm.post(ADA, data={"absent": "false"}).text
    assert gm.post(f"{ADA}/catch-up").is_success
    ada = campaign.status().characters["Ada"]
    assert (ada.counters["sp"], ada.behind) == (12, 0)
    assert "catch-up" not in gm.get(ADA).text


def test_every_end_button_works_and_ends_its_own_scar(gm, campaign):
    for _ in range(2):
        campaign.set("Ada", sp=-11, lsp=0)
        campaign.do("lose", "Ada", fields={"sp": 1}, dice=[18, 3], choose={"breakdown": "disadvantage"}, seed=1)
    first, second = campaign.status().characters["Ada"].scars[:2]
    buttons = [form for form in Untouched(gm.get(ADA)).forms if "end" in form]
    gm.post(ADA, data={"end": f"{second.name}#{second.since}"})
    scars = campaign.status().characters["Ada"].scars
    assert (first in scars, second in scars) == (True, False)
    campaign.undo()
    for button in buttons:
        assert gm.post(ADA, data=button).is_success
        gm.post("/undo")


def test_a_condition_by_hand_can_carry_a_modifier(gm, campaign):
    gm.post(ADA, data={"start": "Haunted", "duration": "1h", "modifier": "\u20132"})
    campaign.do("fear", "Ada", ask=True)
    assert "Target <b>9</b>" in gm.get("/").text


def test_a_swapped_file_refreshes_the_pages_and_a_stale_undo_is_refused(gm, campaign, tmp_path):
    campaign.backup(copy := tmp_path / "elsewhere.copy")
    campaign.set("Ada", sp=5, why="Here")
    Campaign.open(copy).set("Bram", sp=5, why="On the other laptop")
    seen = re.search(r'data-revision="(\d+)"', gm.get("/undo").text)[1]
    with listening(gm, "/") as events:
        next(events)
        copy.replace(campaign.path)
        assert "On the other laptop" in next(html for kind, html in events if kind == "page")
    assert gm.post("/undo", data={"seen": seen}).status_code == 409


def test_a_page_that_a_write_overtakes_does_not_pass_for_up_to_date(gm, campaign, monkeypatch):
    read_log = Campaign.log

    def overtaken(*arguments, **options):
        reports = read_log(*arguments, **options)
        campaign.set("Bram", sp=5, why="Not in this log")
        return reports

    with monkeypatch.context() as patch:
        patch.setattr(Campaign, "log", overtaken)
        page = gm.get("/log").text
    assert "Not in this log" not in page
    seen = re.search(r'data-revision="(\d+)"', page)[1]
    assert gm.post("/undo", data={"seen": seen}).status_code == 409
