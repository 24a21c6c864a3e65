"""An adventure that cannot be exact is known for one early, and one that can is not mistaken for it."""

from pathlib import Path

import pytest

from witsend.odds import progress
from witsend.planning import Cancelled, forecast, tune, what_matters

ADVENTURES = Path(__file__).parents[2] / "benchmarks" / "adventures"
BORDERLINE = Path(__file__).parents[1] / "cases" / "borderline"


def first_method(name, monkeypatch):
    """That with which the work gets a third of the way, after any probe."""
    monkeypatch.setattr(progress, "REPORT_INTERVAL", 0)
    heard = []

    def stop_once_under_way(news):
        heard.append(news.method)
        if news.method == "simulated" or news.done > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        forecast(ADVENTURES / f"{name}.yaml", progress=stop_once_under_way)
    return heard[-1]


@pytest.mark.parametrize(
    ("name", "method"),
    [
        ("stability-arc", "exact"),
        ("demonlord-arc", "simulated"),
        ("demonlord-delve", "simulated"),
        ("bonds-operation-projecting", "simulated"),
        ("demonlord-arc-stopping", "exact"),
        ("bonds-operation", "exact"),
    ],
)
def test_the_method_is_settled_early(name, method, monkeypatch):
    assert first_method(name, monkeypatch) == method


def test_states_that_grow_fast_near_the_end_stay_exact():
    checks = [{"do": "check", "loss": loss, "source": "violence"} for loss in ("0/1d4", "1/1d6", "1d4/1d10", "1/1d8")]
    party = [{"name": "Ada", "pow": 12, "cha": 10, "bonds": "Sister, Partner"}]
    assert forecast({"rules": "bonds", "party": party, "steps": [*checks, {"do": "sleep"}]}).method == "exact"


def test_a_long_tail_of_madnesses_in_the_last_steps_stays_exact():
    assert forecast(BORDERLINE / "late-madnesses.yaml").method == "exact"


def test_what_matters_in_a_story_of_many_ways_and_few_states_is_exact():
    assert what_matters(BORDERLINE / "seven-chances.yaml", "long_term").risks.runs is None


def test_a_tune_with_many_states_where_its_halves_meet_is_exact():
    tuned = tune(BORDERLINE / "long-therapy.yaml", vary="modifier", values="-6..3", target="scarred=25%")
    assert tuned.risks.runs is None
