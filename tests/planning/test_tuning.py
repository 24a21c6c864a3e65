import json

import pytest

from tests.terminal import Terminal
from witsend import Campaign, InvalidInput, Refused, forecast, tune, what_matters
from witsend.core.fields import fields_of
from witsend.planning.tuning.ranges import read_range
from witsend.rules import rule_set


def adventure(modifier=0, duration="20m", damage="1d", level=12, hers=0):
    return {
        "rules": "stability",
        "party": [{"name": "Ada", "iq": 12, "will": 11}, {"name": "Bram", "iq": 12, "will": 13}],
        "stop_at": "breaking",
        "horrors": {"Ghouls": {"do": "fear", "count": 6, "modifier": modifier}},
        "steps": [
            {"do": "attack", "label": "Whispers", "damage": damage},
            {"use": "Ghouls", "for": {"Ada": {"modifier": hers}, "Bram": {"dark": True}}, "repeat": 2},
            {"do": "rest", "duration": duration},
            {"do": "dread", "label": "The well", "level": level, "monster_will": 12},
        ],
    }


@pytest.mark.parametrize(
    ("written", "asked", "values"),
    [
        ("modifier", {"vary": "modifier", "values": "-6..0 by 3", "label": "ghoul"}, [-6, -3, 0]),
        ("hers", {"vary": "modifier", "values": [-4, 2], "label": "fear", "character": "ada"}, [-4, 2]),
        ("duration", {"vary": "duration", "values": "0..20m"}, ["0s", "10m", "20m"]),
        ("damage", {"vary": "damage", "values": "3, 1d..2d"}, [3, "1d6", "2d6"]),
        ("level", {"vary": "Level", "values": range(10, 20, 4), "label": "The well"}, [10, 14, 18]),
    ],
)
def test_each_value_agrees_with_a_forecast_of_its_own(written, asked, values):
    tuning = tune(adventure(), target="breaking=25%", **asked)
    chances = [forecast(adventure(**{written: value})).anyone("breaking") for value in values]
    assert [trial.value for trial in tuning.tried] == values
    assert [trial.chance for trial in tuning.tried] == pytest.approx(chances, abs=1e-6)
    assert tuning.best.chance == pytest.approx(min(chances, key=lambda chance: abs(chance - 0.25)), abs=1e-6)


@pytest.mark.parametrize(
    ("rules", "event", "field", "typed", "values"),
    [
        ("stability", "fear", "modifier", "1..\u22121", [1, 0, -1]),
        ("stability", "fear", "modifier", "-4 to 1 step 2", [-4, -2, 0]),
        ("stability", "fear", "modifier", "-4..0:4, 0, +3", [-4, 0, 3]),
        ("stability", "rest", "duration", "1h..4h", ["1h", "2h", "3h", "4h"]),
        ("stability", "rest", "duration", "1h..2h", ["1h", "1h 30m", "2h"]),
        ("stability", "rest", "duration", "1d..1 week by 3 days", ["1 day", "4 days", "7 days"]),
        ("stability", "attack", "damage", "1d-1..1d+1", ["1d6-1", "1d6", "1d6+1"]),
        ("demonlord", "horror", "intensity", "major..extreme", ["major", "severe", "extreme"]),
    ],
)
def test_ranges_as_people_type_them(rules, event, field, typed, values):
    assert read_range(fields_of(rule_set(rules).event_type(event))[field], typed, 1) == values


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"vary": "modifer"}, "Did you mean 'modifier'"),
        ({"vary": "duration", "label": "Whispers"}, "no field 'duration' that can be varied on 'Whispers'"),
        ({"label": "The wall"}, "Did you mean 'The well'"),
        ({"vary": "severity", "values": "1..9"}, "9 is out of range"),
        ({"vary": "duration", "values": "1s..50 years"}, "at most 100 values"),
        ({"values": "1..4 by 0"}, "cannot be 0"),
        ({"values": "1..4 by half"}, "whole number"),
        ({"values": " "}, "no values"),
        ({"vary": "damage", "values": "1d..2d+1"}, "no range from 1d6 to 2d6"),
        ({"target": "breaking"}, "not a target"),
        ({"target": "breaking=25"}, "not a chance"),
        ({"target": ("broken", 0.25)}, "no milestone 'broken'"),
        ({"character": "Cleo"}, "no character 'Cleo'"),
    ],
)
def test_mistakes_are_named(change, message):
    with pytest.raises(InvalidInput, match=message):
        tune(adventure(), **{"vary": "modifier", "values": "0..1", "target": "breaking=0.25"} | change)


@pytest.mark.parametrize(
    ("asked", "remark"),
    [
        ({"vary": "level", "values": "10..12", "target": "breaking=99%"}, "outside what this range reaches"),
        ({"vary": "level", "values": "10..12", "target": "lost=1%"}, "make no difference"),
        ({"vary": "modifier", "values": "-9..9 by 3", "target": "breaking=50%"}, "goes both up and down"),
        ({"vary": "modifier", "values": "0..1", "target": "breaking=50%"}, "Ada has a modifier of their own"),
    ],
)
def test_the_report_says_what_could_mislead(asked, remark):
    assert remark in str(tune(adventure(), **asked))


