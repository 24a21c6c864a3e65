"""What the keys of a scenario mean."""

import json

import pytest

from witsend.planning import forecast

PAIR = [{"name": "Ada", "iq": 12}, {"name": "Bram", "iq": 12}]


def run(*steps, rules="stability", party=PAIR, **keys):
    return forecast({"rules": rules, "party": party, "steps": list(steps), **keys})


def sp(result, name="Ada", step=-1):
    return result.characters_after(step)[name].final["sp"]


def lose(points, **keys):
    return {"do": "lose", "sp": points, **keys}


def test_who_and_for_single_characters_out():
    result = run(lose(1, who="b"), lose(2, **{"for": {"Ada": {"sp": 4}}}))
    assert (sp(result), sp(result, "Bram")) == ({8: 1}, {9: 1})


def test_a_group_repeats_and_hands_down_its_label_and_who():
    group = {
        "repeat": 2,
        "label": "Night",
        "who": ["Ada"],
        "steps": [lose(1, label=""), lose(1, who="all", label="Dawn")],
    }
    result = run(group, lose(5, repeat=0))
    assert [result.scenario.step(number).title for number in range(1, 5)] == ["Night", "Dawn"] * 2
    assert [sp(result, step=step) for step in range(5)] == [{12: 1}, {11: 1}, {10: 1}, {9: 1}, {8: 1}]
    assert sp(result, "Bram") == {10: 1}


@pytest.mark.parametrize(
    ("test", "holds_at"),
    [
        ("< 11", [10]),
        ("<=11", [10, 11]),
        ("> 11", [12]),
        (">= 11", [11, 12]),
        (11, [11]),
        ("!= 11", [10, 12]),
        ("10..11", [10, 11]),
    ],
)
def test_when_tests_a_counter(test, holds_at):
    party = [{"name": f"At {value}", "iq": 12, "sp": value} for value in (10, 11, 12)]
    result = run(lose(1, when={"sp": test, "lsp": 0}), party=party)
    assert [value for value in (10, 11, 12) if sp(result, f"At {value}") == {value - 1: 1}] == holds_at


def test_chance_each_is_rolled_for_each_character_separately():
    result = run(lose(9, chance_each="30%"))
    assert result.party.anyone["shock"] == pytest.approx(1 - 0.7**2)
    assert result.party.everyone["shock"] == pytest.approx(0.3**2)
    assert result.party.worst["sp"] == pytest.approx({2: 0.51, 12: 0.49})
    assert result.party.worst["lsp"] == pytest.approx({1: 0.51, 0: 0.49})


@pytest.mark.parametrize(("chance", "expected"), [(0, {12: 1}), (1, {11: 1})])
def test_a_chance_may_be_certain(chance, expected):
    assert sp(run(lose(1, chance=chance))) == expected


@pytest.mark.parametrize(("gap", "expected"), [(None, 8), (0, 9), ("0", 9), ("1s", 8)])
def test_the_gap_drops_leftover_time(gap, expected):
    assert sp(run(lose(4), {"do": "rest", "duration": "5m", "repeat": 2}, gap=gap)) == {expected: 1}


@pytest.mark.parametrize("skipping", [{"who": "Bram"}, {"chance_each": 0}, {"when": {"insanity": 9}}])
def test_whoever_skips_a_step_waits_it_out(skipping):
    def second_horror(*between):
        steps = [{"do": "gain"}, *between, {"do": "horror"}]
        result = run(*steps, rules="demonlord", party=[{"name": "Ada"}, {"name": "Bram"}], gap=0)
        return result.characters["Ada"].final["insanity"][2]

    assert second_horror({"do": "rest"} | skipping) == pytest.approx(0.45)
    assert second_horror({"do": "gain"} | skipping) == second_horror() > 0.6  # still frightened


def test_stop_at_finishes_the_step_and_then_leaves_the_character_alone():
    result = run({"do": "attack", "damage": 3, "seconds": 4, "who": "Ada"}, lose(1), stop_at="shock")
    assert sp(result) == sp(result, step=1) == {-2: 1}
    assert sp(result, "Bram") == {11: 1}


def test_a_saved_horror_lends_its_name_and_its_fields():
    horrors = {"Grief": lose(2, severity=2)}
    result = run({"use": "grief"}, {"use": "Grief", "sp": 0}, horrors=horrors)
    assert (result.scenario.step(1).title, sp(result)) == ("Grief", {8: 1})


