import multiprocessing
import threading

import pytest

from witsend.adventure.model import PartyTest
from witsend.core.fields import fields_of
from witsend.planning import forecast, read_scenario
from witsend.planning.adventures.dials import Dial
from witsend.planning.adventures.page_tasks import ForecastTask, TuneTask
from witsend.planning.worker import Worker
from witsend.rules.stability import Fear

PARTY = {"rules": "stability", "party": [{"name": "Ada"}]}
SHORT = read_scenario(PARTY | {"steps": [{"do": "fear", "modifier": -9}]})
LONG = read_scenario(
    PARTY
    | {"party": [{"name": f"No. {iq}", "iq": iq} for iq in range(12, 17)]}
    | {"steps": [{"repeat": 5000, "steps": [{"do": "fear", "modifier": -3}, {"do": "rest", "duration": "2 days"}]}]}
)


class SlowToSharpen(ForecastTask, frozen=True):
    def results(self, progress, workings):
        return ForecastTask(LONG).results(progress, workings)


@pytest.fixture
def worker():
    worker, news = Worker(), threading.Semaphore(0)

    def wait_until(condition):
        while not condition():
            assert news.acquire(timeout=60)

    with worker.open(news.release):
        yield worker, wait_until


def test_an_estimate_comes_first_and_a_superseded_job_is_cancelled(worker):
    worker, wait_until = worker
    long = worker.order("plan", SlowToSharpen(SHORT))
    wait_until(lambda: long.results and long.progress)
    assert long.results["outlook"].is_estimate
    assert long.results["outlook"].anyone == pytest.approx(forecast(SHORT).party.anyone, abs=0.15)

    short = worker.order("plan", ForecastTask(SHORT, odds_only=True))
    dial = Dial(fields_of(Fear)["modifier"], "Fear", "")
    refused = worker.order("tune", TuneTask(SHORT, dial, "many", PartyTest("shock"), 0.25))
    wait_until(lambda: short.finished and refused.finished)
    assert (long.finished, short.results["outlook"].is_estimate) == (False, False)
    assert short.results["outlook"].anyone == pytest.approx(forecast(SHORT).party.anyone)
    assert "not a whole number" in refused.refusal
    assert worker.order("plan", ForecastTask(SHORT, odds_only=True)) is short
    assert worker.order("plan", ForecastTask(LONG)).earlier == short.results


def test_the_worker_outlives_its_processes(worker):
    (worker, wait_until), others = worker, set(multiprocessing.active_children())
    long = worker.order("plan", ForecastTask(LONG))
    wait_until(lambda: long.progress)
    for process in set(multiprocessing.active_children()) - others:
        process.kill()
    wait_until(lambda: long.finished)
    assert "stopped before it was done" in long.refusal
    short = worker.order("plan", ForecastTask(SHORT, odds_only=True))
    wait_until(lambda: short.finished)
    assert list(short.results) == ["outlook", "findings"]
