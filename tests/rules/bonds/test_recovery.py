"""B13, B15 and B16, and edits to the sheet."""

import pytest

from tests.rules.bonds.agents import agent, bonds
from tests.rules.test_edits import edited
from witsend.core.errors import Refused
from witsend.core.game_time import DAY, HOUR


def test_b13_only_the_first_sleep_after_a_shock_needs_a_roll():
    subject = agent(wp=3).do("lose", amount=5).do("sleep", dice=[46])
    assert (subject.mind.wp, subject.record.time) == (3, 8 * HOUR)
    assert subject.do("sleep", dice=[4]).do("motivation").mind.wp == 8
    assert subject.do("lose", amount=5).do("sleep", dice=[40, 6]).mind.wp == 10


def test_t6_downtime_sleeps_each_night_until_wp_are_full():
    subject = agent(wp=1).do("downtime", duration="31h", dice=[2]).do("downtime", duration="2 weeks", dice=[3, 4])
    assert (subject.mind.wp, subject.record.time) == (10, 14 * DAY + 31 * HOUR)


def test_b15_a_reward_can_pass_starting_san():
    assert agent(unnatural=40).do("reward", amount="1d8", dice=[8]).do("reward", amount=5).mind.san == 59


@pytest.mark.parametrize(
    ("pursuit", "dice", "san", "bond"),
    [
        *(("responsibilities", *row) for row in [([55, 3], -1, -3), ([60], 0, 1), ([20, 3], 0, 3), ([22, 6], 1, 5)]),
        *(("nature", *row, -1) for row in [([55, 2], -2), ([60], 1), ([20, 3], 3), ([22], 4)]),
        *(("motivation", *row, -1) for row in [([55], -1), ([60], 0), ([20], 1), ([22, 3], 3)]),
        *(("therapy", *row, -1) for row in [([55], -1), ([51], 0), ([50, 5], 5), ([44], 6)]),
        *(("guarded-therapy", *row, -1) for row in [([55], -1), ([51], 0), ([50, 3], 3), ([44], 4)]),
        *(("new-bond", [roll], 0, bond) for roll, bond in [(55, 0), (51, 0), (50, -1), (44, -1)]),
    ],
)
def test_b16_each_cell_of_the_table(pursuit, dice, san, bond):
    subject = agent(san=35, bonds="Partner, Sister 5").do("home", pursuit=pursuit, bond="Sister", dice=dice)
    assert (subject.mind.san, bonds(subject)["Sister"], bonds(subject)["Partner"]) == (35 + san, 5 + bond, 10)


@pytest.mark.parametrize(("san", "after"), [(48, 50), (60, 60)])
def test_b16_home_raises_nothing_past_its_cap_and_lowers_nothing_to_it(san, after):
    assert agent(san=san).do("home", pursuit="nature", dice=[11]).mind.san == after
    assert bonds(agent(bonds="Sister 13").do("home", pursuit="responsibilities", dice=[60])) == {"Sister": 13}


def test_b16_a_loss_at_home_brings_only_a_disorder_or_the_end():
    assert agent(san=41, bonds="Sister").do("home", pursuit="nature", dice=[99, 4]).reached == {"disorder"}
    assert agent(san=1, breaking_point=0).do("home", pursuit="motivation", dice=[99]).reached == {"lost"}


def test_b16_a_breakthrough_in_therapy():
    subject = agent(cha=9, san=41, disorders="Insomnia").do("lose", amount=1)
    subject.do("home", pursuit="therapy", called="Dr Ames", dice=[11])
    assert (set(subject.conditions), bonds(subject)) == ({"disorder", "restless"}, {"Dr Ames": 5})
    subject.do("home", pursuit="therapy", called="Dr Ames", dice=[11])
    assert (set(subject.conditions), bonds(subject)) == ({"restless"}, {"Dr Ames": 4})


@pytest.mark.parametrize(
    ("fields", "after"),
    [
        ({"bond": "Sis"}, {"Sister": 9, "Sis": 5}),
        ({"bond": "Sis", "called": "Sister"}, {"Sister": 9, "Sister 2": 5}),
        ({}, {"Sister": 9, "New friend": 5}),
    ],
)
def test_b16_naming_a_new_bond(fields, after):
    assert bonds(agent(bonds="Sister").do("home", pursuit="new-bond", dice=[20], **fields)) == after


def test_b16_the_player_picks_the_bond_and_it_must_be_theirs():
    subject = agent(bonds="Aunt 0, Sister 5, Partner").do(
        "home", pursuit="motivation", dice=[60], choose={"bond": "usual"}
    )
    subject.do("home", pursuit="responsibilities", dice=[60], choose={"bond": "usual"})
    assert bonds(subject) == {"Aunt": 0, "Sister": 6, "Partner": 9}
    with pytest.raises(Refused, match="Sister, Partner"):
        subject.do("home", pursuit="responsibilities", bond="Aunt")


SHEET = {"bonds": "Sister, Partner 8, Aunt"}


@pytest.mark.parametrize(
    ("edit", "after"),
    [
        (SHEET | {"cha": 12}, {"Sister": 8, "Partner": 8, "Aunt": 0}),
        (SHEET | {"cha": 1}, {"Sister": 1, "Partner": 8, "Aunt": 0}),
        ({"bonds": "Aunt, Partner 5, Sister, Dog"}, {"Aunt": 0, "Partner": 5, "Sister": 6, "Dog": 10}),
        ({"bonds": "Anna, Partner 8, Aunt"}, {"Anna": 6, "Partner": 8, "Aunt": 0}),
        ({"bonds": "Sister, Partner 8, Dog"}, {"Sister": 6, "Partner": 8, "Dog": 10}),
        ({"bonds": "Partner 8"}, {"Partner": 8}),
        (SHEET | {"pow": 1, "unnatural": 70}, {"Sister": 6, "Partner": 8, "Aunt": 0}),
    ],
)
def test_an_edit_keeps_each_bonds_losses_and_its_reverse_undoes_it(edit, after):
    subject = agent(**SHEET, san=42, wp=4, bond_sister=6, bond_aunt=0)
    assert {bond.name: bond.score for bond in edited(subject, edit).bonds.held} == after
    assert edited(subject, edit, SHEET) == subject.mind


def test_an_edit_to_pow_moves_san_and_one_to_unnatural_only_its_cap():
    subject = agent(san=44, wp=7)
    assert list(subject.rules.counters_of(edited(subject, {"pow": 12, "unnatural": 45})).values())[:3] == [54, 9, 48]
    assert edited(agent(san=0), {"pow": 12}).san == 0


def test_a_bond_gained_in_play_outlasts_edits_and_can_be_listed():
    subject = agent(bonds="Sister").do("home", pursuit="new-bond", called="Dog", dice=[20])
    for listed in ("Sister", "Dog, Sister"):
        assert dict(edited(subject, {"bonds": listed}).bonds.living()) == {"Sister": 9, "Dog": 5}


@pytest.mark.parametrize(("source", "stat"), [("violence", "cha"), ("helplessness", "pow")])
@pytest.mark.parametrize("score", [7, 10])
def test_writing_an_adaptation_on_the_sheet_does_not_charge_it_again(source, stat, score):
    subject = agent(bonds="Sister", **{f"marks_{source}": 2})
    subject.do("lose", amount=1, source=source, dice=[3], choose={"project": "never"})
    written = {"bonds": "Sister", stat: score, f"adapted_to_{source}": True}
    assert edited(subject, written) == subject.mind
    assert edited(subject, written, {"bonds": "Sister"}) == subject.mind
