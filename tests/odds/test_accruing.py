"""Running a step once for many values of a counter must change no result."""

import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.odds.oracle import furthest_apart
from witsend.odds.unknown import Reach, Unknown
from witsend.planning import forecast
from witsend.rules import rule_set

small = st.integers(-12, 12)
comparisons = st.sampled_from([operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne])


@given(small, small, small, st.booleans(), comparisons)
def test_a_comparison_comes_out_the_same_for_every_value_within_reach(value, offset, limit, negated, compare):
    def verdict(number):
        return compare(offset - number if negated else number + offset, limit)

    reach = Reach(value)
    found = verdict(Unknown(reach))
    assert reach.low <= value <= reach.high
    assert all(verdict(other) == found for other in range(-40, 40) if reach.low <= other <= reach.high)


@pytest.mark.parametrize("use", [hash, int, str, range, abs, lambda n: n * 2, lambda n: n // 2, lambda n: n + n])
def test_any_other_use_asks_for_the_real_value(use):
    with pytest.raises(TypeError):
        use(Unknown(Reach(3)))


@pytest.mark.parametrize(
    "step",
    [
        {"do": "fear", "modifier": -3, "threat": "ghouls"},
        {"do": "attack", "damage": "1d", "hazard": "missed sleep"},
        {"do": "give-in", "trait": "Bad Temper"},
        {"do": "spend", "sp": 1, "lsp": 2},
        {"do": "rest", "duration": "50h", "indulgence": True},
        {"do": "therapy", "duration": "2 days", "skill": 12, "tl": 9},
        {"do": "culture-shock", "duration": "2 weeks", "assimilating": True, "distance": "alien"},
        {"do": "withdrawal", "duration": "2 days"},
        {"do": "first-aid", "skill": 12, "in_depth": True},
        {"do": "heal", "iq": 13, "sp": 4, "lsp": 2},
        {"do": "meditate", "skill": 11},
    ],
    ids=lambda step: step["do"],
)
def test_stability_gives_the_same_odds_when_each_value_is_run_by_itself(step, monkeypatch):
    scenario = {
        "rules": "stability",
        "options": {"combat_stress": "slow"},
        "choices": {"breakdown": "lsp"},
        "stop_at": "collapse",
        "party": [{"name": "Ada", "iq": 9, "grit": 2, "traits": "Bad Temper (12)"}],
        "steps": [{"do": "battle"}, {"do": "attack", "damage": "2d-1", "sanity_blasting": True, "chance": 0.8}, step],
    }
    shared = forecast(scenario).characters["Ada"]
    monkeypatch.setattr(type(rule_set("stability")), "accruing", "")
    plain = forecast(scenario).characters["Ada"]
    slack = shared.error_bound + plain.error_bound + 1e-12
    assert all(furthest_apart(shared.final[name], plain.final[name]) <= slack for name in plain.final)
    assert furthest_apart(shared.ever, plain.ever) <= slack
