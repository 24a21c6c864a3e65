import gc
from pathlib import Path

import numpy as np
import pytest

from tests.odds.oracle import furthest_apart
from tests.subject import Subject as Character
from witsend.odds import progress
from witsend.odds.character import exact_odds
from witsend.odds.markov import chain as chains
from witsend.odds.markov import edges
from witsend.odds.markov.chain import Chain
from witsend.odds.methods import exact
from witsend.odds.methods.distribution import Distribution
from witsend.odds.methods.exact import advance
from witsend.odds.oracle import disagreements
from witsend.odds.subject import Subject
from witsend.planning import Cancelled, Workings, forecast
from witsend.rules.stability.points.losing import Blow

NIGHTS = Path(__file__).parents[1] / "cases" / "forecast" / "speed-3-nights.yaml"


NIGHT = [("fear", {"modifier": -4}), ("battle", {"injured": True}), ("rest", {"duration": "50h"})]


def chain_of_ada():
    ada = Character("stability", iq=8, will=10)
    return ada, Workings().chain(Subject(ada.rules, ada.setting, {}))


def alone(*steps, **sheet):
    scenario = {"rules": "stability", "party": [{"name": "Ada", "iq": 12} | sheet], "steps": list(steps)}
    return forecast(scenario).characters["Ada"]


@pytest.fixture
def blows(monkeypatch):
    """Every time that the rule for a blow is run."""
    runs, run = [], Blow.run
    monkeypatch.setattr(Blow, "run", lambda *arguments: runs.append(arguments[0]) or run(*arguments))
    return runs


@pytest.mark.parametrize("tolerance", [1e-2, 1e-6, 1e-9])
def test_the_error_bound_is_all_that_was_dropped(tolerance):
    ada, chain = chain_of_ada()
    night = [ada.rules.event(name, fields).chain() for name, fields in NIGHT]
    odds = exact_odds(chain, ada.mind, night * 4, tolerance)
    assert 0 < odds.error_bound <= tolerance
    assert sum(odds.final["sp"].values()) + odds.error_bound == pytest.approx(1, abs=1e-13)


def test_going_backwards_gives_what_going_forwards_does():
    ada, chain = chain_of_ada()
    now, passes = Distribution.certain(chain.key_of(ada.mind)), []
    for name, fields in NIGHT * 3:
        passes.append(advance(chain, now, ada.rules.event(name, fields).chain(), 0.0))
        now = passes[-1].distribution
    figures = np.column_stack([chain.reached("scarred", now.keys), chain.counter("lsp", now.keys)]).astype(float)
    values = Distribution(now.keys, figures)
    for advanced in reversed(passes):
        values = advanced.pull_back(values, np.zeros(2, np.int64))
    assert values.chances[0, 0] > 1e-4
    assert values.chances[0] == pytest.approx(now.chances[:, 0] @ figures, rel=1e-12)


def test_forgetting_edges_and_matrices_changes_no_figure(monkeypatch):
    expected = forecast(NIGHTS).party.anyone
    monkeypatch.setattr(edges, "EDGE_BUDGET", 0)
    monkeypatch.setattr(chains, "MATRIX_BUDGET", 0)
    assert furthest_apart(forecast(NIGHTS).party.anyone, expected) < 1e-6


def test_a_long_event_equals_its_days_one_by_one():
    whole = alone({"do": "strain", "duration": "30 days"}, {"do": "rest", "duration": "12 days"})
    by_day = alone({"do": "strain", "duration": "24h", "repeat": 30}, {"do": "rest", "duration": "24h", "repeat": 12})
    assert furthest_apart(whole.final["lsp"], by_day.final["lsp"]) < 2e-6
    assert furthest_apart(whole.ever, by_day.ever) < 2e-6


def test_a_century_stops_costing_anything_once_nothing_can_change(monkeypatch):
    monkeypatch.setattr(progress, "REPORT_INTERVAL", 0)
    rounds, steps = [], [{"do": "strain", "duration": "100 years"}]
    result = forecast(
        {"rules": "stability", "party": [{"name": "Ada", "iq": 4}], "steps": steps}, progress=rounds.append
    )
    assert result.anyone("lost") == pytest.approx(1, abs=1e-6)
    assert len(rounds) < 36_500


def test_forecasts_that_share_their_workings_do_not_run_a_rule_twice(blows):
    workings = Workings()
    first = forecast(NIGHTS, workings=workings)
    runs = len(blows)
    again = forecast(NIGHTS, workings=workings)
    assert len(blows) - runs < runs / 4
    assert furthest_apart(first.party.anyone, again.party.anyone) < 1e-6


def test_workings_keep_different_choices_apart():
    workings, party = Workings(), [{"name": "Ada", "iq": 10, "sp": 1}]
    scenario = {"rules": "stability", "party": party, "steps": [{"do": "battle"}]}
    mild = forecast(scenario, workings=workings)
    harsh = forecast(scenario | {"choices": {"breakdown": "lsp"}}, workings=workings)
    assert max(mild.characters["Ada"].final["lsp"]) < max(harsh.characters["Ada"].final["lsp"])


def test_workings_do_not_tell_of_a_refusal_that_an_edit_has_removed():
    workings, scenario = Workings(), {"rules": "demonlord", "party": [{"name": "Ada", "will": 10}]}
    refused = scenario | {"steps": [{"do": "horror"}, {"do": "personality", "number": 2}]}
    for one, is_refused in [(refused, True), (scenario | {"steps": [{"do": "horror"}]}, False), (refused, True)]:
        assert bool(forecast(one, workings=workings).assumptions.refusal) == is_refused


def test_a_forecast_that_was_called_off_leaves_sound_workings(blows, monkeypatch):
    monkeypatch.setattr(progress, "REPORT_INTERVAL", 0)
    expected, from_scratch, workings = forecast(NIGHTS), len(blows), Workings()

    def give_up(progress):
        if progress.done > 0.8:
            raise Cancelled

    with pytest.raises(Cancelled):
        forecast(NIGHTS, workings=workings, progress=give_up)
    blows.clear()
    assert furthest_apart(forecast(NIGHTS, workings=workings).party.anyone, expected.party.anyone) < 1e-6
    assert len(blows) < from_scratch


def test_a_forecast_leaves_nothing_behind_for_a_server_to_pile_up():
    def steps_held():
        gc.collect()
        return sum(type(held) is Chain for held in gc.get_objects())

    before = steps_held()
    result = forecast(NIGHTS)
    assert steps_held() <= before
    assert result.method == "exact"


def test_the_short_cut_for_steps_without_dice_changes_no_figure(monkeypatch):
    monkeypatch.setattr(exact, "_FEW_KEYS", 0)
    ada = Character("stability", iq=20, will=9, sp=-14, lsp=5)
    events = [
        ("attack", {"damage": "1d", "hazard": "cold"}),
        ("mend", {}),
        ("rest", {"duration": "3h"}),
        ("battle", {}),
    ]
    steps = [ada.rules.event(name, fields).chain() for name, fields in events]
    assert list(disagreements(Subject(ada.rules, ada.setting, {}), ada.mind, steps, least=1e-7)) == []


def test_an_allowance_that_rounding_has_overdrawn_drops_nothing():
    ada, chain = chain_of_ada()
    advanced = advance(chain, Distribution.certain(chain.key_of(ada.mind)), ada.rules.event("fear", {}).chain(), -1e-24)
    assert (advanced.dropped[0], advanced.distribution.totals[0]) == (0, pytest.approx(1))