def test_a_rule_makes_do_where_play_would_refuse():
    ada = [{"name": "Ada", "intellect": 12}]

    def pool(effort):
        return run({"do": "attack", "damage": 3, "level": 4, "effort": effort}, rules="cypher", party=ada)

    assert pool(3).characters == pool(1).characters
    assert any("would refuse" in assumption for assumption in pool(3).findings.assumptions)


def test_the_json_holds_the_same_figures_after_each_step():
    result = json.loads(run({"do": "fear", "label": "The cellar"}, lose(30)).to_json())
    first, last = result["steps"]
    assert (first["step"], first["do"], first["label"]) == (1, "fear", "The cellar")
    assert first["party"]["anyone"]["collapse"] == 0
    assert (last["characters"], last["party"]) == (result["characters"], result["party"])
    assert result["party"]["tallies"]["scar_points"] == 2 * result["characters"]["Ada"]["tallies"]["scar_points"] > 0


def test_what_does_not_happen_takes_no_time_and_has_no_gap():
    rest = {"do": "rest", "duration": "5m"}
    assert sp(run(lose(4), rest, {"do": "wait", "duration": "1h", "chance": 0}, rest, gap=0)) == {9: 1}


def test_an_ordeal_stands_from_begin_to_end():
    def rolls(*steps):
        return run(*steps, gap=0).characters["Ada"].final["sp"]

    day = {"do": "wait", "duration": "24h"}
    assert rolls({"begin": "isolation"}, day, {"end": "isolation"}, day) == rolls(day | {"do": "isolation"}) != {12: 1}


@pytest.mark.parametrize("simulate", [None, 2_000])
def test_a_milestone_reached_in_a_gap_ends_the_adventure(simulate):
    story = {"rules": "stability", "party": [{"name": "Ada", "iq": 6, "sp": 2}], "gap": "24h"}
    story |= {"end_when": {"reached": "shock"}, "steps": [{"begin": "isolation"}, lose(0, lsp=50)]}
    result = forecast(story, simulate=simulate)
    assert 0.5 < result.anyone("shock", 1) < 1
    carried_on = sum(chance for lsp, chance in result.characters["Ada"].final["lsp"].items() if lsp >= 50)
    assert carried_on == pytest.approx(1 - result.anyone("shock", 1), abs=1e-5)


def test_an_empathic_healer_takes_on_the_loss():
    result = run(lose(5, who="Ada"), {"do": "heal", "who": "Ada", "iq": 20, "sp": 4, "empathic": "Bram"})
    healed, charged = (result.characters[name].mean("sp") - start for name, start in (("Ada", 7), ("Bram", 12)))
    assert healed > 3
    assert charged < -3


def test_a_story_of_a_thousand_ways_is_exact():
    party = [{"name": f"No. {number}", "intellect": 9} for number in range(10)]
    hit = {"do": "attack", "damage": 5, "level": 5, "who": {"random": 1}, "repeat": 3}
    result = run(hit, rules="cypher", party=party, stop_at="provoked")
    assert (result.scenario.program.ways, result.method) == (1_000, "exact")
    assert result.party.at_least["provoked"][3] == pytest.approx(0.7**3)


def test_bonds_are_reported_one_by_one():
    party = [{"name": "Ada", "bonds": "Sister, Partner 8", "bond_sister": 9}]
    result = run({"do": "lose", "amount": 3}, rules="bonds", party=party, choices={"project": "always"})
    final = result.characters["Ada"].final
    assert (final["bond Sister"], final["bond Partner"]) == (pytest.approx(dict.fromkeys(range(5, 9), 0.25)), {8: 1})
    assert "Ada: Sister" in str(result)


def test_a_branch_that_is_never_come_to_has_not_failed():
    inner = lose(12, label="Inner", chance=0.25)
    branches = run({"chance": 0.4, "steps": [inner]}).branches.values()
    (branch,) = [one for one in branches if one.label == "Inner"]
    assert (branch.chance, branch.chance_of_else) == pytest.approx((0.1, 0.3))
    assert (branch.taken["breaking"], branch.after_else["breaking"]) == (1, 0)
