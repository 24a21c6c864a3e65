"""A forecast forgets what no later event can read, and must keep all that one can."""

import pytest

from tests.odds.oracle import furthest_apart
from witsend.conformance.forecasts import forgetting_changes_nothing
from witsend.planning import forecast, what_matters
from witsend.rules import rule_set
from witsend.rules.gurps.threats import ForgetThreats

PARTY = [{"name": "Ada", "iq": 10, "will": 9}, {"name": "Bram", "iq": 8}]


def stories(do):
    ghouls, hounds = {"do": do, "threat": "Ghouls"}, {"do": do, "threat": "hounds"}
    return {
        "it returns": {"steps": [ghouls, hounds, ghouls | {"threat": "ghouls"}]},
        "in a later round": {"steps": [{"repeat": 2, "steps": [ghouls, {"do": do}]}]},
        "on another way": {"steps": [ghouls, hounds | {"chance": 0.5, "else": [ghouls]}]},
        "for one of them": {"steps": [ghouls, hounds, hounds | {"for": {"Bram": {"threat": "ghouls"}}}]},
    }


@pytest.mark.parametrize(
    ("rules", "do", "milestone"), [("stability", "fear", "shock"), ("fearfulness", "fright", "marked")]
)
@pytest.mark.parametrize("story", stories(""))
def test_the_odds_are_those_of_remembering_everything(rules, do, milestone, story, monkeypatch):
    scenario = {"rules": rules, "party": PARTY, **stories(do)[story]}

    def figures():
        return [forecast(scenario).party.anyone, dict(enumerate(what_matters(scenario, milestone).risks.chances))]

    forgetting = figures()
    monkeypatch.setattr(type(rule_set(rules)), "forgetting", lambda self, later: ())
    assert max(map(furthest_apart, forgetting, figures())) < 2e-6


COLD, HUNGER = ({"do": "attack", "damage": "1d3", "hazard": name} for name in ("cold", "hunger"))
NIGHT, CURE = {"do": "rest", "duration": "8h"}, {"do": "heal", "iq": 12}
WEEK_WITHOUT = {"do": "withdrawal", "duration": "8 days"}


@pytest.mark.parametrize(
    "steps",
    [
        [COLD, HUNGER, NIGHT, COLD, {"do": "mend"}, NIGHT],
        [COLD, HUNGER, {"do": "mend", "hazard": "Cold"}, NIGHT, COLD, NIGHT],
        [WEEK_WITHOUT, NIGHT, WEEK_WITHOUT, NIGHT],
        [{"do": "begin-withdrawal"}, {"do": "wait", "duration": "8 days"}, {"do": "wait", "duration": "8 days"}],
        [COLD, {"do": "battle", "severity": 3}, CURE, CURE, {"do": "battle"}],
    ],
    ids=["hazards", "a hazard mended by name", "withdrawal again", "standing withdrawal", "a second healing"],
)
def test_stability_keeps_what_a_later_event_reads(steps, monkeypatch):
    scenario = {"rules": "stability", "party": [{"name": "Ada", "iq": 16, "will": 13}], "steps": steps}
    forgetting = forecast(scenario).characters["Ada"].final["sp"]
    monkeypatch.setattr(type(rule_set("stability")), "forgetting", lambda self, later: ())
    assert furthest_apart(forgetting, forecast(scenario).characters["Ada"].final["sp"]) < 2e-6


def test_a_threat_is_kept_for_a_reaction(monkeypatch):
    steps = [{"do": "fear", "threat": "ghouls"}, {"do": "battle", "severity": 3}, {"do": "battle", "severity": 3}]
    reactions = [{"reached": "breaking", "others": {"do": "fear", "threat": "ghouls"}}]
    scenario = {"rules": "stability", "party": PARTY, "steps": steps, "reactions": reactions}
    forgetting = forecast(scenario, simulate=300).characters
    monkeypatch.setattr(type(rule_set("stability")), "forgetting", lambda self, later: ())
    assert forecast(scenario, simulate=300).characters == forgetting


@pytest.mark.parametrize(
    "last", [{"do": "sleep"}, {"do": "downtime", "duration": "2 days"}, {"do": "reward", "amount": 1}]
)
def test_a_sleep_to_come_keeps_who_is_restless(last, monkeypatch):
    check = {"do": "check", "loss": "1/1d8"}
    scenario = {"rules": "bonds", "party": [{"name": "Ada", "wp": 5, "bonds": "Sister"}], "steps": [check, check, last]}
    forgetting = forecast(scenario).characters["Ada"].final["wp"]
    monkeypatch.setattr(type(rule_set("bonds")), "forgetting", lambda self, later: ())
    assert furthest_apart(forgetting, forecast(scenario).characters["Ada"].final["wp"]) < 2e-6


def test_a_set_that_forgets_too_much_is_found_out(monkeypatch):
    rules = rule_set("stability")
    monkeypatch.setattr(type(rules), "forgetting", lambda self, later: (ForgetThreats(()),))
    assert next(forgetting_changes_nothing(rules)).endswith("after `forgetting`.")
