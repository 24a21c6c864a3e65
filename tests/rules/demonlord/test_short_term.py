import pytest

from tests.rules.demonlord.party import character, gone_mad, insanity, net_boons, stages
from witsend.core.errors import Refused
from witsend.rules.demonlord import RULES

ROLLED_OFF = [
    ((2,), "Catatonia", 3600, 4),
    ((4, 5), "Stricken", 60, 5),
    ((6, 7), "Sickened", 10, 5),
    ((8, 9), "Hallucinations", 10, 5),
    ((10, 11), "Violence", 10, 5),
    ((12, 13), "Panic", 10, 5),
    ((14, 15), "Confusion", 10, 5),
    ((16, 17), "Rage", 10, 4),
]


@pytest.mark.parametrize(("rolls", "name", "period", "ends_on"), ROLLED_OFF)
def test_d12_a_madness_replaces_the_fright_and_ends_on_its_d6(rolls, name, period, ends_on):
    for d20 in rolls:
        ada = gone_mad(3, d20, will=12).do("wait", duration=f"{period - 1}s").do("wait", [ends_on - 1], duration="1s")
        assert (set(ada.conditions), insanity(ada)) == ({name}, 12)
        ada.do("wait", [ends_on, 3], duration=f"{period}s")
        assert (ada.conditions, insanity(ada)) == ({}, 7)


@pytest.mark.parametrize(
    ("d20", "name", "seconds"), [(3, "Self-mutilation", 60), (18, "Resolute", 10), (19, "Resolute", 10)]
)
def test_d12_some_end_after_a_set_time(d20, name, seconds):
    ada = gone_mad(3, d20).do("wait", duration=f"{seconds - 1}s")
    assert ada.conditions[name].seconds == 1
    assert (ada.do("wait", [4], duration="1s").conditions, insanity(ada)) == ({}, 6)


@pytest.mark.parametrize(("d20", "net"), [(3, 0), (6, 0), (8, 0), (10, 0), (12, -1), (14, 0), (16, 0), (18, 1)])
def test_d12_effects_on_challenges(d20, net):
    assert net_boons(gone_mad(3, d20)) == net


@pytest.mark.parametrize("d20", [2, 4])
def test_d12_catatonia_and_stricken_fail_every_challenge(d20):
    assert "fails without a roll" in gone_mad(3, d20).do("challenge").notes


@pytest.mark.parametrize("d20", [6, 14])
def test_d12_sickened_and_confusion_daze(d20):
    with pytest.raises(Refused, match="dazed"):
        character("Ennui", insanity=9).do("gain", [3, d20]).do("suppress")


def test_d12_the_drop_is_at_least_1():
    assert insanity(gone_mad(3, 18, will=6).do("wait", [2], duration="1 round")) == 5


def test_d12_death_ends_play():
    ada = gone_mad(3, 1)
    assert (ada.reached, RULES.out_of_play(ada.sheet, ada.mind)) == ({"mad", "dead"}, "dead")
    assert insanity(ada.do("cure")) == 10


def test_d12_revelation_drops_1d6_at_once_and_gives_one_boon_against_horrors():
    ada = gone_mad(3, 20, 4, will=13)
    assert (insanity(ada), set(ada.conditions), ada.reached) == (9, {"Revelation"}, {"mad"})
    ada.do("gain", [3, 20, 6], amount=4)
    assert [net_boons(ada, "horror"), net_boons(ada, "creatures", difficulty=5), net_boons(ada)] == [1, 1, 0]


@pytest.mark.parametrize(("will", "left"), [(12, 8), (7, 7)])
def test_d12_fury_unleashed_replaces_the_table_and_its_drop_can_be_0(will, left):
    cora = gone_mad(3, will=will, fury_unleashed=True).do("wait", [4], duration="1 round")
    assert set(cora.conditions) == {"Berserk"}
    cora.do("wait", [5, 2], duration="3 rounds")
    assert (insanity(cora), cora.conditions["Fatigued"].seconds, net_boons(cora)) == (left, 40, -1)


def test_d12_fury_unleashed_leaves_long_term_madness_alone():
    assert stages(gone_mad(1, 6, 2, fury_unleashed=True)) == {"Ennui": 2}


@pytest.mark.parametrize(("event", "seconds", "dice"), [("rest", 8 * 3600, []), ("restore-mind", 3600, [1])])
def test_d12_end_rolls_are_made_in_any_event_that_takes_time(event, seconds, dice):
    ada = gone_mad(3, 14).do(event, [1, 5, 2, *dice])
    assert (ada.conditions, ada.record.time) == ({}, seconds)


def test_a_ten_year_wait_stops_rolling_when_the_madness_ends():
    ada = gone_mad(3, 14).do("wait", [6, 1], duration="10 years")
    assert ada.record.time == 10 * 365 * 24 * 3600
    assert len(ada.facts) < 10
