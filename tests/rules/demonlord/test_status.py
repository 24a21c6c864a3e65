import pytest

from tests.rules.demonlord.party import character, gone_mad
from witsend.core.errors import Refused
from witsend.core.rulebook import rulebook_of
from witsend.rules.demonlord import RULES


@pytest.mark.parametrize(
    ("points", "band"), [(0, "Steady"), (5, "Uneasy"), (6, "Shaken"), (8, "Shaken"), (9, "On the brink")]
)
def test_bands_follow_the_share_of_will(points, band):
    ada = character(will=12, insanity=points)
    assert RULES.band(ada.sheet, ada.mind).name == band


@pytest.mark.parametrize(("dice", "band"), [((3, 14), "Mad"), ((3, 1), "Dead"), ((1, 6, 1), "Haunted")])
def test_bands_show_madness(dice, band):
    ada = gone_mad(*dice)
    assert RULES.band(ada.sheet, ada.mind).name == band


@pytest.mark.parametrize("d20", [1, 14])
def test_the_gm_can_end_each_condition_by_itself(d20):
    ada = character("Glooms", "Ennui", insanity=9).do("suppress", [20, 1, 6], madness="Glooms")
    ada.do("gain", [3, 20, 1]).do("gain", [3, d20]).do("gain")
    names = set(ada.conditions)
    assert names > {"Glooms", "Glooms suppressed", "Ennui", "Revelation"}
    for name in names:
        without = RULES.end_condition(ada.sheet, ada.mind, name)
        left = {condition.name for condition in RULES.conditions(ada.sheet, ada.options, without)}
        assert (left, without.insanity) == (names - {name, f"{name} suppressed"}, 10)


def test_insanity_cannot_be_set_above_will_and_follows_it_down():
    with pytest.raises(Refused, match="Give 0 to 8"):
        character(will=8, insanity=9)
    assert RULES.override(character(will=6).sheet, character(insanity=9).mind, {}).insanity == 6


def test_the_rulebook_restates_every_rule():
    assert list(rulebook_of(RULES))[:15] == [f"D{number}" for number in range(1, 16)]