def test_the_commands(tmp_path):
    terminal = Terminal(tmp_path)
    (tmp_path / "well.json").write_text(json.dumps(adventure()))
    result = terminal.json("tune well.json --vary modifier --range -6..2 --label Ghouls --target breaking=0.5")
    assert [trial["value"] for trial in result["tried"]] == list(range(-6, 3))
    assert result["best"] == min(result["tried"], key=lambda trial: abs(trial["chance"] - 0.5))
    assert terminal.json("matters well.json breaking")["chance"] == pytest.approx(
        result["tried"][6]["chance"], abs=1e-6
    )
    terminal("tune well.json --vary level --range 10..12 --target shock=0.5 --chart curve.png")
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def story(*steps, party=({"name": "Ada"}, {"name": "Bram"}, {"name": "Cleo"})):
    return {"rules": "stability", "party": party, "steps": steps}


def chances(scenario, **asked):
    return [trial.chance for trial in tune(scenario, **{"target": "breaking=50%"} | asked).tried]


BREAK = {"do": "lose", "sp": 10}


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("10%..40%", [0.1, 0.2, 0.3, 0.4]),
        ("10..20%", [0.1, 0.15, 0.2]),
        ("0..1 by 0.5", [0, 0.5, 1]),
        ("0..100% by 50%", [0, 0.5, 1]),
        ("25%, 0.4", [0.25, 0.4]),
    ],
)
def test_a_chance_is_tuned(typed, values):
    assert chances(story(BREAK | {"chance": 0.5}), vary="chance", values=typed) == pytest.approx(values)


@pytest.mark.parametrize("others", [({"chance": 0.2}, {"chance": 0.6}), ({"chance": 0.2}, {})])
def test_the_other_ways_share_what_a_tuned_way_leaves(others):
    ways = [{"label": "Door", "chance": 0.2}, BREAK | others[0], {"do": "battle"} | others[1]]
    found = chances(story({"one_of": ways}), vary="chance", label="Door", values=[0.2, 0.9, 1])
    assert found == pytest.approx([0.2, 0.025, 0])


@pytest.mark.parametrize(("by", "expected"), [("Bram", 0.5), (2, 0.5), ("at least 3", 0.125), ("nobody", 0.125)])
def test_the_target_is_a_party_test(by, expected):
    assert chances(story(BREAK), vary="chance_each", label="lose", values=[0.5], by=by) == pytest.approx([expected])


def test_a_sheet_a_counter_or_an_option_is_tuned():
    hit = story({"do": "lose", "sp": 4})
    assert chances(hit, vary="iq", values="4..6", character="Ada") == [1, 1, 0]
    assert chances(hit, vary="party.sp", values="4, 6") == [1, 0]
    assert chances(hit, vary="shock_at", values="1/3, 3/4", target="shock=1") == [0, 1]
    assert "party.sp" in str(tune(hit, vary="sp", values=[1], target="shock=1"))


def test_a_campaigns_character_keeps_the_points_lost_when_their_sheet_is_tuned(tmp_path):
    campaign = Campaign.create(tmp_path / "night.witsend", "stability")
    campaign.add("Ada", iq=10, sp=3)
    assert chances({"steps": [BREAK | {"sp": 4}]}, campaign=campaign, vary="iq", values="11, 13") == [1, 0]


def test_whoever_is_there_already_is_left_out():
    scenario = story(BREAK | {"chance": 0.25, "who": "Bram"}, party=[{"name": "Ada", "sp": 0}, {"name": "Bram"}])
    tuning = tune(scenario, vary="sp", values="4, 10", target="breaking=20%")
    assert (tuning.best.value, tuning.best.chance) == (10, pytest.approx(0.25))
    assert "Ada has reached 'breaking' already" in str(tuning)
    assert what_matters(scenario, "breaking").steps[0].change == pytest.approx(-0.25)
    assert chances(scenario, vary="sp", values="4, 10", by=2) == pytest.approx([0, 0.25])
    with pytest.raises(Refused, match="Ada has reached 'breaking' already"):
        chances(scenario, vary="sp", values=[1], by="Ada")


def test_a_way_is_left_alone_if_a_step_has_a_chance_and_a_branch_stands_for_all_within_it():
    crypt = {"label": "Crypt", "chance": 0.5, "steps": [BREAK | {"label": "Bones"}, BREAK]}
    scenario = story(crypt, {"one_of": [{"do": "battle", "chance": 0.5}, {}]})
    assert len(tune(scenario, vary="chance", values="1/4..3/4", target="shock=1").knob.keys) == 1
    assert len(tune(scenario, vary="sp", label="Crypt", values=[1], target="shock=1").knob.keys) == 2
