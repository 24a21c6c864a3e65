"""Each slip in the guide's own set gives the right answer, or an error that names the rule broken."""

import sys
from itertools import count
from pathlib import Path

import pytest

from tests.conformance import nerve
from witsend import Campaign
from witsend.core.errors import RuleSetError
from witsend.planning import forecast, read_scenario
from witsend.rules import PACKAGES, rule_set

SOURCE = Path(nerve.__file__).read_text("utf-8")
NUMBERS = count()


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Registers the set, with these changes to its source, as `nerve`."""
    monkeypatch.syspath_prepend(tmp_path)

    def edited(*changes, **other_modules):
        module, source = f"nerve_{next(NUMBERS)}", SOURCE
        for old, new in changes:
            assert old in source
            source = source.replace(old, new, 1)
        for name, text in {module: source, **other_modules}.items():
            (tmp_path / f"{name}.py").write_text(text, "utf-8")
            monkeypatch.delitem(sys.modules, name, raising=False)
        monkeypatch.setitem(PACKAGES, "nerve", module)

    return edited


def chances():
    scenario = {"rules": "nerve", "party": [{"name": "Ada"}], "steps": [{"do": "scare", "repeat": 6}]}
    return forecast(read_scenario(scenario)).characters["Ada"].ever


@pytest.mark.parametrize(
    "change",
    [
        ("    choices = (", '    accruing = "stress"\n    choices = ('),
        ("    choices = (", '    carried = "stress"\n    choices = ('),
        ("Modifier(-mind.stress,", "Modifier(-mind.stress if isinstance(mind.stress, int) else 0,"),
        ("Modifier(-mind.stress,", "Modifier(-mind.stress if type(mind.stress) is int else 0,"),
        ("Modifier(-mind.stress,", "Modifier(-[0, 1, 2, 3, 4, 5, 6][mind.stress],"),
    ],
    ids=lambda change: change[1][:60],
)
def test_what_changes_no_rule_changes_no_odds(edited, change):
    right = chances()
    assert 0.5 < right["fled"] < 0.9
    edited(change)
    assert chances() == pytest.approx(right, abs=1e-9)


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        (("from typing", "import random\nfrom typing"), "All chance must come from `turn.roll`"),
        (("from typing", "from secrets import choice\nfrom typing"), "All chance must come from `turn.roll`"),
        (('turn.reach("rattled")', 'turn.reach("ratled")'), "reaches 'ratled'. Each must be listed in `milestones`"),
        (('turn.reach("rattled")', 'turn.tally("scars", 1)'), "listed in `tallies`"),
        (('return ("fled",)', 'return ("gone",)'), "listed in `milestones`"),
        (("Breathe, Wait)", "Breathe)"), "no Wait"),
        (('{"stress": About', '{"strain": About'), "no field for the counter 'strain'"),
        (("    common = True\n", '    seed: Annotated[int, About("A seed")] = 0\n'), "RESERVED_FIELDS"),
        (('"1 stress")), "endure")', '"1 stress")), "run")'), "assumes one of its own options"),
        (("Row(5, 6", "Row(6, 6"), "gap or an overlap"),
        (("    round_length = 6\n", ""), "no `round_length`"),
        (('name = "nerve"', 'name = "nerves"'), "must be that of its file"),
        (("RULES = Nerve()", ""), "has no RULES"),
        (("BREAKING_POINT = 6", "BREAKING_POINT = six"), "NameError"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_slip_is_an_error_that_names_its_rule(edited, change, rule):
    edited(change)
    with pytest.raises(RuleSetError, match=rule):
        chances()


def test_chance_from_another_module_is_noticed_by_the_odds(edited):
    change = ('turn.roll("Stress", D3)', "own_dice.random.choice((1, 2, 3))")
    edited(("from typing", "import own_dice\nfrom typing"), change, own_dice="import random")
    with pytest.raises(RuleSetError, match="uses the random module"):
        chances()


def test_a_step_from_any_module_can_wait(edited, tmp_path):
    steps = SOURCE[: SOURCE.index("class Breathe")].replace("class React(", "class Jump(")
    imported = ("class Breathe", "from nerve_steps import Jump as React\n\n\nclass Breathe")
    edited(imported, ("    rulebooks = (__name__,)\n", ""), nerve_steps=steps)
    campaign = Campaign.create(tmp_path / "night.witsend", rule_set("nerve"))
    campaign.add("Ada")
    campaign.do("scare", "Ada", dice=[12])
    Campaign.open(campaign.path).answer("Ada", choose={"reaction": "endure"}, dice=2)
    assert campaign.status().characters["Ada"].counters == {"stress": 2}


def test_a_step_that_cannot_be_stored_says_so_and_leaves_the_campaign_sound(edited, tmp_path):
    edited(("    def resolve(self", "    note: str = 0\n\n    def resolve(self"))
    campaign = Campaign.create(tmp_path / "night.witsend", "nerve")
    campaign.add("Ada")
    with pytest.raises(RuleSetError, match="cannot be stored"):
        campaign.do("scare", "Ada", dice=[12])
    assert campaign.check() == []
