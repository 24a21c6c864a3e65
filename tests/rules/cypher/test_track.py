import pytest

from tests.subject import Subject
from witsend.core.errors import Refused
from witsend.rules.cypher import RULES


def cypher(intellect=12, **values):
    return Subject("cypher", intellect=intellect, **values)


def test_c3_armor_comes_off_the_damage_and_the_pool_stops_at_0():
    assert cypher(armor=2).do("attack", damage=5).counters["pool"] == 9
    assert cypher().do("attack", damage=50).counters["pool"] == 0


def test_c3_an_attack_that_deals_0_does_nothing_even_to_an_empty_pool():
    assert cypher(armor=3, pool=0).do("attack", damage=2).counters == {"pool": 0, "track": 0}


@pytest.mark.parametrize(
    ("intellect", "pool", "damage", "steps", "with_option"),
    [
        (12, 12, 6, 0, 0),
        (12, 12, 7, 1, 1),
        (12, 6, 1, 1, 1),
        (12, 5, 1, 0, 1),
        (11, 11, 5, 0, 0),
        (11, 11, 6, 1, 1),
        (12, 12, 11, 1, 1),
        (12, 12, 12, 2, 2),
        (12, 5, 5, 1, 2),
        (12, 0, 20, 1, 1),
    ],
)
def test_c4_the_track_moves_at_half_at_0_and_on_each_hit_at_0(intellect, pool, damage, steps, with_option):
    for option, expected in ((False, steps), (True, with_option)):
        ada = cypher(intellect, pool=pool, options={"any_hit_below_half": option})
        assert ada.do("attack", damage=damage).counters["track"] == expected


def test_c4_a_hit_is_measured_from_the_pool_after_effort():
    assert cypher(pool=8).do("attack", [2], damage=1, level=4, effort=1).counters == {"pool": 4, "track": 0}


def test_c4_the_track_stops_at_unhinged():
    ada = cypher(track=2).do("attack", damage=12)
    assert ada.counters["track"] == 3
    assert ada.reached == {"unhinged"}


@pytest.mark.parametrize(("armor", "track", "pool"), [(0, 0, 10), (0, 1, 9), (0, 3, 9), (1, 0, 11), (1, 1, 10)])
def test_c5_the_provoked_have_1_less_armor(armor, track, pool):
    assert cypher(armor=armor, track=track).do("attack", damage=2).counters["pool"] == pool


@pytest.mark.parametrize(("defense", "track", "needs"), [(0, 1, 9), (0, 2, 12), (0, 3, 12), (-1, 2, 15)])
def test_c5_the_disturbed_have_an_inability_that_stacks(defense, track, needs):
    assert cypher(defense=defense, track=track).do("attack", [2], damage=1, level=3).checks[0].target.total == needs


def test_c5_the_effects_add_up_and_the_gm_can_end_them():
    ada = cypher(track=3)
    assert list(ada.conditions) == ["Provoked", "Disturbed", "Unhinged"]
    assert RULES.end_condition(ada.sheet, ada.mind, "Disturbed").track == 1


@pytest.mark.parametrize(("track", "needs"), [(2, 12), (3, 15)])
def test_c6_resisting_is_a_task_but_not_a_defense(track, needs):
    ada = cypher(track=track, defense=2, emotion="grief")
    assert "Masters grief" in ada.do("resist-impulse", [needs]).notes
    assert "Gives way to grief" in ada.do("resist-impulse", [needs - 1]).notes


def test_c6_resisting_is_free_before_disturbed():
    assert cypher(track=1).do("resist-impulse", effort=1).counters == {"pool": 12, "track": 1}


def test_c6_the_player_sees_the_emotion():
    ada = cypher(track=1, emotion="anger")
    assert "anger" in RULES.band(ada.sheet, ada.mind).prompt
    assert ada.conditions["Provoked"].called == "anger"


def test_c7_an_intrusion_moves_the_track_and_earns_xp():
    ada = cypher().do("intrusion")
    assert ada.counters == {"pool": 12, "track": 1}
    assert "XP" in ada.notes
    assert cypher(track=3).do("intrusion").counters["track"] == 3


def test_the_pool_never_holds_more_than_its_maximum():
    with pytest.raises(Refused, match="at most 12"):
        cypher(pool=13)
    assert RULES.override(cypher(9).sheet, cypher(12).mind, {}).pool == 9


def test_c5_negative_armor_adds_even_to_a_damage_of_0():
    assert Subject("cypher", intellect=12, track=1).do("attack", damage=0).counters == {"pool": 11, "track": 1}
