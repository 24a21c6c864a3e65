import pytest

from tests.odds.oracle import furthest_apart
from witsend.odds import circuits, exact
from witsend.odds.course import Follower
from witsend.odds.graph import Graph
from witsend.odds.turns import Assumptions
from witsend.planning import read_scenario

NIGHT = [
    {"do": "fear", "modifier": -3},
    {"do": "battle", "chance": 0.5},
    {"do": "rest", "duration": "9 days", "when": {"sp": "< 5"}},
]
ADVENTURE = [{"do": "horror", "intensity": "major"}, {"do": "rest", "shake_off": True}]
SCENARIOS = {
    "stability": {"party": [{"name": "Ada", "iq": 5, "will": 9}], "steps": [{"repeat": 3, "steps": NIGHT}]},
    "demonlord": {
        "party": [{"name": "Ada", "will": 7}],
        "stop_at": "long_term",
        "steps": [{"repeat": 4, "steps": ADVENTURE}],
    },
}
TOLERANCE = 1e-8


def follow(rules, flow_type):
    scenario = read_scenario({"rules": rules} | SCENARIOS[rules])
    journey = scenario.journey(scenario.party[0])
    flow = flow_type(Graph(journey.subject, Assumptions()), lambda: None, TOLERANCE)
    *_, last = Follower(journey, flow).standings(lambda share: None)
    return flow, last


def assert_as_without_circuits(rules, flow, found):
    _, expected = follow(rules, exact.ExactFlow)
    assert flow.dropped <= TOLERANCE
    assert furthest_apart(found.ever, expected.ever) <= TOLERANCE
    assert found.tallies == pytest.approx(expected.tallies, abs=1e-6)
    for name, spread in found.counters.items():
        assert furthest_apart(spread.as_dict(), expected.counters[name].as_dict()) <= TOLERANCE
        assert spread.chances.sum() + flow.dropped == pytest.approx(1, abs=1e-12)


@pytest.fixture(autouse=True)
def circuits_for_everything(monkeypatch):
    monkeypatch.setattr(circuits, "_KEYS_WORTH_A_CIRCUIT", 1)
    monkeypatch.setattr(circuits, "_VISITS_WORTH_A_CIRCUIT", 1)


@pytest.mark.parametrize("rules", SCENARIOS)
def test_circuits_change_no_figure(rules):
    flow, found = follow(rules, circuits.CircuitFlow)
    assert flow._circuits
    assert_as_without_circuits(rules, flow, found)


def test_a_crowd_goes_on_without_circuits_once_they_have_no_room(monkeypatch):
    extend, extensions = circuits.CircuitFlow._extend, iter(range(12))

    def extend_until_full(flow, *arguments):
        extend(flow, *arguments)
        if next(extensions, None) is None:
            flow._size = exact.MEMORY_BUDGET

    monkeypatch.setattr(circuits.CircuitFlow, "_extend", extend_until_full)
    flow, found = follow("stability", circuits.CircuitFlow)
    assert not flow._circuits
    assert_as_without_circuits("stability", flow, found)
