import multiprocessing
import threading

import pytest

from witsend.planning import forecast, read_scenario
from witsend.planning.adventures.page_jobs import Foresee, Tune
from witsend.planning.worker import Worker

PARTY = {"rules": "stability", "party": [{"name": "Ada"}]}
SHORT = read_scenario(PARTY | {"steps": [{"do": "fear", "modifier": -9}]})
ENDLESS = read_scenario(
    PARTY
    | {"party": [{"name": f"No. {iq}", "iq": iq} for iq in range(12, 17)]}
    | {"steps": [{"repeat": 5000, "steps": [{"do": "fear", "modifier": -3}, {"do": "rest", "duration": "2 days"}]}]}
)


@pytest.fixture
def worker():
    shop, news = Worker(), threading.Semaphore(0)

    def wait_until(condition):
        while not condition():
            assert news.acquire(timeout=60)

    with shop.open(news.release):
        yield shop, wait_until


def test_a_superseded_forecast_is_cancelled_and_an_equal_one_is_not_done_again(worker):
    shop, wait_until = worker
    long = shop.order("plan", Foresee(ENDLESS, ["a", "b"]))
    wait_until(lambda: long.progress)
    short = shop.order("plan", Foresee(SHORT, ["a"], odds_only=True))
    refused = shop.order("tune", Tune(SHORT, 0, "modifier", "many", ("shock", "25%")))
    wait_until(lambda: short.finished and refused.finished)
    assert (long.results, long.finished) == ({}, False)
    assert short.results["outlook"].anyone == pytest.approx(forecast(SHORT).party.anyone)
    assert "not a whole number" in refused.refusal
    assert shop.order("plan", Foresee(SHORT, ["a"], odds_only=True)) is short
    assert shop.order("plan", Foresee(ENDLESS, ["a", "b"])).latest == short.results


def test_the_worker_outlives_its_process(worker):
    (shop, wait_until), others = worker, set(multiprocessing.active_children())
    long = shop.order("plan", Foresee(ENDLESS, ["a", "b"]))
    wait_until(lambda: long.progress)
    (process,) = set(multiprocessing.active_children()) - others
    process.kill()
    wait_until(lambda: long.finished)
    assert "stopped before it was done" in long.refusal
    short = shop.order("plan", Foresee(SHORT, ["a"], odds_only=True))
    wait_until(lambda: short.finished)
    assert list(short.results) == ["outlook"]
