"""The web table and its planning page, at each limit and just past it."""

import json
import os
import time

import pytest

from tests.formats.making import gcs_sheet
from tests.web.serving import home
from witsend.adventure.model import MAX_DEPTH, as_written
from witsend.core.limits import MAX_FILE_BYTES
from witsend.planning.scenario.model import MAX_STEPS
from witsend.table.commands.adventures import MAX_WRITTEN_STEPS
from witsend.table.safety_pause import LAPSES_AFTER_SECONDS
from witsend.web.framework import routing
from witsend.web.pages.play import events

pytestmark = pytest.mark.usefixtures("memory_cap")
FEAR = {"do": "fear"}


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


def load(gm, steps):
    return gm.post("/load-plan", files={"files": ("a.yaml", json.dumps({"steps": steps}))})


def plan_of_steps(gm, count):
    return load(gm, [FEAR] * count)


def plan_of_repeats(gm, count):
    return load(gm, [FEAR, FEAR | {"repeat": count - 1}])


def plan_of_depth(gm, depth):
    steps = [FEAR | {"for": {"Ada": {"dark": True}}}]
    for _ in range(depth):
        steps = [{"steps": steps}]
    return load(gm, steps)


@pytest.mark.parametrize(
    ("send", "most", "complaint"),
    [
        (form_of_size, routing.MAX_FORM_BYTES, "at most 1 MB"),
        (form_of_fields, routing._MOST_FIELDS, "Too many fields"),
        (upload_of_size, routing.MAX_UPLOAD_BYTES, "at most 100 MB"),
        (upload_of_files, routing._MOST_FILES, "Too many files"),
        (plan_of_steps, MAX_WRITTEN_STEPS, "at most 300 written steps"),
        (plan_of_repeats, MAX_STEPS, "at most 10,000 steps"),
        (plan_of_depth, MAX_DEPTH, "at most 20 deep"),
    ],
)
def test_the_most_is_taken_and_one_more_changes_nothing(gm, campaign, send, most, complaint):
    revision, refused = campaign.last_entry(), send(gm, most + 1)
    assert complaint in refused.text
    assert (refused.is_client_error, campaign.last_entry()) == (True, revision)
    assert (send(gm, most).is_success, campaign.last_entry()) == (True, revision + 1)


@pytest.mark.parametrize(("send", "most"), [(plan_of_steps, MAX_WRITTEN_STEPS), (plan_of_depth, MAX_DEPTH)])
def test_a_full_adventure_takes_no_other_group_and_can_be_saved_and_loaded(gm, campaign, send, most):
    address = send(gm, most).headers["Location"]
    (full,) = campaign.state().adventures.values()
    innermost = [step.key for step in as_written(full.steps) if step.is_group][-1:]
    assert "at most" in gm.post(f"{address}/steps", data={"group": innermost}).text
    assert list(campaign.state().adventures.values()) == [full]
    assert gm.post("/load-plan", files={"files": ("a.yaml", gm.get(f"{address}/scenario.yaml").content)}).is_success


def test_an_adventure_that_is_edited_past_a_scenarios_limit_says_so(gm):
    address = plan_of_repeats(gm, MAX_STEPS).headers["Location"]
    gm.post(f"{address}/steps", data={"event": "fear", "who": "Ada"})
    assert all("at most 10,000 steps" in gm.get(page).text for page in (address, f"{address}/play"))


def test_the_odds_stay_when_what_matters_most_is_refused(gm, table, campaign):
    address = plan_of_steps(gm, 1).headers["Location"]
    gm.get(address)
    job = table.site.worker.job((*campaign.state().adventures, "plan"))
    while not job.finished:
        time.sleep(0.05)
    # A real refusal comes only after a long simulation.
    job.results, job.refusal = {"outlook": job.results["outlook"]}, "Pick a milder milestone."
    page = gm.get(address).text
    assert ('class="tiles"' in page, page.count(job.refusal), "<progress" in page) == (True, 1, False)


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
