"""The web table at each limit and just past it."""

import json
import os
import time

import pytest

from tests.formats.making import gcs_sheet
from tests.web.serving import home
from witsend.core.limits import MAX_FILE_BYTES
from witsend.table.safety_pause import LAPSES_AFTER_SECONDS
from witsend.web.framework import routing
from witsend.web.pages.play import events

pytestmark = pytest.mark.usefixtures("memory_cap")


def form_of_size(gm, size):
    return gm.post("/wait", data={"duration": "1h", "pad": "x" * (size - len("duration=1h&pad="))})


def form_of_fields(gm, count):
    return gm.post("/event/do", data={"event": "fear", "who": ["Ada"] * (count - 1)})


def upload_of_size(gm, size):
    def sheets(padding):
        for number, length in enumerate([1_000 + padding, *[MAX_FILE_BYTES] * 4]):
            yield "files", ("a.gcs", json.dumps(gcs_sheet(profile={"name": f"No. {number}"})).ljust(length))

    unpadded = int(gm.build_request("POST", "/import", files=list(sheets(0))).headers["Content-Length"])
    return gm.post("/import", files=list(sheets(size - unpadded)))


def upload_of_files(gm, count):
    names = ["Ada", "Bram", *(f"No. {number}" for number in range(2, count))]
    return gm.post("/import", files=[("files", ("a.csv", f"name,iq\n{name},13")) for name in names])


@pytest.mark.parametrize(
    ("send", "most", "complaint"),
    [
        (form_of_size, routing.MAX_FORM_BYTES, "at most 1 MB"),
        (form_of_fields, routing._MOST_FIELDS, "Too many fields"),
        (upload_of_size, routing.MAX_UPLOAD_BYTES, "at most 100 MB"),
        (upload_of_files, routing._MOST_FILES, "Too many files"),
    ],
)
def test_the_most_is_taken_and_one_more_changes_nothing(gm, campaign, send, most, complaint):
    revision, refused = campaign.last_entry(), send(gm, most + 1)
    assert complaint in refused.text
    assert (refused.is_client_error, campaign.last_entry()) == (True, revision)
    assert (send(gm, most).is_success, campaign.last_entry()) == (True, revision + 1)


@pytest.mark.parametrize(("characters", "offered"), [(2, 200), (21, 1_995)])
def test_the_form_for_amending_a_long_event_stays_small(gm, campaign, characters, offered):
    upload_of_files(gm, characters)
    entry = campaign.do("isolation", fields={"duration": "101 days"}, choose={"breakdown": "lsp"}, seed=1).entry
    assert gm.get(f"/entries/{entry}").text.count('name="roll.') == offered


def test_odds_that_take_too_long_are_given_up(gm, monkeypatch):
    monkeypatch.setattr(events, "_SECONDS_FOR_ODDS", 0)
    form = {"event": "isolation", "who": "Ada", "f.duration": "50 years"}
    assert "take too long" in gm.post("/event/odds", data=form).text


@pytest.mark.parametrize(("age", "shown"), [(LAPSES_AFTER_SECONDS - 60, True), (LAPSES_AFTER_SECONDS + 1, False)])
def test_a_pause_lapses(gm, table, age, shown):
    table.client("Ada").post(f"{home('Ada')}/pause")
    os.utime(*(table.site.config / "pauses").iterdir(), (time.time() - age,) * 2)
    assert ("Carry on" in gm.get("/").text) == shown
