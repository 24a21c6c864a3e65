import pytest

from tests.rules.demonlord.party import character, gone_mad, insanity, net_boons, stages
from witsend.core.errors import Refused, UnknownName

NAMES = (
    "Strangers Everywhere; Sticky Fingers; Blank Slate; Liar, Liar; Obsession; Ennui; Glooms; Staggering Confidence; "
    "Craven; Strange Beliefs; Boundless Energy; Paranoia; Hope and Despair; Untrustworthy Senses; Pain is Pleasure; "
    "Murderous Impulses; Memory Loss; Death Wish; Shattered Intellect; Fractured Personality"
)


@pytest.mark.parametrize(("d20", "name"), list(enumerate(NAMES.split("; "), 1)))
def test_d13_insanity_is_cleared_and_a_d3_gives_the_stage(d20, name):
    ada = gone_mad(1, d20, 3, *[2] * (d20 in (13, 20)))
    assert (insanity(ada), stages(ada), set(ada.conditions)) == (0, {name: 3}, {name, "Frightened"})


@pytest.mark.parametrize(("held", "d20"), [(4, 4), (6, 11), (11, 6), (7, 8), (8, 7)])
def test_d13_a_repeat_or_a_contradiction_stuns_for_a_minute(held, d20):
    ada = character(held, insanity=9).do("gain", [1, d20])
    assert (insanity(ada), len(stages(ada)), ada.conditions["Stunned"].seconds, ada.reached) == (0, 1, 60, set())


@pytest.mark.parametrize("d20", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 17, 18, 20])
def test_d13_only_glooms_and_confidence_change_every_challenge(d20):
    assert net_boons(character(d20)) == {7: -1, 8: 1}.get(d20, 0)


def test_d13_staggering_confidence_dazes_on_a_failure():
    ada = character(8).do("challenge", [9, 1])
    assert "Dazed" not in ada.conditions
    assert ada.do("challenge", [8, 1]).conditions["Dazed"].seconds == 60


def test_d13_craven_hinders_rolls_against_fright_but_not_against_insanity():
    ada = character("Craven")
    assert [net_boons(ada, "horror"), net_boons(ada, ends_fright=True), net_boons(ada, frightens=1)] == [0, -3, -3]


def test_d13_craven_doubles_frights():
    assert character("Craven").do("gain", amount=3).conditions["Frightened"].seconds == 60


@pytest.mark.parametrize(("event", "dice"), [("cure", []), ("restore-mind", [1])])
def test_d13_paranoia_asks_the_gm_about_magic(event, dice):
    ada = character("Paranoia", insanity=3)
    assert insanity(ada.do(event, choose={"magic_works": "no"})) == 3
    assert insanity(ada.do(event, dice, choose={"magic_works": "yes"})) == 2


@pytest.mark.parametrize(("d6", "net"), [(2, 1), (3, -1)])
def test_d13_hope_and_despair_is_rolled_when_gained_and_flips_on_a_failure(d6, net):
    ada = gone_mad(1, 13, 1, d6).do("wait", duration="1h")
    assert net_boons(ada.do("challenge", [20, 1])) == net
    ada = gone_mad(1, 13, 1, d6).do("wait", duration="1h")
    assert net_boons(ada.do("challenge", [1, 1])) == -net


@pytest.mark.parametrize(("d6", "net"), [(4, 1), (1, -1)])
def test_d13_hope_and_despair_is_rolled_after_a_rest(d6, net):
    assert net_boons(character(13).do("rest", [d6])) == net


def test_d13_memory_loss_shows_the_professions_lost():
    assert "Forgotten: scribe" in character("Memory Loss", professions="scribe").conditions["Memory Loss"].effect


def test_d13_shattered_intellect_fails_all_but_the_ways_back():
    ada = character(19, stage=3)
    assert insanity(ada.do("horror")) == 1
    assert stages(ada.do("restore-mind", [10], madness="shattered")) == {"Shattered Intellect": 1}
    assert not stages(ada.do("rest", [20], recover=True))


def test_d13_each_gain_brings_out_another_personality():
    ada = gone_mad(1, 20, 1, 3)
    assert [ada.do("gain", [die]).mind.madnesses.held[0].in_control for die in (3, 3, 1, 1)] == [4, 3, 1, 2]
    assert "In control: 3 of 4" in ada.do("personality", number=3).conditions["Fractured Personality"].effect


def test_d13_two_personalities_swap_without_a_roll():
    ada = gone_mad(1, 20, 1, 1)
    assert [ada.do("gain").mind.madnesses.held[0].in_control for _ in range(2)] == [2, 1]
    with pytest.raises(Refused, match="Give 1 to 2"):
        ada.do("personality", number=3)


def test_a_madness_can_be_brought_along_by_name_or_number():
    ada = character("liar-liar", 7, insanity=2).do("add-madness", madness="gloom", stage=4)
    assert (stages(ada), insanity(ada), ada.reached) == ({"Liar, Liar": 1, "Glooms": 4}, 2, set())
    with pytest.raises(Refused, match="cannot go with Glooms"):
        ada.do("add-madness", madness=8)
    with pytest.raises(UnknownName, match="Did you mean 'Craven'"):
        ada.do("add-madness", madness="Carven")


@pytest.mark.parametrize(("stage", "dice", "seconds"), [(1, [10, 3], 10800), (2, [12, 2, 3], 180), (3, [12, 2, 3], 30)])
def test_d14_suppression_by_stage(stage, dice, seconds):
    ada = character("Ennui", stage=stage).do("suppress", dice, madness="ennui")
    assert ada.conditions["Ennui suppressed"].seconds == seconds
    assert net_boons(character("Ennui", stage=stage), "suppress") == -(stage > 1)


def test_d14_a_suppressed_madness_has_no_effect_until_the_time_is_up():
    ada = character("Glooms").do("suppress", [15, 1, 1])
    assert net_boons(ada.do("wait", duration="59m")) == 0
    assert net_boons(ada.do("wait", duration="1m")) == -1


def test_d14_a_failure_bars_that_madness_until_a_rest():
    ada = character("Ennui", "Obsession").do("suppress", [9], madness="Ennui")
    with pytest.raises(Refused, match="must rest"):
        ada.do("suppress", madness="Ennui")
    assert ada.do("suppress", [10, 1], madness="Obsession").checks
    assert ada.do("rest").do("suppress", [10, 1], madness="Ennui").checks


@pytest.mark.parametrize(
    ("held", "madness", "message"),
    [
        ([6], "", "stage 4"),
        ([], "", "no long-term madness"),
        ([6], "Glooms", "they have: Ennui"),
        ([6, 5], "", "Ennui; Obsession"),
    ],
)
def test_d14_refusals(held, madness, message):
    with pytest.raises(Refused, match=message):
        character(*held, stage=4).do("suppress", madness=madness)
